"""The computer as a player. It is given a view and a prompt, and so knows no more than anyone in its seat."""

from collections.abc import Mapping
from random import Random
from typing import Any

import msgspec

from engine.live import Level, Prompt
from engine.plantopia.edition import Edition
from engine.plantopia.live.advice import advise
from engine.plantopia.live.habits import by_habit
from engine.plantopia.live.view_types import PlantopiaView

_EASY_ATTENTION = {"target": 1, "power_target": 1, "family": 1, "bonus": 1, "weather": 0.5}
"""How often even the easy computer thinks, since growth that is plainly thrown away looks like a fault."""


def answer(view: Mapping[str, Any], prompt: Prompt, edition: Edition, *, level: Level, seed: str) -> list[str]:
    rng = Random(f"{seed} {prompt.id}")
    if level == "easy" and rng.random() >= _EASY_ATTENTION.get(prompt.kind, 0):
        return by_habit(prompt, edition, rng)
    return list(advise(msgspec.convert(view, PlantopiaView), prompt, edition).choices)
