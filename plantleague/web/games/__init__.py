"""How each game is shown. A game has a module here, a template folder and a script folder, all under its name."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any, NamedTuple, Protocol, cast

from django.forms import Field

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


class CardPresenter(Protocol):
    """What a collectible game's module has besides. A card is the engine's own, or as its edition stores it."""

    def card_art(self, card: Any) -> str:
        """The id of its sprite."""

    def card_scores(self, card: Any) -> list[tuple[str, int | None]]: ...

    def value_fields(self, card: Mapping[str, Any]) -> dict[str, Field]:
        """The fields for typing in its printed values, by the edition's columns."""


class FacePresenter(Protocol):
    """What a game's module has besides, if its `face.html` needs more than a card's own fields."""

    def card_face(self, card: Any) -> Any: ...


def face_presenter_of(game: str) -> FacePresenter:
    return cast(FacePresenter, presenter_of(game))


def card_presenter_of(game: str) -> CardPresenter:
    return cast(CardPresenter, presenter_of(game))


def presenter_of(game: str) -> Presenter:
    return cast(Presenter, import_module(f"{__name__}.{game}"))
