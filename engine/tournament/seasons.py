"""A season's table, from the tables of its events."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

import msgspec

from engine.tournament.records import TICKS
from engine.tournament.standings import BY_NAME, NO_ADJUSTMENTS, Row, in_order, points_of

SEASON_TIEBREAKS = {
    "all_events": ("All events", "Your points from every event, the ones that do not count too."),
    "events_won": ("Events won", "The events that you won."),
    "matches_won": ("Matches won", "The matches that you won in all events."),
}


class SeasonRules(msgspec.Struct, frozen=True, kw_only=True):
    by: Literal["place", "record"] = "place"
    places: tuple[int, ...] = (10, 7, 5, 4, 3, 2, 2, 2)
    """What first place earns, and second, and so on. Later places earn only `attendance`."""
    attendance: int = 1
    best: int | None = None
    """How many of a player's events count. All, unless given."""


class Earned(msgspec.Struct, frozen=True):
    event: int
    place: int
    points: int | float
    counts: bool


class SeasonRow(Row, frozen=True):
    events: list[Earned] = []


class EventTable(NamedTuple):
    event: int
    rows: Sequence[Row]
    """Without anyone who was disqualified."""


def season_rank(
    players: Iterable[str],
    events: Iterable[EventTable],
    rules: SeasonRules,
    adjustments: Mapping[str, int] = NO_ADJUSTMENTS,
) -> list[SeasonRow]:
    finishes: dict[str, list[tuple[int, int, Row]]] = {player: [] for player in players}
    for event, rows in events:
        for place, row in _places(rows):
            if row.played:
                finishes.setdefault(row.player, []).append((event, place, row))
    merit, earnings = {}, {}
    for player, own in finishes.items():
        ticks = [_ticks(rules, place, row) for _, place, row in own]
        counted = sorted(range(len(own)), key=lambda index: -ticks[index])[: rules.best]
        earnings[player] = [
            Earned(event, place, points_of(ticks[index]), index in counted)
            for index, (event, place, _) in enumerate(own)
        ]
        merit[player] = (
            sum(ticks[index] for index in counted) + TICKS * adjustments.get(player, 0),
            bool(own),
            sum(ticks),
            TICKS * sum(place == 1 for _, place, _ in own),
            TICKS * sum(row.won for *_, row in own),
        )
    table = []
    for position, (player, why) in enumerate(in_order(merit, ("points", "played", *SEASON_TIEBREAKS)), start=1):
        points, _, *figures = merit[player]
        played, won, drawn, lost = (
            sum(getattr(row, count) for *_, row in finishes[player]) for count in ("played", "won", "drawn", "lost")
        )
        shown = {name: figure / TICKS for name, figure in zip(SEASON_TIEBREAKS, figures, strict=True)}
        table.append(
            SeasonRow(position, player, points_of(points), played, won, drawn, lost, shown, why, earnings[player])
        )
    return table


def _places(rows: Sequence[Row]) -> Iterable[tuple[int, Row]]:
    """Players whom only their names separate share a place, so that the alphabet earns no points."""
    place, level = 1, False
    for row in rows:
        place = place if level else row.rank
        level = row.decided_by == BY_NAME
        yield place, row


def _ticks(rules: SeasonRules, place: int, row: Row) -> int:
    if rules.by == "record":
        return round(TICKS * (rules.attendance + row.points))
    return TICKS * (rules.attendance + (rules.places[place - 1] if place <= len(rules.places) else 0))
