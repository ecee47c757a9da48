"""Ranking players by their results."""

from collections.abc import Container, Iterable, Mapping, Sequence
from itertools import pairwise
from types import MappingProxyType

import msgspec

from engine.tournament.records import TICKS, tally
from engine.tournament.results import NOBODY, Line, Played
from engine.tournament.scoring import PRESETS, Scoring
from engine.tournament.tiebreaks import TIEBREAKS, Field

__all__ = ["DEFAULT_SCORING", "NOBODY", "PRESETS", "Line", "Played", "Row", "Scoring", "rank"]

DEFAULT_SCORING = Scoring()
NO_ADJUSTMENTS: Mapping[str, int] = MappingProxyType({})
BY_NAME = "name"


class Row(msgspec.Struct, frozen=True):
    rank: int
    player: str
    points: int | float
    played: int
    won: int
    drawn: int
    lost: int
    tiebreaks: dict[str, float]
    """For display, in the scoring's order. The ranks come from the exact figures."""
    decided_by: str | None = None
    """What puts this row above the next. None for the last."""


def rank(
    players: Iterable[str],
    results: Iterable[Played],
    scoring: Scoring = DEFAULT_SCORING,
    *,
    adjustments: Mapping[str, int] = NO_ADJUSTMENTS,
    disqualified: Container[str] = (),
) -> list[Row]:
    """The table, best first, of everyone who is in `players` or has a result.

    An adjustment moves its player's points alone, and none of their opponents' tie-breaks.
    """
    records = tally(players, results, shared_wins=scoring.by_place)
    earned = {player: scoring.ticks(record) for player, record in records.items()}
    merit = {
        player: [
            player not in disqualified,
            earned[player] + TICKS * adjustments.get(player, 0),
            each.played > 0,
        ]
        for player, each in records.items()
    }
    field = Field(records, earned, TICKS * scoring.win, scoring.exact_floor, merit)
    figures = {}
    for name in scoring.tiebreaks:
        figures[name] = TIEBREAKS[name].figures(field)
        for player, numerator in figures[name].numerators.items():
            merit[player].append(numerator)

    rows = []
    order = in_order(merit, ("disqualification", "points", "played", *scoring.tiebreaks))
    for position, (player, decided_by) in enumerate(order, start=1):
        record, points = records[player], points_of(merit[player][1])
        shown = {name: numerators[player] / whole for name, (numerators, whole) in figures.items()}
        rows.append(
            Row(
                position,
                player,
                points,
                record.played,
                record.won,
                record.drawn,
                record.lost,
                shown,
                decided_by,
            )
        )
    return rows


def in_order(merit: Mapping[str, Sequence[int]], names: Sequence[str]) -> list[tuple[str, str | None]]:
    """The players by their figures, highest first, each with the name of the first that beats the next."""
    # The second sort is stable, so players who are level on everything stay in name order.
    order = sorted(merit, key=lambda player: (player.casefold(), player))
    order.sort(key=lambda player: tuple(merit[player]), reverse=True)
    reasons: list[str | None] = [
        next((name for name, a, b in zip(names, merit[upper], merit[lower], strict=True) if a != b), BY_NAME)
        for upper, lower in pairwise(order)
    ]
    return list(zip(order, [*reasons, None], strict=False))


def points_of(ticks: int) -> int | float:
    return ticks / TICKS if ticks % TICKS else ticks // TICKS
