"""Entering cards, and trading them."""

import base64
import binascii
import zlib
from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.text import slugify

from collection.card_lists import MAX_QUANTITY, read_card_list
from common.refusals import BadInput
from common.tables import MAX_BYTES
from plantleague.api.inputs import file_bytes
from plantleague.web.forms.base import Form, choice, number, reason, text

_KEPT_CHARACTERS = 4_000_000


def list_area(label: str, help_text: str, rows: int = 5) -> forms.CharField:
    widget = forms.Textarea({"rows": rows, "autocapitalize": "none", "spellcheck": "false"})
    return forms.CharField(label=label, help_text=help_text, required=False, widget=widget)


class FileOrText(Form):
    """A browser empties a file's field after a preview, so the form carries the file along itself."""

    typed = list_area("Type or paste", "")
    file = forms.FileField(label="Or choose a file", required=False, help_text="CSV, xlsx, ods or text.")
    kept = forms.CharField(required=False, widget=forms.HiddenInput)

    def content(self) -> bytes:
        typed, upload = self.cleaned_data["typed"], self.cleaned_data["file"]
        if typed and upload:
            raise BadInput.at("/typed", "malformed", "Give a file or typed text, not both.")
        self.blames = {**self.blames, "file": "typed" if typed else "file"}  # type: ignore[misc]
        data = typed.encode() if typed else file_bytes(upload) if upload else self._kept()
        if not data:
            raise BadInput.at("/typed", "malformed", "Type a list, or choose a file.")
        packed = "" if typed else base64.b64encode(zlib.compress(data)).decode()
        self.data = self.data.copy()  # type: ignore[attr-defined]
        self.data["kept"] = packed if len(packed) < _KEPT_CHARACTERS else ""
        return data

    def _kept(self) -> bytes:
        try:
            return zlib.decompressobj().decompress(base64.b64decode(self.cleaned_data["kept"]), MAX_BYTES + 1)
        except (binascii.Error, ValueError, zlib.error):
            return b""


class ImportForm(FileOrText):
    typed = list_area("Type or paste", "A card on each line: 012, 012 x2, 2 Monstera, or a run such as 001-060.")
    mode = choice("These are", {"add": "More cards, to add to mine", "set": "My totals of these cards"}, radios=True)
    answers = forms.CharField(required=False, max_length=2000, widget=forms.HiddenInput)


class ListingForm(Form):
    wanted = number("Copies that I want", 0, MAX_QUANTITY, required=True)
    for_trade = number("Copies that I would trade", 0, MAX_QUANTITY, required=True)


class WithPartner(Form):
    to = choice("Player", {})

    def __init__(self, *args: Any, partners: Mapping[str, str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        ordered = sorted(partners.items(), key=lambda each: each[1].casefold())
        self.fields["to"].choices = [("", "Choose a player"), *ordered]  # type: ignore[attr-defined]


class GiftForm(WithPartner):
    copies = number("Copies", 1, MAX_QUANTITY, required=True)
    blames = {"card_not_owned": "copies", "card_staked": "copies"}


class OfferForm(WithPartner):
    gives = list_area("You give", "A card on each line, such as 012 or 012 x2.", rows=3)
    takes = list_area("You get", "", rows=3)
    message = text("Message", 2000, required=False)
    blames = {"card_not_owned": "gives", "card_staked": "gives"}

    def cards(self, side: str, names: Mapping[str, str | None]) -> dict[str, int]:
        try:
            listed = (
                read_card_list(self.cleaned_data[side].encode(), names).quantities if self.cleaned_data[side] else {}
            )
        except BadInput as refusal:
            if refusal.code == "question":
                raise BadInput.at(f"/{side}", "unclear", "That could mean two things. Write it like 012 x2.") from None
            errors = [{**error, "path": f"/{side}"} for error in refusal.errors or [{"message": refusal.message}]]
            raise BadInput(refusal.code, refusal.message, errors=[{"code": "", **each} for each in errors]) from None
        return {card: copies for card, copies in listed.items() if copies}


class ClaimForm(Form):
    message = text("How can an administrator see it?", 2000)


class SettleForm(Form):
    uphold = choice("Ruling", {"yes": "Uphold it: the card moves to the claimant", "no": "Turn it down"}, radios=True)
    reason = reason("The claimant sees it, and so does a holder who loses the card.")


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
