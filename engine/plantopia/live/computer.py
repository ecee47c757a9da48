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

_PLAIN_TO_SEE = frozenset({"target", "power_target", "family", "bonus"})
"""Even the easy computer thinks about these, since growth that is thrown away looks like a fault."""


def answer(view: Mapping[str, Any], prompt: Prompt, edition: Edition, *, level: Level, seed: str) -> list[str]:
    if level == "easy" and prompt.kind not in _PLAIN_TO_SEE:
        return by_habit(prompt, edition, Random(f"{seed} {prompt.id}"))
    return list(advise(msgspec.convert(view, PlantopiaView), prompt, edition).choices)
