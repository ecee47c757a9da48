"""A league's tables as CSV. Each player has a column for their name and one for their username."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any

from common.csv_output import Cell, csv_download
from engine.tournament.event import MATCH
from engine.tournament.results import Played
from leagues.events.progress import Progress
from leagues.models import League
from leagues.record import record_of

Names = Mapping[str, str]

_COUNTS = ("points", "played", "won", "drawn", "lost")


def standings_csv(rows: Sequence[Mapping[str, Any]], tiebreaks: Sequence[str], names: Names) -> bytes:
    lines = [
        [
            row["rank"],
            row["player"],
            names.get(row["player"]),
            *(row[count] for count in _COUNTS),
            *(row["tiebreaks"].get(name) for name in tiebreaks),
            row["decided_by"],
        ]
        for row in rows
    ]
    return csv_download(("rank", "player", "name", *_COUNTS, *tiebreaks, "decided_by"), lines)


def pairings_csv(progress: Progress, names: Names) -> bytes:
    """One row for each seat, which suits tables of any size."""
    lines: list[list[Cell]] = []
    for round_, pairing in progress.published():
        table = progress.table(pairing)
        played = {line.player: line for line in table.played.lines} if table.played else {}
        for seat, player in enumerate(table.players, start=1):
            note = "forfeit" if player in table.absent else None if table.kind == MATCH else table.kind
            place, score = played[player][1:3] if player in played else (None, None)
            lines.append(
                [round_.number, round_.stage, pairing.table, seat, player, names.get(player), place, score, note]
            )
    return csv_download(("round", "stage", "table", "seat", "player", "name", "place", "score", "note"), lines)


def event_results_csv(progress: Progress, names: Names) -> bytes:
    """In the form that `plantleague standings` and the import of past results read."""
    return csv_download(_RESULT_HEADER, _event_lines(progress, names))


def league_results_csv(league: League, names: Names) -> bytes:
    record = record_of(league)
    usernames = dict(league.members.values_list("player", "player__username"))
    lines: list[list[Cell]] = []
    for progress in record.events:
        day = progress.event.starts_at.astimezone(league.zone).date().isoformat()
        lines += [[progress.event.name, day, *line] for line in _event_lines(progress, names)]
    for result in record.outside_events():
        day = result.at.astimezone(league.zone).date().isoformat()
        lines += [[None, day, None, *line] for line in _meetings(result.played(usernames), names)]
    return csv_download(("event", "date", *_RESULT_HEADER), lines)


_RESULT_HEADER = ("round", "player", "opponent", "wins", "losses", "draws", "name", "against")


def _event_lines(progress: Progress, names: Names) -> Iterator[list[Cell]]:
    games = (progress.event.rules.best_of or progress.event.league.best_of) // 2 + 1
    for round_, pairing in progress.published():
        table = progress.table(pairing)
        alone = [Played.assigned_loss(player, games) for player in table.absent if not table.present]
        for result in alone or filter(None, [table.result(games)]):
            yield from ([round_.number, *line] for line in _meetings(result, names))


def _meetings(result: Played, names: Names) -> Iterator[list[Cell]]:
    """A table of more than two is a row for each pair at it."""
    for one, other in combinations(result.lines, 2):
        yield [
            one.player,
            other.player,
            one.score,
            other.score,
            result.draws,
            names.get(one.player),
            names.get(other.player),
        ]
