"""Reading the list of cards that a collector owns."""

import re
from collections.abc import Container, Sequence
from difflib import get_close_matches

from common.cells import cell_text
from common.headers import heading_key
from common.refusals import BadInput
from common.tables import BadLines, Table, read_table, whole_number
from common.text import described, quoted

MAX_QUANTITY = 9999

COLUMNS = {
    "number": ("No.", "Nr", "#", "Card Number", "Card No.", "Card #", "Collector Number", "Collector #"),
    "quantity": ("Qty", "Count", "Total Quantity", "Copies", "Owned", "Amount"),
}

# The apostrophe is how people stop a spreadsheet from dropping zeros; "/089" is the size of the set.
_CARD_NUMBER = re.compile(r"'?(?:#\s*)?([^\s/]+)(?:\s*/\s*\d{1,3})?")
_QUANTITY_KEYS = [heading_key(heading) for heading in ("quantity", *COLUMNS["quantity"])]


def card_number(text: str) -> str | None:
    """The three-digit form of `12`, `012`, `#12`, `012/089` or `12.0`; None for anything else."""
    match = _CARD_NUMBER.fullmatch(cell_text(text.strip()))
    number = whole_number(match[1]) if match else None
    return None if number is None or number > 999 else f"{number:03}"


def read_card_list(data: bytes, numbers: Container[str]) -> dict[str, int]:
    """The quantity of each card in a file, given the `numbers` that exist. One bad line refuses it all."""
    table = read_table(data, COLUMNS, required=["number"], headerless=_fields_of_bare_row)
    if "quantity" not in table.fields:
        _refuse_misspelt_quantity(table)
    quantities: dict[str, int] = {}
    problems = BadLines()
    for line, cells in table.rows:
        number = card_number(cells["number"])
        quantity = whole_number(cells.get("quantity", "1"))
        if number is None:
            message = f"A card number looks like 012 or 12, but this is {described(cells['number'])}."
            problems.add(line, "bad_number", message)
        elif number not in numbers:
            problems.add(line, "unknown_card", f"There is no card {number} in this set.")
        if quantity is None:
            message = f"A quantity is a whole number, 0 or more, but this is {described(cells['quantity'])}."
            problems.add(line, "bad_quantity", message)
        elif number is not None:
            total = quantities.get(number, 0) + quantity
            if total > MAX_QUANTITY:
                message = f"This makes {total:,} copies of card {number}; the most is {MAX_QUANTITY:,}."
                problems.add(line, "quantity_too_large", message)
            else:
                quantities[number] = total
    problems.raise_if_any()
    if not quantities:
        raise BadInput("no_cards", "The list has a header but no cards under it.")
    return quantities


def _fields_of_bare_row(cells: Sequence[str]) -> Sequence[str]:
    if len(cells) > 2 or card_number(cells[0]) is None:
        return ()
    if len(cells) == 1:
        return ("number",)
    # Nobody pads a quantity with zeros, so "2,012" has its columns the other way round.
    padded = cells[1].startswith("0") and len(cells[1]) > 1
    return () if padded or whole_number(cells[1]) is None else ("number", "quantity")


def _refuse_misspelt_quantity(table: Table) -> None:
    """Passing over a column that was meant as the quantity would silently give one of each card."""
    for heading in table.other_headings:
        key = heading_key(heading)
        if "trade" in key:
            continue
        if "quantity" in key or "qty" in key or get_close_matches(key, _QUANTITY_KEYS, cutoff=0.85):
            raise BadInput(
                "unclear_column",
                f"Column {quoted(heading)} may be the quantity. If so, name it Quantity; if not, remove it.",
            )
