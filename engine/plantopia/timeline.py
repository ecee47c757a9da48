"""A game as a series of pictures of the table, for stepping through."""

from typing import Literal

import msgspec

from engine.faults import Invalid, pointer
from engine.plantopia.captions import concession_caption, set_up_caption, step_caption, weather_caption
from engine.plantopia.cards import Weather
from engine.plantopia.edition import Edition
from engine.plantopia.log import PlantopiaLog, Step, WeatherPhase, depth_of
from engine.plantopia.play import Result, play
from engine.plantopia.table import Tabletop
from engine.plantopia.views import GardenView, view_of


class Frame(msgspec.Struct, frozen=True, kw_only=True):
    """The table just after one part of the game."""

    kind: Literal["set_up", "step", "weather", "score_sheet"]
    caption: str
    path: str
    """A JSON Pointer to that part of the log."""
    round: int = 0
    """From 1. It is 0 for set-up and for a score sheet."""
    player: str | None = None
    """Who took the step."""
    weather: tuple[Weather, ...] = ()
    """In a Weather phase, the five shared cards: the deck's, then the players' in order."""
    gardens: tuple[GardenView, ...]
    """In `players` order."""


class _Camera:
    def __init__(self, log: PlantopiaLog) -> None:
        self.frames: list[Frame] = []
        self._score_sheet = depth_of(log) == "score_sheet"
        self._gardens: dict[str, GardenView] = {}

    def laid_out(self, table: Tabletop) -> None:
        self._look(table)
        gardens = tuple(self._gardens.values())
        if self._score_sheet:
            frame = Frame(kind="score_sheet", caption="The final gardens.", path="/gardens", gardens=gardens)
        else:
            frame = Frame(kind="set_up", caption=set_up_caption(self._gardens), path="", gardens=gardens)
        self.frames.append(frame)

    def drew(self, table: Tabletop) -> None:
        self._look(table)

    def stepped(self, table: Tabletop, step: Step, index: int, slot: int) -> None:
        before = self._look(table)
        frame = Frame(
            kind="step",
            caption=step_caption(step, before, self._gardens),
            path=pointer("rounds", index, "planting", slot),
            round=index + 1,
            player=step.player,
            gardens=tuple(self._gardens.values()),
        )
        self.frames.append(frame)

    def weathered(self, table: Tabletop, phase: WeatherPhase, index: int) -> None:
        before = self._look(table)
        frame = Frame(
            kind="weather",
            caption=weather_caption(phase, before, self._gardens),
            path=pointer("rounds", index, "weather"),
            round=index + 1,
            weather=(*phase.deck, *(phase.played[player] for player in table.seats)),
            gardens=tuple(self._gardens.values()),
        )
        self.frames.append(frame)

    def _look(self, table: Tabletop) -> dict[str, GardenView]:
        """Take in the table as it is now, and return how it was."""
        before = self._gardens
        self._gardens = {player: view_of(seat, table.piles) for player, seat in table.seats.items()}
        return before


def frames(log: PlantopiaLog, edition: Edition) -> list[Frame]:
    """One after set-up, each step and each Weather phase, as far as the log is legal. A score sheet has one."""
    pictures, ending = film(log, edition)
    if log.conceded and not isinstance(ending, Invalid):
        # A log does not say when anyone conceded, so it is told at the end.
        caption = f"{pictures[-1].caption} {concession_caption(log.conceded)}"
        pictures[-1] = msgspec.structs.replace(pictures[-1], caption=caption)
    return pictures


def film(log: PlantopiaLog, edition: Edition) -> tuple[list[Frame], Result | Invalid]:
    """The frames, and how the replay ended."""
    camera = _Camera(log)
    try:
        return camera.frames, play(log, edition, camera)
    except Invalid as invalid:
        return camera.frames, invalid
