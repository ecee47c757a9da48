"""The terms of a game against the computer. Every field has a default, so that a bare button can start one."""

from collections.abc import Sequence
from typing import Any

from django import forms

from collection.models import Edition
from engine.game import AnyGame
from engine.games import GAMES
from engine.wording import counted
from plantleague.web.forms.base import Data, Form, choice, tick
from plantleague.web.forms.league.settings import BEST_OF
from plantleague.web.forms.modes import offer_modes, only_for

LEVELS = {"easy": "Easy, for learning the game", "strong": "Strong, for a real test"}


class PracticeForm(Form):
    edition = choice("Game and cards", {}, radios=True)
    level = choice("The computer", LEVELS, radios=True)
    players = forms.TypedChoiceField(label="Players", coerce=int)
    best_of = forms.TypedChoiceField(label="Length", choices=BEST_OF, coerce=int)
    mode = choice("Rules", {})
    own_cards = tick("Use my own collection", "Otherwise you have one of each card. Nothing rests afterwards.")
    blames = {"too_few_plants": "own_cards", "edition_incomplete": "edition"}

    def __init__(self, *args: Any, editions: Sequence[Edition], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._games = {edition.slug: edition.game for edition in editions}
        self.fields["edition"].choices = edition_titles(editions)  # type: ignore[attr-defined]
        games = [game for game in GAMES.values() if game.name in self._games.values()]
        seats = sorted({count for game in games for count in game.seats})
        self.fields["players"].choices = {n: f"Me and {counted(n - 1, 'computer')}" for n in seats}  # type: ignore[attr-defined]
        self.fields["players"].help_text = " ".join(map(_seats_told, games))
        self.fields["best_of"].help_text = only_for(game for game in games if len(game.series_lengths) > 1)
        owned_in = only_for(game for game in games if game.collectible)
        self.fields["own_cards"].help_text = f"{owned_in} {self.fields['own_cards'].help_text}"
        offer_modes(self.fields["mode"], games)
        self.initial = {"level": "easy", "players": 2, "best_of": 1, "mode": "standard", "edition": editions[0].slug}
        for field in self.fields.values():
            field.required = False

    def terms(self) -> Data:
        chosen = dict(self.initial) | {name: value for name, value in self.cleaned_data.items() if value}
        return {**chosen, "game": self._games[chosen["edition"]]}


def edition_titles(editions: Sequence[Edition]) -> dict[str, str]:
    return {each.slug: f"{GAMES[each.game].title}: {each.data['title']}" for each in editions}


def _seats_told(game: AnyGame) -> str:
    least, most = min(game.seats), max(game.seats)
    return f"{game.title} is for {least if least == most else f'{least} to {most}'} players."
