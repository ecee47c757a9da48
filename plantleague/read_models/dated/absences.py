"""The rounds that a player is away for, and those that they could be."""

from datetime import datetime
from typing import Annotated

import msgspec
from django.utils import timezone
from msgspec import Meta

from engine.tournament.event import FREE_STAGES
from leagues.events.progress import Progress
from leagues.models import Entry, Event, Fixture
from matches.models import Match
from plantleague.read_models.dated.calendar import DatedRound, event_calendar
from plantleague.read_models.shapes import Username

ROUNDS_AHEAD = 8
"""How many are offered where it is not yet known how many there will be."""


class AwayRound(msgspec.Struct):
    number: int
    opens_at: datetime
    due_at: datetime
    away: bool
    can_change: Annotated[bool, Meta(description="False once it is due, paired by results, or has nothing to play.")]


class Absences(msgspec.Struct):
    player: Username
    away: Annotated[list[int], Meta(description="The numbers of the rounds that they are away for.")]
    left: Annotated[int, Meta(description="How many more the league allows them in this event.")]
    rounds: list[AwayRound]


def absences_of(progress: Progress, entry: Entry) -> Absences:
    """Of a dated event, on the league's clock."""
    event, now = progress.event, timezone.now()
    by_results = not event.format.plans_ahead
    paired = {each.number for each in progress.rounds if by_results and each.stage in FREE_STAGES}
    is_open = event.status != Event.Status.CLOSED and not event.league.closed
    unplayed = Fixture.objects.filter(
        round__event=event, match__seats__player=entry.player, match__status=Match.Status.OPEN, match__live_at=None
    )
    to_put_off = set(unplayed.values_list("round__number", flat=True))

    def can_change(round_: DatedRound) -> bool:
        can_declare = entry.is_in and (not round_.published or round_.number in to_put_off)
        in_time = is_open and round_.due_at > now and round_.number not in paired
        return in_time and (can_declare or round_.number in entry.away)

    rounds = [
        AwayRound(
            each.number,
            each.opens_at,
            each.due_at,
            away=each.number in entry.away,
            can_change=can_change(each),
        )
        for each in _rounds(progress)
    ]
    return Absences(entry.player.username, entry.away, max(0, event.league.away_rounds - len(entry.away)), rounds)


def _rounds(progress: Progress) -> list[DatedRound]:
    event, rounds = progress.event, event_calendar(progress).rounds
    is_counted = event.rules.rounds or (event.format.plans_ahead and progress.rounds)
    if is_counted or not rounds or rounds[-1].published:
        return rounds
    last, zone = rounds[-1], event.league.zone
    numbers = range(last.number + 1, len(progress.rounds) + ROUNDS_AHEAD + 1)
    windows = event.calendar.windows(after=last.opens_at, now=timezone.now())
    return rounds + [
        DatedRound(number, window.opens_at.astimezone(zone), window.due_at.astimezone(zone), published=False)
        for number, window in zip(numbers, windows, strict=False)
    ]
