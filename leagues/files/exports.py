"""A league's tables as CSV. Each player has a column for their name and one for their username."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from common.spreadsheets.csv_output import Cell, csv_download
from engine.tournament.event import MATCH
from leagues.events.progress import Progress

Names = Mapping[str, str]
Alias = Callable[[str], str] | None
"""What stands for each username, in a file for the public."""

_COUNTS = ("points", "played", "won", "drawn", "lost")
_RATING = ("rating", "deviation", "volatility")


def standings_csv(
    rows: Sequence[Mapping[str, Any]], tiebreaks: Sequence[str], names: Names, alias: Alias = None
) -> bytes:
    lines = [
        [
            row["rank"],
            _shown(row["player"], alias),
            names.get(row["player"]),
            *(row[count] for count in _COUNTS),
            *(row["tiebreaks"].get(name) for name in tiebreaks),
            row["decided_by"],
        ]
        for row in rows
    ]
    return csv_download(("rank", "player", "name", *_COUNTS, *tiebreaks, "decided_by"), lines)


def ratings_csv(rows: Sequence[Mapping[str, Any]], names: Names, alias: Alias = None) -> bytes:
    lines = [
        [
            _shown(row["player"], alias),
            names.get(row["player"]),
            *(row[figure] for figure in _RATING),
            sum(point["matches"] for point in row["history"]),
        ]
        for row in rows
    ]
    return csv_download(("player", "name", *_RATING, "matches"), lines)


def pairings_csv(progress: Progress, names: Names, alias: Alias = None) -> bytes:
    """One row for each seat, which suits tables of any size."""
    lines: list[list[Cell]] = []
    for round_, pairing in progress.published():
        table = progress.table(pairing)
        played = {line.player: line for line in table.played.lines} if table.played else {}
        for seat, player in enumerate(table.players, start=1):
            note = "forfeit" if player in table.absent else None if table.kind == MATCH else table.kind
            note = note or ("unplayed_draw" if table.drawn else None)
            place, score = played[player][1:3] if player in played else (None, None)
            who = _shown(player, alias), names.get(player)
            lines.append([round_.number, round_.stage, pairing.table, seat, *who, place, score, note])
    return csv_download(("round", "stage", "table", "seat", "player", "name", "place", "score", "note"), lines)


def _shown(username: str, alias: Alias) -> str:
    return alias(username) if alias else username
