"""The dates of an event's rounds: those that are published, and those to come."""

from contextlib import suppress
from datetime import datetime
from typing import Annotated

import msgspec
from django.utils import timezone
from msgspec import Meta

from common.refusals import Conflict
from engine.tournament.event import FREE_STAGES
from leagues.events.progress import Progress
from leagues.events.rounds.dating import next_stage
from leagues.events.rounds.pairing import rounds_to_come

MOST_LISTED = 100


class DatedRound(msgspec.Struct):
    number: int
    opens_at: datetime
    due_at: datetime
    published: bool


class EventCalendar(msgspec.Struct):
    rounds: Annotated[
        list[DatedRound], Meta(description="Where results decide how many there are, only the next is among them.")
    ]
    opens_itself_at: Annotated[
        datetime | None, Meta(description="When the next round is published with no staff. Null if it will not be.")
    ]
    held_up: Annotated[str | None, Meta(description="The code of the refusal that has kept it from opening.")]


def event_calendar(progress: Progress) -> EventCalendar:
    """On the league's clock."""
    event, zone = progress.event, progress.event.league.zone
    rounds = [
        DatedRound(each.number, each.opens_at.astimezone(zone), each.due_at.astimezone(zone), published=True)
        for each in progress.rounds
        if each.opens_at and each.due_at
    ]
    coming = []
    if event.round_days and event.status != event.Status.CLOSED:
        windows = event.calendar.windows(after=rounds[-1].opens_at if rounds else None, now=timezone.now())
        first = len(progress.rounds) + 1
        coming = [
            DatedRound(number, window.opens_at.astimezone(zone), window.due_at.astimezone(zone), published=False)
            for number, window in zip(range(first, first + _still_to_come(progress)), windows, strict=False)
        ]
    opens_itself_at = max(coming[0].opens_at, event.next_at.astimezone(zone)) if coming and event.next_at else None
    return EventCalendar(rounds + coming, opens_itself_at, event.held_up or None)


def _still_to_come(progress: Progress) -> int:
    event, format_ = progress.event, progress.event.format
    if progress.rounds and not format_.has_round_to_pair(progress.view(provisional=True)):
        return 0
    stage = next_stage(progress)
    if stage in FREE_STAGES and event.rules.rounds:
        return event.rules.rounds - len(progress.rounds)
    if format_.plans_ahead and len(progress.view().active) > 1:
        with suppress(Conflict):
            return max(1, len(rounds_to_come(progress, slice(MOST_LISTED))))
    return 1
