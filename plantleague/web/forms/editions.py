"""Loading an edition, and filling in or correcting its values."""

from typing import Any

from django import forms
from django.utils.text import slugify

from plantleague.web.forms.base import choice
from plantleague.web.forms.files import FileOrText, list_area


class ShortName(forms.CharField):
    def __init__(self, label: str) -> None:
        super().__init__(label=label, max_length=40, help_text="Letters a to z, digits and hyphens, like first-print.")

    def clean(self, value: Any) -> str:
        if slug := slugify(super().clean(value)):
            return str(slug)
        raise forms.ValidationError("Use some of the letters a to z, or digits.")


class NewEditionForm(FileOrText):
    name = ShortName("Short name")
    game = choice("Game", {}, radios=True)
    typed = list_area("Type or paste", "Plantalea: a table with a number column, and any values that you know.")
    field_order = ["name", "game"]
    blames = {"slug_taken": "name", "slug": "name"}


class ValuesForm(FileOrText):
    typed = list_area("Type or paste", "A header row, and then a card on each line. Leave out what you do not know.")


class CorrectionForm(ValuesForm):
    name = ShortName("Short name of the corrected edition")
    field_order = ["name"]
    blames = NewEditionForm.blames
