"""Choosing a mode, from those that a game's rules accept."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from engine.faults import Invalid
from engine.game import AnyGame, Terms
from engine.house_rules import EASY, NO_POWERS
from engine.wording import listed


class _Mode(NamedTuple):
    title: str
    meaning: str


_MODES = {
    EASY: _Mode("The easy game", "The easy game is one round of standard Plants, with no Actions or wagers."),
    NO_POWERS: _Mode("No powers", "With no powers, nobody picks a character, which suits a first game."),
}


def modes_of(game: AnyGame) -> list[str]:
    """Besides the standard one."""
    return [mode for mode in _MODES if _accepts(game, mode)]


def offer_modes(field: Any, games: Sequence[AnyGame]) -> None:
    """Adds to a choice field's options. Among several games, each mode says which it is for."""
    options, meanings = {**dict(field.choices), "standard": "Standard"}, []
    for mode, (title, meaning) in _MODES.items():
        if having := [game.title for game in games if _accepts(game, mode)]:
            options[mode] = title if len(having) == len(games) else f"{title}, in {listed(having, 'or')}"
            meanings.append(meaning)
    field.choices, field.help_text = options, " ".join(meanings)


def only_for(games: Iterable[AnyGame]) -> str:
    titles = [game.title for game in games]
    return f"For {listed(titles)}." if titles else ""


def _accepts(game: AnyGame, mode: str) -> bool:
    players = tuple(f"player{seat}" for seat in range(game.seats.start))
    try:
        game.check_terms(Terms(players=players, edition=game.default_edition, mode=mode))
    except Invalid:
        return False
    return True
