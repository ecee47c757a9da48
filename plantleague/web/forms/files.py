"""A list that is typed, pasted or chosen as a file."""

import base64
import binascii
import zlib

from django import forms

from common.refusals import BadInput
from common.tables import MAX_BYTES
from plantleague.api.inputs import file_bytes
from plantleague.web.forms.base import Form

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
