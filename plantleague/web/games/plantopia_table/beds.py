"""A garden's plants as they are laid out, at a live table and in a replay."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple, Protocol

from engine.plantopia import Edition
from engine.plantopia.cards import PLANTERS, TOP_LEVEL
from plantleague.web.games.plantopia_table.faces import Face, face_of


class Planted(Protocol):
    @property
    def number(self) -> int: ...
    @property
    def card(self) -> str: ...
    @property
    def level(self) -> int: ...
    @property
    def points(self) -> int: ...


class Bed(NamedTuple):
    face: Face
    close_up: str
    """The id of the element that shows its whole card."""
    level: int
    points: int
    grew: int
    """Levels, in what has just happened."""

    @property
    def pips(self) -> list[bool]:
        return [level < self.level for level in range(TOP_LEVEL)]


class Beds(NamedTuple):
    planters: list[Bed | None]
    fully_grown: list[Bed]


def beds_of(plants: Iterable[Planted], edition: Edition, grew: Mapping[int, int] | None = None) -> Beds:
    beds = [
        Bed(
            face=face_of(edition.species[plant.card].card),
            close_up=f"card-{list(edition.species).index(plant.card)}",
            level=plant.level,
            points=plant.points,
            grew=(grew or {}).get(plant.number, 0),
        )
        for plant in plants
    ]
    growing = [bed for bed in beds if bed.level < TOP_LEVEL]
    return Beds([*growing, *[None] * (PLANTERS - len(growing))], [bed for bed in beds if bed.level == TOP_LEVEL])


def close_ups(gardens: Iterable[Beds]) -> dict[str, Face]:
    """Each planted card once, by the id that its beds point to."""
    return {bed.close_up: bed.face for beds in gardens for bed in (*beds.planters, *beds.fully_grown) if bed}
