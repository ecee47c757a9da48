"""Doing whatever work the database holds. Any number of drains can run at once, and a repeat does nothing."""

import time
from contextvars import ContextVar

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore

from accounts.throttling import attempts_expire
from collection.trades import trades_expire
from leagues.ranking import seconds_until_rerank, tables_rerank
from matches.batches import matches_confirm_silent
from matches.queue import logs_wake_for_new_values
from matches.replaying import BATCH_SIZE, logs_replay_batch
from plantleague.api.idempotency import receipts_expire

SWEEP_SECONDS = 5

draining: ContextVar[bool] = ContextVar("draining", default=False)


def drain() -> float | None:
    """Work until nothing is left. If a table is resting, returns the seconds until it needs another drain."""
    token = draining.set(True)
    try:
        while True:
            started = time.monotonic()
            logs, tables = logs_replay_batch(), tables_rerank()
            if logs < BATCH_SIZE:
                # Idle, a drain starts at once. Busy, this turns many small batches and wake-ups into one.
                time.sleep(max(0, started + settings.DRAIN_PACE_SECONDS - time.monotonic()))
            if not logs + tables:
                return seconds_until_rerank()
    finally:
        draining.reset(token)


def sweep() -> None:
    """Queue the work that comes with the passing of time. A drain should follow."""
    while matches_confirm_silent():
        pass
    logs_wake_for_new_values()
    trades_expire()
    attempts_expire()
    receipts_expire()
    SessionStore.clear_expired()
