"""Which round is this week's, where rounds last days and several can be open at once."""

from collections.abc import Sequence
from typing import TypeVar

from django.utils import timezone

from leagues.events.progress import Progress
from leagues.events.rounds.dating import waits_for_results
from leagues.events.rounds.open_tables import open_tables
from leagues.models import Round
from plantleague.read_models.dated.calendar import DatedRound
from plantleague.read_models.event_details import Names, RoundDetail, TableDetail, round_details

R = TypeVar("R", Round, RoundDetail, DatedRound)


def has_begun(round_: R) -> bool:
    """One that is published ahead of its dates can be played, but is not yet this week's."""
    return round_.opens_at is None or round_.opens_at <= timezone.now()


def round_in_hand(published: Sequence[R]) -> R | None:
    """The latest that has begun, or else the first."""
    return next(filter(has_begun, reversed(published)), published[0] if published else None)


def still_open_before(progress: Progress, names: Names, in_hand: Round) -> list[tuple[RoundDetail, list[TableDetail]]]:
    """The earlier rounds that have unfinished tables, each with those."""
    if not in_hand.due_at:
        return []
    late = {each.pairing.pk for each in open_tables(progress) if each.round.number < in_hand.number}
    rounds = round_details(progress, names, staff=False) if late else []
    return [(each, tables) for each in rounds if (tables := [table for table in each.tables if table.id in late])]


def may_publish_early(progress: Progress) -> bool:
    return not waits_for_results(progress)
