"""What goes into a Swiss pairing, and what comes out."""

from collections.abc import Sequence
from typing import NamedTuple


class Entrant(NamedTuple):
    name: str
    points: int
    opponents: Sequence[str] = ()
    """One entry for each meeting in this event. It may name players who have left."""
    byes: int = 0


class Cost(NamedTuple):
    """Lower is better, and an earlier figure outweighs all the later ones."""

    rematches: int
    repeated_byes: int
    squares: int
    """The sum of squared point differences, with the bye as a player on the lowest score."""


class Pairing(NamedTuple):
    tables: list[tuple[str, str]]
    """The top table first, and the higher score first in each."""
    bye: str | None
    cost: Cost
