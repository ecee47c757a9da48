"""Telling whichever drain there is that work has been queued."""

from typing import Any

from django.conf import settings

from plantleague.worker.drain import draining
from plantleague.worker.thread import DRAIN_THREAD


def wake(**_: Any) -> None:
    if draining.get():
        return  # That drain looks again before it stops.
    if settings.REDIS_URL:
        from plantleague.worker.tasks import drain_request  # A shop's laptop never loads Celery.

        drain_request()
    else:
        DRAIN_THREAD.woken.set()
