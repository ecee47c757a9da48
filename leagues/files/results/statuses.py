"""Words in a row that change whether, or how, its result counts."""

import re
from collections.abc import Mapping
from typing import Literal

from common.spreadsheets.questions import Questions
from common.text import quoted

Status = Literal["played", "void", "forfeit", "double_forfeit", "conceded", "awarded_bye", "unplayed_draw"]

_WORDS: Mapping[Status, str] = {
    "void": "void(ed)?|cancell?ed|annulled|deleted|no contest|not played|unplayed|postponed",
    "double_forfeit": "(double|both) (forfeit(ed)?|ff|no show|loss)",
    "forfeit": "forfeit(ed|s)?|ff|no ?show|walk ?over|w/o|default(ed)?",
    "conceded": "conceded?|concession",
    "awarded_bye": "awarded bye",
    "unplayed_draw": "unplayed draw",
    "played": "played|final|finished|complete(d)?|done|ok|confirmed|settled|valid|bye|time|w[io]n|los[st]|draw",
}
_EXACT = {status: re.compile(words) for status, words in _WORDS.items()}
_DOUBTFUL = re.compile(rf"\b({_WORDS['void']}|{_WORDS['forfeit']}|dq|disqualified|(do|does) not count)\b")
_NO = ("", "no", "n", "false", "0", "-")
_LONGEST_STATUS = 60
_IGNORE = "ignore"
_OPTIONS = {
    "played": "It was played, and counts",
    "forfeit": "The loser forfeited, so it is not rated",
    "void": "It does not count",
    _IGNORE: "It counts, and so does every row with other words that are not known",
}


def plain(cell: str) -> str:
    return " ".join(re.sub(r"[_\-()\[\].!]", " ", cell[:200].casefold()).split())


def status_named(cell: str) -> Status | None:
    words = plain(cell)
    return next((status for status, pattern in _EXACT.items() if pattern.fullmatch(words)), None)


def is_ticked(cell: str) -> bool:
    return cell.casefold() not in _NO


def status_of(cells: Mapping[str, str], questions: Questions) -> Status:
    """A status that is not known is asked about. Free text is, only if it has a word such as void in it."""
    if is_ticked(cells.get("void", "")):
        return "void"
    for field in ("status", "result", "score", "note", "comment"):
        if not (words := plain(cells.get(field, ""))):
            continue
        status = status_named(words)
        if status is None and (field == "status" or _DOUBTFUL.search(words)):
            status = _asked(cells[field], questions)
        if status not in (None, "played"):
            return status
    return "played"


def _asked(cell: str, questions: Questions) -> Status | None:
    question = f"status:{plain(cell)[:_LONGEST_STATUS]}"
    ignoring = any(id.startswith("status:") and answer == _IGNORE for id, answer in questions.answers.items())
    if ignoring and question not in questions.answers:
        return None
    return status_named(questions.ask(question, f"A row says {quoted(cell)}. What does that mean for it?", _OPTIONS))
