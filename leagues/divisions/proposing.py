"""Working out who would start in which division. Nothing here writes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from accounts.models import Player
from common.digests import digest_of
from common.refusals import BadInput
from engine.tournament.divisions import Move, Placed, by_rating, moved_by_hand, next_season
from leagues.divisions.ladder import Rung, ladder_of, outcomes_now
from leagues.divisions.last_season import Tables, finishes_from, tables_noted
from leagues.divisions.places import places_of
from leagues.models import League
from leagues.standings.carrying import merged_names
from leagues.standings.compute import standings_compute

USUAL_SIZE = 10
USUALLY_PROMOTED = 2
MOST_DIVISIONS = 100


class Seeding(StrEnum):
    RATING = "rating"
    LAST_SEASON = "last_season"
    HAND = "hand"


@dataclass(frozen=True, kw_only=True)
class Wishes:
    """What is left out is as in the present divisions, or else in the last season's."""

    last: League | None = None
    """The season that it follows, if the organiser may see that."""
    seeding: Seeding | None = None
    count: int | None = None
    promoted: int | None = None
    newcomers_by_rating: bool = False
    placed: Mapping[str, int | None] = field(default_factory=dict)
    """Tiers by username. None leaves a player out."""


@dataclass(frozen=True, kw_only=True)
class Proposal:
    seeding: Seeding
    divisions: list[list[Placed]]
    promoted: int
    players: dict[str, Player]
    """Everyone who could be drawn, by username."""
    invited: set[str]
    """Those of them who have yet to join."""
    ratings: dict[str, float]
    drawn_from: Tables | None
    last_places: dict[str, tuple[str, int]]
    """The name of the division that each played in, and their place in it."""

    @property
    def basis(self) -> str:
        return digest_of(repr(([[each.player for each in division] for division in self.divisions], self.promoted)))


def divisions_propose(league: League, wishes: Wishes) -> Proposal:
    ladder, earlier = ladder_of(league), ladder_of(wishes.last) if wishes.last else []
    seeding = wishes.seeding or (Seeding.LAST_SEASON if earlier else Seeding.RATING)
    if seeding == Seeding.LAST_SEASON and not earlier:
        message = f"{league.name} does not follow a season that has divisions. Seed it by rating, or by hand."
        raise BadInput.at("/seeding", "no_last_season", message)
    players, invited = candidates_of(league)
    drawn = [name for name in players if wishes.placed.get(name, 1) is not None]
    named = {name: tier for name, tier in wishes.placed.items() if tier is not None}
    usual = len(ladder or earlier) or min(max(round(len(drawn) / USUAL_SIZE), 1), MOST_DIVISIONS)
    present = {name: tier for name, tier in places_of(ladder).items() if name in drawn}
    count = wishes.count or (max((present | named).values(), default=usual) if seeding == Seeding.HAND else usual)
    _check_placed(league, wishes.placed, players, count)

    ratings = _ratings(league, wishes.last)
    tables = tables_noted(outcomes_now(earlier))
    last = finishes_from(league, tables)
    drawn_from = None
    if seeding == Seeding.LAST_SEASON:
        drawn_from = tables
        divisions = next_season(last, drawn, count, ratings if wishes.newcomers_by_rating else None)
    elif seeding == Seeding.RATING:
        divisions = by_rating(drawn, ratings, count)
    else:
        drawn_from = ladder[0].division.drawn_from if ladder else None
        divisions = _as_they_are(present, count)
    divisions = moved_by_hand(divisions, named)
    return Proposal(
        seeding=seeding,
        divisions=divisions,
        promoted=_usually_promoted(ladder or earlier, divisions) if wishes.promoted is None else wishes.promoted,
        players=players,
        invited=invited,
        ratings=ratings,
        drawn_from=drawn_from,
        last_places={
            finish.player: (rung.event.name, place)
            for rung, table in zip(earlier, last, strict=True)
            for place, finish in enumerate(table, 1)
        },
    )


def candidates_of(league: League) -> tuple[dict[str, Player], set[str]]:
    """Those who play or are invited to, the longest on the site first, and which of them are only invited."""
    playing = [member.player for member in league.members.filter(plays=True).select_related("player")]
    invited = [each.player for each in league.invitations.select_related("player") if each.player not in playing]
    players = sorted(playing + invited, key=lambda player: player.pk)
    return {player.username: player for player in players}, {player.username for player in invited}


def _check_placed(league: League, placed: Mapping[str, int | None], players: Mapping[str, Player], count: int) -> None:
    for name, tier in placed.items():
        if name not in players:
            message = f"{name} neither plays in {league.name} nor is invited. Invite them, or add them as a guest."
            raise BadInput.at("/placed", "not_a_member", message, about=[name])
        if tier and tier > count:
            message = f"{name} is placed in division {tier}, and the lowest is division {count}."
            raise BadInput.at("/placed", "unknown_division", message, about=[name])


def _ratings(league: League, last: League | None) -> dict[str, float]:
    """A season that starts its ratings afresh can still be seeded by the last one's."""
    merged = merged_names(league)
    earlier = (
        {merged.get(row.player, row.player): row.rating for row in standings_compute(last).ratings} if last else {}
    )
    own = standings_compute(league).ratings
    carried = {row.player: row.rating for row in own if not row.history}
    return carried | earlier | {row.player: row.rating for row in own if row.history}


def _as_they_are(places: Mapping[str, int], count: int) -> list[list[Placed]]:
    return [[Placed(name, Move.BY_HAND) for name in places if places[name] == tier] for tier in range(1, count + 1)]


def _usually_promoted(ladder: Sequence[Rung], divisions: Sequence[Sequence[Placed]]) -> int:
    usual = ladder[0].division.promoted if ladder else USUALLY_PROMOTED
    return min(usual, max(min(map(len, divisions)) // 2, 1))
