"""What one row of a table of results says, once it is understood."""

from typing import NamedTuple

from engine.tournament.event import MATCH


class BadRow(Exception):
    def __init__(self, code: str, message: str) -> None:
        self.code, self.message = code, message


class RoundKey(NamedTuple):
    """Sorts in the order of play."""

    knockout: bool
    stage_order: int
    number: int
    to_go: int = 0
    """What its name says: 1 for a final, 2 for semi-finals, and so on. 0 if it has only a number."""


class Seat(NamedTuple):
    player: str
    score: int = 0
    place: int = 0
    """0 where it follows from the scores."""
    matchups: int = 0
    absent: bool = False
    conceded: bool = False


class Meeting(NamedTuple):
    """Two players at one table, or one with no opponent."""

    seats: tuple[Seat, ...]
    draws: int = 0
    kind: str = MATCH
    against_nobody: int | None = None
    """The games that a row with no opponent gives to the empty seat. None if it has no score."""
    counts: bool = True
    drawn: bool = False
    """It was not played, and counts as a draw."""

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(seat.player for seat in self.seats)


class Row(NamedTuple):
    line: int
    round: RoundKey
    round_name: str
    table: str
    slot: str
    meeting: Meeting
