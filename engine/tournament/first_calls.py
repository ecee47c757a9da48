"""Who calls first. That player picks three categories of five, so it has to even out."""

from collections import Counter
from collections.abc import Iterable

import msgspec

from engine.tournament.event import Event, Table


def with_first_calls(event: Event, tables: Iterable[Table]) -> list[Table]:
    """Each table led by whoever is most owed a first call, then by who had one longest ago, then by lot."""
    balance: Counter[str] = Counter()
    last_call: dict[str, int] = {}
    for number, each in enumerate(event.rounds, start=1):
        for table in each.tables:
            if table.needs_match:
                first, *others = table.present
                balance[first] += len(others)
                balance.subtract(others)
                last_call[first] = number

    def claim(player: str) -> tuple[int, int, bytes]:
        return balance[player], last_call.get(player, 0), event.lot("call", len(event.rounds), player)

    return [msgspec.structs.replace(table, players=tuple(sorted(table.players, key=claim))) for table in tables]
