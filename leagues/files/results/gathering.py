"""From rows to tables: a match may be told from both sides, and a larger table is a row for each pair at it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain
from math import comb
from typing import NamedTuple

from common.text import quoted
from engine.tournament.event import Table
from engine.tournament.results import NOBODY, Line, Played
from leagues.files.results.meetings import MAX_SEATS
from leagues.files.results.rows import BadRow, Meeting, RoundKey, Row, Seat

Problem = tuple[int, str, str]
"""A line, a code and a message."""


class FileTable(NamedTuple):
    row: Row
    """The first that tells of it."""
    table: Table


class ScoredBye(Table, frozen=True):
    """A row with no opponent is worth the games that it gives, whatever the file's other byes are."""

    def result(self, games: int) -> Played | None:
        return self.played


class ConcededTable(Table, frozen=True):
    conceded: str = ""


def tables_of(rows: Sequence[Row], problems: list[Problem], *, open_play: bool, exported: bool) -> list[FileTable]:
    """Each once, in the order of the file. In open play, a player has any number of matches in the one round."""
    seated: dict[tuple[RoundKey, str], Row] = {}
    spellings: dict[str, tuple[int, str]] = {}
    tables = []
    counting = _joined([row for row in rows if row.meeting.counts], problems, exported=exported)
    for row in chain(counting, (row for row in rows if not row.meeting.counts)):
        players = row.meeting.players
        try:
            for player in players:
                _check_spelling(row.line, player, spellings)
            if taken := next((player for player in players if (row.round, player) in seated), None):
                if row.meeting.counts:  # A void match may have been played again.
                    _check_is_other_side(row, taken, seated[row.round, taken])
                continue
            if row.meeting.counts or (len(players) > 1 and not row.round.knockout):
                tables.append(_table(row))
        except BadRow as problem:
            problems.append((row.line, problem.code, problem.message))
            continue
        if not open_play:
            seated.update({(row.round, player): row for player in players})
    return tables


def places_by_score(scores: Sequence[int]) -> list[int]:
    return [1 + sum(other > score for other in scores) for score in scores]


def _joined(rows: Sequence[Row], problems: list[Problem], *, exported: bool) -> Iterator[Row]:
    """Sharing a table's number is not enough to be one table, since two matches may be played at it."""
    numbered = defaultdict(list)
    for row in rows:
        if row.table:
            numbered[row.round, row.table].append(row)
    larger = {key: group for key, group in numbered.items() if len(group) > 1 and _is_one_table(group, exported)}
    for row in rows:
        group = larger.get((row.round, row.table))
        if group is None:
            yield row
        elif row is group[0]:
            drawn = any(each.meeting.drawn for each in group)
            yield row._replace(meeting=Meeting(_seats(group, problems), row.meeting.draws, drawn=drawn))


def _is_one_table(rows: Sequence[Row], exported: bool) -> bool:
    met = {frozenset(row.meeting.players) for row in rows}
    size = len(frozenset().union(*met))
    if exported and all(len(row.meeting.seats) == 1 and row.meeting.seats[0].absent for row in rows):
        return len(rows) == size <= MAX_SEATS
    return 2 < size <= MAX_SEATS and len(met) == comb(size, 2) and all(len(pair) == 2 for pair in met)


def _seats(rows: Sequence[Row], problems: list[Problem]) -> tuple[Seat, ...]:
    first: dict[str, tuple[int, Seat]] = {}
    for row in rows:
        for seat in row.meeting.seats:
            line, earlier = first.setdefault(seat.player, (row.line, seat))
            if seat != earlier:
                message = f"Line {line} gives {quoted(seat.player)} another score or place at this table."
                problems.append((row.line, "sides_disagree", message))
    return tuple(seat for _, seat in first.values())


def _check_spelling(line: int, player: str, spellings: dict[str, tuple[int, str]]) -> None:
    first_line, spelling = spellings.setdefault(player.casefold(), (line, player))
    if spelling != player:
        raise BadRow(
            "unclear_player",
            f"{quoted(player)} is spelt {quoted(spelling)} on line {first_line}. "
            "Spell one player one way, and give two players different names.",
        )


def _check_is_other_side(row: Row, player: str, earlier: Row) -> None:
    """A player's second row in a round is only right as the same match, told by the opponent."""
    if len(row.meeting.seats) != 2 or row.meeting.players != earlier.meeting.players[::-1]:
        message = f"{quoted(player)} already has a result in {row.round_name}, on line {earlier.line}."
        raise BadRow("twice_in_round", message)
    if row.meeting._replace(seats=row.meeting.seats[::-1]) != earlier.meeting:
        message = f"Line {earlier.line} has this match from the other side, with a different score."
        raise BadRow("sides_disagree", message)


def _table(row: Row) -> FileTable:
    meeting, played = row.meeting, None
    present = [seat for seat in meeting.seats if not seat.absent]
    absent = tuple(seat.player for seat in meeting.seats if seat.absent)
    if meeting.against_nobody is not None:
        [seat] = meeting.seats
        played = Played.by_games(seat.player, NOBODY, seat.score, meeting.against_nobody, meeting.draws)
        return FileTable(row, ScoredBye(meeting.players, meeting.kind, row.slot, absent, played))
    if meeting.drawn:
        if row.round.knockout:
            raise BadRow("bad_score", "A knockout match needs a winner, so it cannot be an unplayed draw.")
        return FileTable(row, Table(meeting.players, absent=absent, drawn=True))
    if meeting.counts and len(present) > 1:
        lines = zip(present, _places(present), strict=True)
        played = Played(tuple(Line(s.player, place, s.score, s.matchups) for s, place in lines), meeting.draws)
    parts = (meeting.players, meeting.kind, row.slot, absent, played)
    conceded = next((seat.player for seat in present if seat.conceded), None)
    return FileTable(row, ConcededTable(*parts, conceded=conceded) if conceded else Table(*parts))


def _places(seats: Sequence[Seat]) -> list[int]:
    given = [seat.place for seat in seats]
    if not any(given):
        return places_by_score([seat.score for seat in seats])
    if given != places_by_score([-place for place in given]):
        message = "Give a place to everyone at the table or to nobody. Places start at 1 and skip after a tie: 1, 1, 3."
        raise BadRow("bad_score", message)
    return given
