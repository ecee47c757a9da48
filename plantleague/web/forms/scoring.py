"""The fields for points and tie-breaks, which leagues and events share."""

from typing import Any

from engine.tournament.scoring import PRESETS, Scoring
from engine.tournament.tiebreaks import TIEBREAKS
from plantleague.web.forms.base import Data, Form, choice, number, tick

_TIEBREAK_FIELDS = ("tiebreak_1", "tiebreak_2", "tiebreak_3", "tiebreak_4")
_TIEBREAKS = {"": "None", **{name: each.title for name, each in TIEBREAKS.items()}}
_PRESETS = {"": "As set below", **{name: name.replace("_", " ").capitalize() for name in PRESETS}}


class ScoringFields(Form):
    preset = choice("Scoring", _PRESETS, help_text="A preset replaces the points and tie-breaks below.")
    win = number("Points for a win", 1, 10_000)
    draw = number("Points for a draw", -10_000, 10_000)
    loss = number("Points for a loss", -10_000, 10_000)
    bye = number("Points for a bye", -10_000, 10_000, help_text="Empty is the same as a win.")
    by_place = tick("Score by place", "Spreads the places at a table evenly from a win to a loss.")
    tiebreak_1 = choice("First tie-break", _TIEBREAKS)
    tiebreak_2 = choice("Second tie-break", _TIEBREAKS)
    tiebreak_3 = choice("Third tie-break", _TIEBREAKS)
    tiebreak_4 = choice("Fourth tie-break", _TIEBREAKS)


SCORING_FIELDS = tuple(ScoringFields.base_fields)


def scoring_initial(scoring: Scoring) -> Data:
    plain = {name: getattr(scoring, name) for name in ("win", "draw", "loss", "bye", "by_place")}
    return plain | dict(zip(_TIEBREAK_FIELDS, scoring.tiebreaks, strict=False))


def scoring_changes(form: Form) -> dict[str, Any]:
    """For `ScoringChanges`: only what was changed, so that what the form does not show stays."""
    data = form.cleaned_data
    if data["preset"]:
        return {"preset": data["preset"]}
    changes: Data = {name: data[name] for name in ("bye", "by_place") if name in form.changed_data}
    changes |= {n: data[n] for n in ("win", "draw", "loss") if n in form.changed_data and data[n] is not None}
    if set(_TIEBREAK_FIELDS) & set(form.changed_data):
        changes["tiebreaks"] = list(dict.fromkeys(filter(None, map(data.get, _TIEBREAK_FIELDS))))
    return changes
