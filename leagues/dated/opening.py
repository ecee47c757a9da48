"""Events that run themselves: each round is paired and published when it opens, and the last one ends the event."""

import logging
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from common.db.outages import is_outage
from common.refusals import Conflict, NotFound
from leagues.events.dates import event_wake_set, last_dated_round, next_window
from leagues.events.lifecycle import event_close, event_lock, event_numbered, event_record, event_start
from leagues.events.progress import Progress, progress_of
from leagues.events.rounds.open_tables import open_tables
from leagues.events.rounds.pairing import round_pair, round_publish
from leagues.models import Event, Fixture
from leagues.roll import staff_accounts

logger = logging.getLogger(__name__)

LOOK_AGAIN_AFTER = timedelta(minutes=5)


def rounds_open_due() -> None:
    """One step for each event, the longest waiting first. So a server that was off opens one round, and not three."""
    due = Event.objects.filter(next_at__lte=timezone.now()).order_by("next_at", "id")
    for event_id in list(due.values_list("id", flat=True)):
        try:
            _event_advance(event_id)
        except NotFound:
            continue  # It has just been deleted.
        except Exception as error:
            if is_outage(error):
                raise
            logger.exception("Event %s could not go on by itself, and will be tried again", event_id)
            due.filter(pk=event_id).update(next_at=timezone.now() + LOOK_AGAIN_AFTER)


@transaction.atomic
def _event_advance(event_id: int) -> None:
    event = event_numbered(event_id)
    event_lock(event)
    if event.next_at is None or event.next_at > timezone.now():
        return  # Another sweep came first.
    progress = progress_of(event)
    if progress.rounds and not event.format.has_round_to_pair(progress.view(provisional=True)):
        _close_if_played(progress)
    elif next_window(event, last_dated_round(event)).opens_at > timezone.now():
        event_wake_set(event)
    else:
        try:
            _round_open(event, number=len(progress.rounds) + 1)
        except Conflict as refusal:
            event.refresh_from_db()
            _hold_up(progress, refusal.code)


@transaction.atomic
def _round_open(event: Event, *, number: int) -> None:
    if event.format.has_rounds:
        round_pair(actor=None, event=event, number=number)
        round_publish(actor=None, event=event, number=number)
    else:
        event_start(actor=None, event=event)


def _close_if_played(progress: Progress) -> None:
    event, last = progress.event, progress.rounds[-1]
    if last.due_at and (ends_at := last.due_at + event.league.grace) > timezone.now():
        event.next_at = ends_at
    elif open_tables(progress):
        event.next_at = timezone.now() + LOOK_AGAIN_AFTER
    else:
        event_close(actor=None, event=event)
    event.save(update_fields=["next_at"])


def _hold_up(progress: Progress, cause: str) -> None:
    event, now = progress.event, timezone.now()
    if progress.rounds:
        event.next_at = now + LOOK_AGAIN_AFTER
    else:
        # Not in a few minutes, or it would start with the first two players whom an organiser was entering.
        event.next_at = event.calendar.next_window(after=now, now=now).opens_at
    if cause != event.held_up and not (cause == "tables_open" and _may_clear_itself(progress)):
        event.held_up = cause
        told = staff_accounts(event.league)
        event_record(event, "round.held_up", actor=None, concerns=told, round=len(progress.rounds) + 1, cause=cause)
    event.save(update_fields=["next_at", "held_up"])


def _may_clear_itself(progress: Progress) -> bool:
    """Whether every table that holds the round up is still within its time to report."""
    blocking = [table for table in open_tables(progress) if table.blocks]
    in_time = Fixture.objects.filter(
        match__in=[table.pairing.match_id for table in blocking if table.state in ("open", "replaying")],
        due_at__gt=timezone.now() - progress.event.league.grace - LOOK_AGAIN_AFTER,
    )
    return in_time.count() == len(blocking)
