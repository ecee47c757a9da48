"""The cheapest way to split a few players into tables."""

from collections.abc import Callable, Sequence
from itertools import combinations
from random import Random

from engine.tournament.seating.field import Tables

NOISE = 1 << 16


def cheapest(
    players: Sequence[int], sizes: Sequence[int], price: Callable[[Sequence[int]], int], chance: Random
) -> Tables:
    """Tries every table for the first player left, and remembers the best for each set of those who remain."""
    player_of = {1 << index: player for index, player in enumerate(players)}
    # The noise adds up to less than one unit of price, so it only lets the seed choose among equals.
    prices = {
        sum(bits): price([player_of[bit] for bit in bits]) * NOISE * len(sizes) + int(chance.random() * NOISE)
        for size in sorted(set(sizes))
        for bits in combinations(player_of, size)
    }
    known: dict[tuple[int, tuple[int, ...]], tuple[int, tuple[int, ...]]] = {}

    def split(left: int, sizes: tuple[int, ...]) -> tuple[int, tuple[int, ...]]:
        if len(sizes) == 1:
            return prices[left], (left,)
        if (left, sizes) in known:
            return known[left, sizes]
        first, *others = (bit for bit in player_of if bit & left)
        best = None
        for size in sorted(set(sizes)):
            index = sizes.index(size)
            rest = sizes[:index] + sizes[index + 1 :]
            for mates in map(sum, combinations(others, size - 1)):
                table = first + mates
                if best is None or prices[table] < best[0]:
                    cost, tables = split(left - table, rest)
                    if best is None or cost + prices[table] < best[0]:
                        best = cost + prices[table], (table, *tables)
        assert best is not None
        known[left, sizes] = best
        return best

    _, tables = split(sum(player_of), tuple(sorted(sizes)))
    return [[player for bit, player in player_of.items() if bit & table] for table in tables]
