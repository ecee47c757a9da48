"""Telling a table from a typed list, and reading either."""

import re
from collections.abc import Iterable, Mapping

from collection.card_lists.entries import CardList, Entry
from collection.card_lists.names import NameIndex, Names
from collection.card_lists.pasted import is_comment, pasted_entries
from collection.card_lists.tabular import names_a_column, table_entries
from collection.card_lists.tally import tally
from common.cells import cell_text
from common.questions import Questions
from common.refusals import BadInput
from common.sheets import SheetRow
from common.text import decode_text
from common.workbooks import is_workbook, read_workbook

_LINE_END = re.compile(r"\r\n?|\n")
_CELL_END = re.compile(r"[,;\t|]")


def read_card_list(
    data: bytes, names: Names, *, answers: Mapping[str, str] = {}, owned: Mapping[str, int] = {}
) -> CardList:
    """The cards in a file or in pasted text. One bad line refuses it all.

    Where the list is ambiguous, the refusal has the code `question`. Call again with the reply under the
    question's id in `answers`, along with any earlier replies.

    A wager can take a holding past the most that a list may give, so a count up to what is `owned` is allowed too.
    """
    index, questions = NameIndex(names), Questions(answers)
    notes: list[str] = []
    entries: Iterable[Entry]
    try:
        entries = table_entries(data, questions, notes)
    except BadInput as refusal:
        if refusal.code not in ("missing_column", "bad_quotes"):
            raise
        lines = _lines(data, questions)
        if _has_headings(lines, refusal):
            raise
        entries = pasted_entries(lines, index, questions, notes)
    return tally(entries, index, questions, notes, owned)


def _lines(data: bytes, questions: Questions) -> list[tuple[int, str]]:
    if not is_workbook(data):
        numbered = enumerate(_LINE_END.split(decode_text(data)), start=1)
        return [(line, text) for line, raw in numbered if (text := raw.strip())]
    sheets = {sheet.name: lines for sheet in read_workbook(data) if (lines := _sheet_lines(list(sheet.rows)))}
    return sheets[questions.which_sheet(list(sheets)) if len(sheets) > 1 else next(iter(sheets))]


def _sheet_lines(rows: list[SheetRow]) -> list[tuple[int, str]]:
    left = min((min(cells) for _, cells in rows), default=0)
    return [(line, ("" if left in cells else ";") + ";".join(map(cell_text, cells.values()))) for line, cells in rows]


def _has_headings(lines: list[tuple[int, str]], refusal: BadInput) -> bool:
    """Whether it is a table with something wrong, which the table reader's message says best."""
    above = (text for line, text in lines[:50] if line <= refusal.errors[0]["line"] and not is_comment(text))
    return any(names_a_column(cell.strip(' "')) for text in above for cell in _CELL_END.split(text, 100))
