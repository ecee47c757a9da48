"""The drain on Celery. A task carries nothing: it only tells a worker to look."""

import logging
import time
from functools import cache

import redis
from celery import Celery
from django.conf import settings
from django.db import connection
from kombu.exceptions import KombuError

from plantleague.worker.drain import SWEEP_SECONDS, drain, sweep

logger = logging.getLogger(__name__)

BROKER_TIMEOUT_SECONDS = 0.5
SWEEP_OVERDUE_SECONDS = 60
_TIMEOUTS = {"socket_timeout": BROKER_TIMEOUT_SECONDS, "socket_connect_timeout": BROKER_TIMEOUT_SECONDS}

app = Celery("plantleague")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.conf.beat_schedule = {"sweep": {"task": "sweep", "schedule": SWEEP_SECONDS, "options": {"expires": SWEEP_SECONDS}}}

# A client of its own, because a request must give up at once where a worker should keep trying.
_sender = Celery("plantleague-sender", set_as_current=False)
_sender.config_from_object("django.conf:settings", namespace="CELERY")
_sender.conf.broker_transport_options = {"max_retries": 0, **_TIMEOUTS}

_broker_down_until = 0.0


@app.task(name="drain")
def drain_task(delayed: bool = False) -> None:
    try:
        _redis().delete(_flag(delayed))
    except redis.RedisError:
        logger.warning("Redis did not answer; the wake-up flag will expire by itself")
    try:
        rest = drain()
    except Exception:
        connection.close()  # Or one that the database has dropped would be used for every later task.
        raise
    if rest is not None:
        drain_request(after_seconds=rest)


@app.task(name="sweep")
def sweep_task() -> None:
    try:
        sweep()
    except Exception:
        connection.close()
        raise
    _redis().set(_key("swept"), 1, ex=SWEEP_OVERDUE_SECONDS)
    drain_task()


def swept_lately() -> bool:
    """True only while the beat, the broker, a worker and the database are all doing their parts."""
    try:
        return bool(_redis().exists(_key("swept")))
    except redis.RedisError:
        return False


def drain_request(*, after_seconds: float | None = None) -> None:
    """Ask a worker to drain, unless one has been asked already. If the broker is down, the sweep will do."""
    global _broker_down_until
    if time.monotonic() < _broker_down_until:
        return
    delayed = after_seconds is not None
    try:
        if _redis().set(_flag(delayed), 1, nx=True, ex=SWEEP_SECONDS):
            _sender.send_task("drain", args=[delayed], countdown=after_seconds, ignore_result=True)
    except (redis.RedisError, KombuError, OSError) as error:
        _broker_down_until = time.monotonic() + SWEEP_SECONDS
        logger.warning("The broker did not answer (%s). The work is stored, and the sweep finds it", error)


def _flag(delayed: bool) -> str:
    return _key("later" if delayed else "woken")


def _key(name: str) -> str:
    return f"{settings.CELERY_TASK_DEFAULT_QUEUE}:{name}"


@cache
def _redis() -> redis.Redis:
    return redis.Redis.from_url(settings.REDIS_URL, retry=None, **_TIMEOUTS)
