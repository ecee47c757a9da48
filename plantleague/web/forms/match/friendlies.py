"""The terms of a challenge, in a league or outside any."""

from collections.abc import Sequence
from typing import Any

from django import forms

from accounts.models import Player
from accounts.players import folded
from engine.games import GAMES, LIVE_GAMES
from leagues.models import League
from matches.models import DEFAULT_MOVE_SECONDS
from plantleague.web.forms.base import Data, Form, choice, text, tick
from plantleague.web.forms.league.people import OpponentsForm
from plantleague.web.forms.league.settings import BEST_OF
from plantleague.web.forms.match.move_times import NO_CLOCK, move_times
from plantleague.web.forms.modes import offer_modes


class _Clocked(Form):
    def offer_clocks(self, usual: int | None) -> None:
        times = move_times(usual)
        help_text = "If you play it live. With cards staked and no clock, a move has a day."
        field = forms.ChoiceField(label="Time for each move", choices=times, help_text=help_text, required=False)
        self.fields["move_seconds"], self.initial["move_seconds"] = field, str(usual or NO_CLOCK)

    def clock(self) -> Data:
        """Empty where the form does not say."""
        chosen = self.cleaned_data.get("move_seconds")
        return {"move_seconds": None if chosen == NO_CLOCK else int(chosen)} if chosen else {}


class ChallengeForm(_Clocked, OpponentsForm):
    def __init__(self, *args: Any, league: League, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if league.game in LIVE_GAMES:
            self.offer_clocks(league.move_seconds)


class FriendlyForm(_Clocked):
    players = text(
        "Against",
        1000,
        help_text="A username, or the name of someone in your leagues. Put commas between several.",
        autocapitalize="none",
        list="fellows",
    )
    edition = choice("Game and cards", {}, radios=True)
    best_of = forms.TypedChoiceField(label="Length", choices=BEST_OF, coerce=int, help_text="For Plantalea.")
    cycle = tick("Plants rest", "For Plantalea. Your friendlies have a cycle of their own.")
    mode = choice("Rules", {})

    def __init__(self, *args: Any, editions: dict[str, str], fellows: Sequence[Player], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fellows = fellows
        self.fields["edition"].choices = editions  # type: ignore[attr-defined]
        offer_modes(self.fields["mode"], list(GAMES.values()))
        self.fields["mode"].required, self.initial["mode"] = False, "standard"
        self.offer_clocks(DEFAULT_MOVE_SECONDS)

    def clean_players(self) -> list[str]:
        typed = (" ".join(each.split()) for each in self.cleaned_data["players"].split(","))
        return [self._username(each) for each in typed if each]

    def _username(self, typed: str) -> str:
        """A username comes first, so that nobody can take another's challenges by taking their name."""
        key = folded(typed)
        called = [each.username for each in self.fellows if folded(" ".join(each.name.split())) == key]
        if not called or Player.objects.filter(folded_username=key).exists():
            return typed
        if len(called) > 1:
            raise forms.ValidationError(f"More than one player is called {typed}. Type {' or '.join(called)}.")
        return called[0]
