"""The fields for house rules, which leagues and events share."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from django import forms

from collection.card_lists import card_number, cards_matching
from collection.models import Edition
from engine.ban_lists import by_kind, kind_told, kinds_in, numbers_told
from engine.games import GAMES
from engine.house_rules import MAX_RULES_CHARACTERS
from engine.wording import listed, quote
from leagues.models import Event, League
from plantleague.read_models.queries import card_names
from plantleague.web.forms.base import Data, Form, text
from plantleague.web.forms.modes import modes_of, offer_modes

HOUSE_RULE_FIELDS = ("mode", "banned_kinds", "banned", "house_rules")

_MOST_TYPED = 5000
_RANGE = re.compile(r"#?([0-9]{1,3})-#?([0-9]{1,3})")
_DASH = re.compile(r"(?<=[0-9]) ?[-\u2013] ?(?=[#0-9])")

Names = Mapping[str, str | None]


class _Lines(forms.CharField):
    def to_python(self, value: Any) -> str:
        # A browser sends each line break as two characters, which its own count of the length does not.
        return "\n".join((super().to_python(value) or "").splitlines())


class HouseRuleFields(Form):
    """Its subclass has a `mode` of its own, and calls `show_house_rules`."""

    banned_kinds = forms.MultipleChoiceField(
        label="Banned kinds of card", widget=forms.CheckboxSelectMultiple, required=False
    )
    banned = text(
        "Other banned cards", _MOST_TYPED, required=False, help_text="Numbers or names, such as 12, 20-24, Monstera."
    )
    house_rules = _Lines(
        label="House rules in words",
        max_length=MAX_RULES_CHARACTERS,
        required=False,
        widget=forms.Textarea({"rows": 3}),
        help_text="Whoever can see the pairings can read them. Replay does not check them.",
    )

    def show_house_rules(self, holder: League | Event, edition: Edition) -> None:
        self._edition = edition
        self._kinds: Mapping[str, str] = edition.card_set.kinds if edition.card_set else {}
        self.initial["house_rules"] = holder.house_rules
        if modes_of(game := GAMES[edition.game]):
            offer_modes(self.fields["mode"], [game])
            self.initial["mode"] = holder.mode
        else:
            del self.fields["mode"]
        if not self._kinds:
            for name in ("banned_kinds", "banned"):
                del self.fields[name]
            return
        options = {kind: f"No {kind_told(kind)}" for kind in kinds_in(self._kinds)}
        self.fields["banned_kinds"].choices = options  # type: ignore[attr-defined]
        kinds, singles = by_kind(holder.banned, self._kinds)
        self.initial.update(banned_kinds=kinds, banned=numbers_told(singles))

    def clean_banned(self) -> list[str]:
        parts = list(dict.fromkeys(filter(None, map(str.strip, re.split("[,;]", self.cleaned_data["banned"])))))
        names = card_names(self._edition) if parts else {}
        return sorted({number for part in parts for number in _cards_in(part, names)})

    def clean(self) -> Data:
        """A page that was drawn before it had these fields leaves them as they are."""
        if "house_rules" not in self.data:
            unsent = [name for name in HOUSE_RULE_FIELDS if name not in self.data]
            return {name: value for name, value in self.cleaned_data.items() if name not in unsent}
        return self.cleaned_data

    def bans_chosen(self) -> Data:
        """As a handler takes them: each kind is its numbers."""
        data = self.cleaned_data
        if "banned" not in data and "banned_kinds" not in data:
            return {}
        of_kinds = [number for number, kind in self._kinds.items() if kind in data.get("banned_kinds", ())]
        return {"banned": sorted({*of_kinds, *data.get("banned", ())})}


def _cards_in(part: str, names: Names) -> Iterator[str]:
    """What stands between two commas: numbers and ranges, or one card's name."""
    words = _DASH.sub("-", part).split()
    if not all(_RANGE.fullmatch(word) or card_number(word) for word in words):
        yield _card_named(part, names)
        return
    for word in words:
        span = _RANGE.fullmatch(word)
        ends = [card_number(end) or end for end in (span.groups() if span else [word])]
        if unknown := [end for end in ends if end not in names]:
            raise forms.ValidationError(f"There is no card {unknown[0]}: they run from {min(names)} to {max(names)}.")
        first, last = min(ends), max(ends)
        yield from (number for number in names if first <= number <= last)


def _card_named(name: str, names: Names) -> str:
    found = cards_matching(name, names)
    found = [number for number in found if (names[number] or "").casefold() == name.casefold()] or found
    if not found:
        raise forms.ValidationError(f"No card is called {quote(name)}. Give its number, and commas between cards.")
    if len(found) > 1:
        some = [f"{names[number]} ({number})" for number in found[:3]] + ["others"] * (len(found) > 3)
        raise forms.ValidationError(f"{quote(name)} could be {listed(some, 'or')}. Give its number.")
    return found[0]
