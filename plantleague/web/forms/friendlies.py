"""The terms of a match outside any league."""

from typing import Any

from django import forms

from plantleague.web.forms.base import Form, choice, text, tick
from plantleague.web.forms.leagues import BEST_OF


class FriendlyForm(Form):
    players = text("Against", 1000, help_text="A username, or several with commas between.", autocapitalize="none")
    edition = choice("Game and cards", {}, radios=True)
    best_of = forms.TypedChoiceField(label="Length", choices=BEST_OF, coerce=int, help_text="For Plantalea.")
    cycle = tick("Plants rest", "For Plantalea. Your friendlies have a cycle of their own.")

    def __init__(self, *args: Any, editions: dict[str, str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["edition"].choices = editions  # type: ignore[attr-defined]

    def clean_players(self) -> list[str]:
        return str(self.cleaned_data["players"]).replace(",", " ").split()
