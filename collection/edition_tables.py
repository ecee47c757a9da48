"""Reading an edition's table of card values. Nothing here touches the database."""

from collections.abc import Mapping, Sequence
from difflib import get_close_matches

from collection.card_lists import card_number
from common.refusals import BadInput, Conflict
from common.tables import Table, read_table
from common.text import quoted
from engine.game import AnyGame

Rows = Sequence[tuple[int, Mapping[str, str]]]


_HEADINGS = {
    "number": ("No.", "Nr", "#", "Card Number", "Card No.", "Collector Number", "Collector #"),
    "name": ("Card", "Card Name"),
    "kind": ("Type", "Card Type"),
}


def edition_table(game: AnyGame, file: bytes) -> Table:
    if not (columns := game.edition_columns):
        raise Conflict("no_blanks", f"An edition of {game.title} is loaded whole. Load the corrected one as another.")
    table = read_table(file, {column: _HEADINGS.get(column, ()) for column in columns}, required=columns[:1])
    for _, cells in table.rows:
        cells["number"] = card_number(cells["number"]) or cells["number"]
    return table


def edition_rows(game: AnyGame, file: bytes) -> Rows:
    """To be stored, so a heading that may be misspelt is refused."""
    table = edition_table(game, file)
    unread = [column for column in game.edition_columns if column not in table.fields]
    for heading in table.other_headings:
        # A column of notes is passed over, but not one that may hold values.
        if near := get_close_matches(heading.casefold(), unread, n=1, cutoff=0.65 if len(table.fields) == 1 else 0.7):
            message = f"No column is called {quoted(heading)}. If it means {near[0]}, rename it; if not, remove it."
            raise BadInput.at("/file", "unknown_column", message)
    return table.rows
