"""Doing whatever work the database holds. Any number of drains can run at once, and a repeat does nothing."""

import logging
import time
from collections.abc import Callable
from contextvars import ContextVar
from typing import TypeVar

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.db import connection

from accounts.throttling import attempts_expire
from changes.feed import feeds_expire
from changes.marks import marks_fold
from changes.notices import notices_expire
from collection.trading.trades import trades_expire
from common.db.outages import is_outage
from leagues.dated.sweeping import dated_sweep
from leagues.dated.uptime import up_until
from leagues.events.live_tables import rounds_call_time
from leagues.standings.ranking import seconds_until_rerank, tables_rerank
from matches.live.claims import claims_uphold_due
from matches.queue import logs_wake_for_known_matches, logs_wake_for_new_values
from matches.reports.batches import matches_confirm_silent
from matches.reports.pending_logs import BATCH_SIZE, logs_replay_batch
from plantleague.http.repeats import receipts_expire
from plantleague.mail.sending import letters_expire
from plantleague.practice.services import practices_expire
from plantleague.statistics.counting import RESULTS_A_BATCH, statistics_count_batch

logger = logging.getLogger(__name__)

T = TypeVar("T")

SWEEP_SECONDS = 5

draining: ContextVar[bool] = ContextVar("draining", default=False)


def drain() -> float | None:
    """Work until nothing is left. If a table is resting, returns the seconds until it needs another drain."""
    token = draining.set(True)
    try:
        while True:
            started = time.monotonic()
            logs, tables = (done or 0 for done in _each(logs_replay_batch, tables_rerank))
            # Statistics get only the time in which the drain would have slept.
            counted = 0 if logs + tables else _each(statistics_count_batch)[0] or 0
            if logs < BATCH_SIZE:
                # Idle, a drain starts at once. Busy, this turns many small batches and wake-ups into one.
                time.sleep(max(0, started + settings.DRAIN_PACE_SECONDS - time.monotonic()))
            if not logs + tables and counted < RESULTS_A_BATCH:
                return seconds_until_rerank()
    finally:
        draining.reset(token)


def sweep() -> None:
    """Queue the work that comes with the passing of time. A drain should follow, even if this fails."""
    _each(
        dated_sweep,
        _confirm_silent,
        claims_uphold_due,
        rounds_call_time,
        logs_wake_for_new_values,
        logs_wake_for_known_matches,
        trades_expire,
        feeds_expire,
        marks_fold,
        notices_expire,
        attempts_expire,
        receipts_expire,
        letters_expire,
        practices_expire,
        SessionStore.clear_expired,
    )


def _confirm_silent() -> None:
    while matches_confirm_silent(up_until=up_until()):
        pass


def _each(*steps: Callable[[], T]) -> list[T | None]:
    """Every step has its turn, and one that crashes gives None. An outage is raised last: it may be only one lock."""
    done: list[T | None] = []
    outage = None
    for step in steps:
        try:
            done.append(step())
        except Exception as error:
            done.append(None)
            if is_outage(error):
                outage = error
                connection.close_if_unusable_or_obsolete()
            else:
                logger.exception("A step of the background work failed, and will be tried again")
    if outage:
        raise outage
    return done
