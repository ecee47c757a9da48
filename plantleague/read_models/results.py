"""The lines of a table, and settled matches with no more of them than a table is made from."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Annotated

import msgspec
from msgspec import Meta

from engine.tournament.divisions import Zone
from engine.tournament.seasons import Earned
from leagues.models import Pairing
from matches.models import Placing, Report, Result
from plantleague.read_models.shapes import Id, Username


class Standing(msgspec.Struct):
    rank: Annotated[int, Meta(description="Level players share it. Nobody is first in a bracket until it is won.")]
    player: Username
    name: str
    points: int | float
    played: int
    won: int
    drawn: int
    lost: int
    tiebreaks: Annotated[dict[str, float], Meta(examples=[{"omw": 0.5, "gw": 0.75, "ogw": 0.5}])]
    decided_by: Annotated[str | None, Meta(description="What puts this row above the next.", examples=["omw"])]
    events: Annotated[list[Earned], Meta(description="In a season, what each event earned.")] = []
    zone: Annotated[Zone | None, Meta(description="In their division: as it stands, until that is closed.")] = None


class Placed(msgspec.Struct):
    player: Username
    name: str
    place: int
    score: int


class SettledMatch(msgspec.Struct):
    match: Id
    event: Annotated[Id | None, Meta(description="This, `round` and `table` are null outside events.")]
    round: int | None
    table: int | None
    players: Annotated[list[Placed], Meta(description="The best placed first.")]
    draws: int
    checked: Result.Checked
    settled_at: datetime
    live: Annotated[bool, Meta(description="It was played to its end at the live table.")]


def settled_matches(results: Sequence[Result], names: Mapping[str, str]) -> list[SettledMatch]:
    """In a fixed number of queries."""
    placed = defaultdict(list)
    placings = Placing.objects.filter(result__in=results).order_by("place", "id")
    for result_id, player, place, score in placings.values_list("result", "player__username", "place", "score"):
        placed[result_id].append(Placed(player, names.get(player, player), place, score))
    pairings = Pairing.objects.filter(match__in=[result.match_id for result in results])
    where: dict[int | None, tuple[int | None, int | None, int | None]] = {
        row[0]: row[1:] for row in pairings.values_list("match", "round__event", "round__number", "table")
    }
    logs = Report.objects.filter(pk__in=[result.report_id for result in results], sender=None)
    from_tables = set(logs.values_list("id", flat=True))
    return [
        SettledMatch(
            result.match_id,
            *where.get(result.match_id, (None, None, None)),
            placed[result.pk],
            result.draws,
            Result.Checked(result.checked),
            result.settled_at,
            result.report_id in from_tables,
        )
        for result in results
    ]
