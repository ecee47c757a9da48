"""Proposing a time to play, and the notes that go with it."""

from typing import Any

from django import forms

from common.refusals import Refusal
from leagues.arranging.state import MOST_NOTE_CHARACTERS
from plantleague.web.forms.base import Data, Form, choice, text
from plantleague.web.wording.arranging import ArrangingWords

_TIMES = {"time_1": "A time that suits you", "time_2": "Or (optional)", "time_3": "Or else (optional)"}


def _note(label: str, *, required: bool) -> forms.CharField:
    help_text = "Only this match's players and the league's staff see it."
    return text(label, MOST_NOTE_CHARACTERS, required=required, help_text=help_text, autocomplete="off")


class ProposalForm(Form):
    time_zone = forms.CharField(max_length=60, widget=forms.HiddenInput)
    """The one that the page named, whatever its reader has chosen since."""
    blames = {"one_time_only": "time_1"}

    def __init__(self, *args: Any, words: ArrangingWords, **kwargs: Any) -> None:
        detail = words.detail
        place = detail.proposal.place if detail.proposal else detail.place
        super().__init__(*args, initial={"time_zone": words.zone.key, "place": place}, **kwargs)
        latest = f"{detail.due_at.astimezone(words.zone):%Y-%m-%dT%H:%M}"
        for name, label in ({"time_1": "The time that you have agreed"} if words.is_alone else _TIMES).items():
            self.fields[name] = text(label, 40, required=False, type="datetime-local", max=latest)
        if detail.venues:
            self.fields["place"] = choice("Where", {"": "Online"} | {venue: venue for venue in detail.venues})
        self.fields["note"] = _note("Note (optional)", required=False)

    def clean(self) -> Data:
        if not self._filled:
            self.add_error("time_1", "Give a day and a time.")
        return self.cleaned_data

    def proposal(self) -> Data:
        data = self.cleaned_data
        rest = {name: data.get(name, "") for name in ("place", "note", "time_zone")}
        return {"times": [data[name] for name in self._filled], **rest}

    def refuse(self, refusal: Refusal) -> None:
        """A refusal counts only the times that were filled in."""
        for error in refusal.errors:
            for index, name in enumerate(self._filled):
                if error["path"] == f"/times/{index}":
                    error["path"] = f"/{name}"
        super().refuse(refusal)

    @property
    def _filled(self) -> list[str]:
        return [name for name in _TIMES if self.cleaned_data.get(name)]


class NoteForm(Form):
    note = _note("Write a note", required=True)


class CancellingForm(Form):
    meets_at = forms.CharField(max_length=40, required=False, empty_value=None, widget=forms.HiddenInput)
    note = _note("Say why (optional)", required=False)
    blames = {"meets_at": "note"}
