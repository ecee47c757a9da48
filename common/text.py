"""Turning the bytes of a user's file into text, whichever program saved it."""

import codecs
import re
import unicodedata

from common.refusals import BadInput

# UTF-32 comes first because its little-endian mark starts with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "UTF-32"),
    (codecs.BOM_UTF32_BE, "UTF-32"),
    (codecs.BOM_UTF16_LE, "UTF-16"),
    (codecs.BOM_UTF16_BE, "UTF-16"),
    (codecs.BOM_UTF8, "UTF-8"),
)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]")
# Accented letters and typographic punctuation, whose UTF-8 bytes hardly ever meet in Windows-1252 text.
_SIGN_OF_UTF8 = re.compile(r"[\u00c0-\u017f\u2010-\u2027]")
_UNSEEN = re.compile(r"[\x00-\x08\x0e-\x1b\x7f\u200b\ufeff]")
_DOS_END_OF_FILE = "\x1a"
_QUOTED_CHARACTERS = 40


def decode_text(data: bytes) -> str:
    """Read UTF-8 or UTF-16, with or without a byte-order mark, or else Windows-1252."""
    text = _decode(data)
    if "\0" in text:
        raise _not_text()
    return text.lstrip("\ufeff").rstrip(_DOS_END_OF_FILE)


def tidy_name(cell: str) -> str:
    """Differences that nobody can see must not split one player in two."""
    return " ".join(_UNSEEN.sub("", unicodedata.normalize("NFC", cell)).split())


def quoted(text: str) -> str:
    """A user's text as a message shows it: short, and with nothing that a terminal would act on."""
    return repr(text if len(text) <= _QUOTED_CHARACTERS else text[:_QUOTED_CHARACTERS] + "...")


def described(cell: str) -> str:
    return quoted(cell) if cell else "blank"


def _decode(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            try:
                return data.decode(encoding)
            except UnicodeDecodeError as error:
                raise _damaged(data, error, encoding) from None
    if b"\0" in data:
        return _guessed(data, _utf16_by_zeros(data))
    try:
        return data.decode()
    except UnicodeDecodeError as error:
        text = _guessed(data, "cp1252")
        # In a file that is partly UTF-8, one name would silently become two spellings.
        if _SIGN_OF_UTF8.search(data.decode(errors="ignore")):
            raise _damaged(data, error, "UTF-8") from None
        return text


def _utf16_by_zeros(data: bytes) -> str:
    """Digits, separators and Latin letters all have a zero high byte, which gives the byte order away."""
    even, odd = data[0::2].count(0), data[1::2].count(0)
    # A stray zero in other text must not turn the whole file into Chinese characters.
    if max(even, odd) < len(data) / 10:
        raise _not_text()
    return "utf-16-be" if even > odd else "utf-16-le"


def _guessed(data: bytes, encoding: str) -> str:
    """Almost any bytes decode in these encodings, so the outcome must also look like text."""
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        raise _not_text() from None
    if _CONTROL.search(text):
        raise _not_text()
    return text


def _not_text() -> BadInput:
    return BadInput("not_text", "The file is not text in UTF-8, UTF-16 or Windows-1252. Save it again as UTF-8 text.")


def _damaged(data: bytes, error: UnicodeDecodeError, encoding: str) -> BadInput:
    line = len((data[: error.start].decode(encoding, errors="replace") + ".").splitlines())
    return BadInput(
        "bad_encoding", f"The file is {encoding} text, but line {line} is not. Save it again as UTF-8 text."
    )
