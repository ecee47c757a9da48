"""One card's values."""

from collections.abc import Mapping
from typing import Any

from django import forms

from common.csv_output import Cell
from engine.plantalea.edition import CATEGORIES, HIGHEST_SCORE, LOWEST_SCORE, PLANT_KINDS
from plantleague.web.forms.base import Form, number, text


class CardValuesForm(Form):
    name = text("Name", 100, required=False, autocomplete="off")

    def __init__(self, *args: Any, card: Mapping[str, Any], **kwargs: Any) -> None:
        super().__init__(*args, initial=dict(card), **kwargs)
        if card["kind"] in PLANT_KINDS:
            for category in CATEGORIES:
                self.fields[category] = number(category.capitalize(), LOWEST_SCORE, HIGHEST_SCORE, required=True)
            return
        self.fields["effect"] = number("Effect", -99, 99, required=True, help_text="Negative for a Pest.")
        covers = {category: category.capitalize() for category in CATEGORIES if category != "rarity"}
        self.fields["covers"] = forms.MultipleChoiceField(
            label="Covers", choices=covers, widget=forms.CheckboxSelectMultiple
        )

    def cells(self) -> dict[str, Cell]:
        return {
            name: " ".join(value) if isinstance(value, list) else value for name, value in self.cleaned_data.items()
        }
