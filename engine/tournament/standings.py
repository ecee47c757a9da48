"""Ranking players by their results."""

from collections.abc import Iterable

import msgspec

from engine.tournament.records import tally
from engine.tournament.results import NOBODY, Line, Played
from engine.tournament.scoring import Scoring
from engine.tournament.tiebreaks import TIEBREAKS, Field

__all__ = ["DEFAULT_SCORING", "NOBODY", "Line", "Played", "Row", "Scoring", "rank"]

DEFAULT_SCORING = Scoring()


class Row(msgspec.Struct, frozen=True):
    rank: int
    player: str
    points: int
    played: int
    won: int
    drawn: int
    lost: int
    tiebreaks: dict[str, float]
    """For display, in the scoring's order. The ranks come from the exact figures."""


def rank(players: Iterable[str], results: Iterable[Played], scoring: Scoring = DEFAULT_SCORING) -> list[Row]:
    """The table, best first, of everyone who is in `players` or has a result."""
    records = tally(players, results)
    points = {player: scoring.points(record) for player, record in records.items()}
    field = Field(records, points, scoring.win, scoring.exact_floor)
    figures = {name: TIEBREAKS[name](field) for name in scoring.tiebreaks}

    def merit(player: str) -> tuple[int, ...]:
        has_played = records[player].played > 0
        return (points[player], has_played, *[numerators[player] for numerators, _ in figures.values()])

    # The second sort is stable, so players who are level on everything stay in name order.
    order = sorted(records, key=lambda player: (player.casefold(), player))
    order.sort(key=merit, reverse=True)

    rows = []
    for position, player in enumerate(order, start=1):
        record = records[player]
        shown = {name: numerators[player] / whole for name, (numerators, whole) in figures.items()}
        rows.append(
            Row(position, player, points[player], record.played, record.won, record.drawn, record.lost, shown)
        )
    return rows
