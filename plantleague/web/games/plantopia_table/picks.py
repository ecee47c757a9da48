"""The shape of every question: some things to pick from, of which so many are picked and then confirmed."""

from collections.abc import Callable
from typing import NamedTuple

import msgspec

from engine.plantopia.cards import Weather
from plantleague.web.games.plantopia_table.faces import Face


class Line(NamedTuple):
    text: str
    good: bool = False


class Pick(NamedTuple):
    choices: tuple[str, ...]
    """What it adds to the answer. Turning something down adds nothing."""
    confirm: str
    """What the button that sends the answer then says."""
    label: str = ""
    lines: tuple[Line, ...] = ()
    art: Face | None = None
    symbols: tuple[Weather, ...] = ()
    face: Face | None = None
    """It is drawn as this whole card, in place of the above."""
    why_not: str = ""
    """It cannot be picked."""
    leads_on: bool = False
    """Another question is sure to follow before anything is final, so it needs no confirming."""
    picked: bool = False
    """To begin with."""
    suggested: bool = False

    @property
    def as_json(self) -> str:
        return msgspec.json.encode(self.choices).decode()


class Question(NamedTuple):
    heading: str
    why: str
    rows: tuple[Pick, ...] = ()
    cards: tuple[Pick, ...] = ()
    cards_heading: str = ""
    wanted: int = 1
    discarding: bool = False
    """The answer is the cards that are not picked."""
    shows_hand: bool = False
    """Its cards are the whole hand."""
    one_tap: bool = False
    """A pick is the final answer, with no confirming."""

    def with_each(self, changed: Callable[[Pick], Pick]) -> "Question":
        return self._replace(rows=tuple(map(changed, self.rows)), cards=tuple(map(changed, self.cards)))


def plain(*texts: str) -> tuple[Line, ...]:
    return tuple(Line(text) for text in texts if text)
