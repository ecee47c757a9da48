"""Card lists with a header: a collector's own spreadsheet, or another service's export."""

from difflib import get_close_matches

from collection.card_lists.entries import Entry
from collection.card_lists.numbers import card_number
from collection.card_lists.pasted import is_comment
from common.headers import heading_key
from common.questions import Questions
from common.tables import Table, read_table
from common.text import quoted

# Exports carry several of each at once, so each is a field of its own, and the first that is there is read.
_NAME_FIELDS = ("simple_name", "name", "card_name", "product_name", "card")
_SET_FIELDS = ("set_name", "edition_name", "set", "edition", "set_code", "edition_code")

COLUMNS = {
    "number": ("No.", "Nr", "#", "Card Number", "Card No.", "Card #", "Collector Number", "Collector #"),
    "quantity": ("Qty", "Count", "Total Quantity", "Copies", "Owned", "Amount"),
    "for_trade": ("Tradelist Count", "Trade Quantity"),
    **dict.fromkeys(_NAME_FIELDS + _SET_FIELDS, ()),
}

_KEYS = {field: [heading_key(heading) for heading in (field, *others)] for field, others in COLUMNS.items()}
_ALL_KEYS = {key for keys in _KEYS.values() for key in keys}


def names_a_column(cell: str) -> bool:
    return heading_key(cell) in _ALL_KEYS


def table_entries(data: bytes, questions: Questions, notes: list[str]) -> list[Entry]:
    table = _read(data, questions)
    if "quantity" not in table.fields and (heading := _misspelt_quantity(table, questions)):
        table = _read(data, questions, heading)
    if "quantity" not in table.fields and table.other_headings:
        notes.append("There is no Quantity column, so each row is one copy.")
    name, set_ = (next((field for field in kind if field in table.fields), "") for kind in (_NAME_FIELDS, _SET_FIELDS))
    return [
        Entry(
            line,
            cells.get("number", ""),
            cells.get(name, ""),
            cells.get("quantity", "1"),
            cells.get("for_trade", ""),
            cells.get(set_, ""),
        )
        for line, cells in table.rows
    ]


def _read(data: bytes, questions: Questions, *quantity_headings: str) -> Table:
    columns = {**COLUMNS, "quantity": (*COLUMNS["quantity"], *quantity_headings)}
    any_of = ("number", "name", *_NAME_FIELDS)
    return read_table(data, columns, required=(), any_of=any_of, is_comment=_is_comment_cell, questions=questions)


def _is_comment_cell(cell: str) -> bool:
    return is_comment(cell) and card_number(cell) is None and not _resembles_quantity(cell)


def _misspelt_quantity(table: Table, questions: Questions) -> str | None:
    """Passing over a column that was meant as the quantity would silently give one of each card."""
    headings = [heading for heading in table.other_headings if _resembles_quantity(heading)]
    if not headings:
        return None
    options = {str(place): f"Column {quoted(heading)}" for place, heading in enumerate(headings)}
    options["none"] = "None: each row is one copy"
    answer = questions.ask("quantity_column", "No column is called Quantity. Which holds the quantity?", options)
    return None if answer == "none" else headings[int(answer)]


def _resembles_quantity(heading: str) -> bool:
    key = heading_key(heading)
    if "trade" in key or key.startswith("//"):
        return False
    named = key in ("have", "own", "total", "howmany", "stock") or key.startswith(("#of", "numberof", "no.of"))
    held = any(word in key for word in ("quantity", "qty", "copies", "owned"))
    return named or held or bool(get_close_matches(key, _KEYS["quantity"], cutoff=0.85))
