"""A round's clock. It only tells the room the time: calling it is up to the judge."""

from datetime import timedelta
from typing import Literal

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from common.refusals import BadInput, Conflict
from leagues.events.lifecycle import event_lock, event_record, require_unclosed
from leagues.events.rounds.pairing import round_numbered
from leagues.models import Event, Round

ClockAction = Literal["start", "pause", "add", "clear"]


def seconds_left(round_: Round) -> int | None:
    """Negative once time is up, and None while there is no clock."""
    if round_.ends_at:
        return round((round_.ends_at - timezone.now()).total_seconds())
    return round_.paused_seconds


@transaction.atomic
def clock_set(*, actor: Player, event: Event, number: int, action: ClockAction, minutes: int | None = None) -> Round:
    """`start` goes on from a pause, and leaves a running clock alone."""
    event_lock(event)
    require_unclosed(event)
    round_ = round_numbered(event, number)
    if not round_.published_at:
        raise Conflict("not_published", f"Round {number} is a preview. Publish it first.")
    if round_.due_at and action != "clear":
        raise Conflict("dated_round", f"Round {number} has a deadline in place of a clock. Extend that instead.")
    left, running = seconds_left(round_), round_.ends_at is not None
    if action == "clear":
        left = None
    elif action == "start":
        if left is None and (minutes or event.round_minutes or 0) < 1:
            raise BadInput.at("/minutes", "minutes_required", "Say how many minutes the round has.")
        left, running = 60 * (minutes or event.round_minutes or 0) if left is None else left, True
    elif left is None:
        raise Conflict("no_clock", "The clock has not been started.")
    elif action == "pause":
        running = False
    elif minutes is None:
        raise BadInput.at("/minutes", "minutes_required", "Say how many minutes to add.")
    else:
        left += 60 * minutes
    round_.ends_at = timezone.now() + timedelta(seconds=left) if running and left is not None else None
    round_.paused_seconds = None if running else left
    round_.save()
    event_record(event, "clock.set", actor=actor, round=number, to=action, minutes=minutes)
    return round_
