"""How each game is shown. A game has a module here, a template folder and a script folder, all under its name."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any, NamedTuple, Protocol, cast

from engine.game import Terms


class Step(NamedTuple):
    """One picture of a replay. `shown` is what the game's `step.html` draws."""

    heading: str
    caption: str
    shown: Any


class Presenter(Protocol):
    def quick_results(self, terms: Terms, names: Mapping[str, str]) -> dict[str, dict[str, Any]]:
        """Every way that a match can end, in words, with its slip. Empty where there are too many to list."""

    def replay_steps(self, log: Any, edition: Any, names: Mapping[str, str]) -> list[Step]: ...

    def card_label(self, edition: Any, card: str) -> str: ...


def presenter_of(game: str) -> Presenter:
    return cast(Presenter, import_module(f"{__name__}.{game}"))
