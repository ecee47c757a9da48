"""What a refusal calls a table. Nobody sits at a dated round's, so those go by their players."""

from collections.abc import Sequence

from accounts.models import Player
from leagues.models import Entry, Pairing

_MOST_NAMED = 20


def players_named(*pairings: Pairing) -> list[Player]:
    """Those whom these tables go by. It is a refusal's `about`, so that pages show their names."""
    entry_ids = [entry_id for pairing in pairings if pairing.round.due_at for entry_id in pairing.entries]
    entries = Entry.objects.select_related("player").in_bulk(entry_ids)
    return [entries[entry_id].player for entry_id in entry_ids]


def table_called(pairing: Pairing) -> str:
    return f"{'the match' if pairing.round.due_at else 'table'} {_label(pairing)}"


def tables_have(pairings: Sequence[Pairing]) -> str:
    if len(pairings) == 1:
        return f"{table_called(pairings[0])} has"
    labels = ", ".join(map(_label, pairings[:_MOST_NAMED]))
    more = " and more" * (len(pairings) > _MOST_NAMED)
    return f"{'the matches' if pairings[0].round.due_at else 'tables'} {labels}{more} have"


def seated_at(pairing: Pairing) -> str:
    return f"{'in' if pairing.round.due_at else 'at'} {table_called(pairing)}"


def _label(pairing: Pairing) -> str:
    return " v ".join(map(str, players_named(pairing))) if pairing.round.due_at else str(pairing.table)
