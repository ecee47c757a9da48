"""Showing Plantopia."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import msgspec

from engine.game import Terms
from engine.plantopia import Card, Edition, Frame, PlantopiaLog, frames
from engine.plantopia.cards import Weather
from engine.plantopia.views import GardenView
from plantleague.web.games import Step
from plantleague.web.games.plantopia_table.beds import Beds, beds_of, close_ups
from plantleague.web.games.plantopia_table.faces import Face, face_of

_HEADINGS = {
    "set_up": "Set-up",
    "score_sheet": "Final gardens",
    "step": "Round {}, planting",
    "weather": "Round {}, weather",
}
_PLANT_NUMBER = re.compile(r" #\d+")
"""A log tells plants apart by number, which no card shows."""


def quick_results(terms: Terms, names: Mapping[str, str]) -> dict[str, dict[str, Any]]:
    return {}


def card_label(edition: Edition, card: str) -> str:
    species = edition.find(card)
    return next((each.name for each in edition.cards if species and each.id == species.id), card)


def card_face(card: Card | Mapping[str, Any]) -> Face:
    return face_of(card if isinstance(card, Card) else msgspec.convert(card, Card))


def replay_steps(log: PlantopiaLog, edition: Edition, names: Mapping[str, str]) -> list[Step]:
    usernames = re.compile(rf"(?<!\w)({'|'.join(map(re.escape, sorted(names, key=len, reverse=True)))})(?!\w)")
    return [
        Step(
            _HEADINGS[frame.kind].format(frame.round),
            usernames.sub(lambda found: names[found[0]], _PLANT_NUMBER.sub("", frame.caption)),
            _Picture(frame, edition, names),
        )
        for frame in frames(log, edition)
    ]


class _Plot(NamedTuple):
    name: str
    garden: GardenView
    beds: Beds
    hand: list[Face]
    """Empty unless the log has open hands."""
    acting: bool


@dataclass
class _Picture:
    """A page draws one step of many, so each is laid out only if it is asked for."""

    frame: Frame
    edition: Edition
    names: Mapping[str, str]

    @property
    def weather(self) -> tuple[Weather, ...]:
        return self.frame.weather

    @cached_property
    def plots(self) -> list[_Plot]:
        return [
            _Plot(
                name=self.names[garden.player],
                garden=garden,
                beds=beds_of(garden.plants, self.edition),
                hand=[face_of(self.edition.species[card].card) for card in garden.cards or ()],
                acting=garden.player == self.frame.player,
            )
            for garden in self.frame.gardens
        ]

    @property
    def close_ups(self) -> dict[str, Face]:
        return close_ups(plot.beds for plot in self.plots)
