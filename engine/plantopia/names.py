"""Matching what someone typed to the id of a card or a character."""

import re
import unicodedata
from collections.abc import Mapping
from difflib import get_close_matches

_APOSTROPHES = re.compile("['`\u00b4\u2018\u2019\u02bc]")
_WORD = re.compile(r"[^\W_]+")


def as_id(typed: str) -> str:
    """The text in the form of an id: "Call-A-Lily" and " call a LILY" both give `call-a-lily`."""
    plain = unicodedata.normalize("NFKC", _APOSTROPHES.sub("", typed)).casefold()
    return "-".join(_WORD.findall(plain))


def spelling(typed: str) -> str:
    """What two ways of typing one name have in common. "Gumtree" is "Gum Tree"."""
    return as_id(typed).replace("-", "")


def suggestion(typed: str, names_by_spelling: Mapping[str, str]) -> str:
    """A question to end a message with, or nothing if no name is close."""
    close = get_close_matches(spelling(typed), names_by_spelling, n=1, cutoff=0.7)
    return f" Did you mean {names_by_spelling[close[0]]}?" if close else ""
