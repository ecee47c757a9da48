"""The players by number, and who has sat with whom."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import combinations, islice, permutations
from random import Random
from typing import TypeVar

Item = TypeVar("Item")
Tables = list[list[int]]


def repeats(tables: Iterable[Sequence[str]], history: Iterable[Sequence[str]] = ()) -> int:
    """The meetings at `tables` that are not a pair's first. Repeats within `history` are not counted."""
    met = {pair for table in history for pair in combinations(sorted(table), 2)}
    meetings = [pair for table in tables for pair in combinations(sorted(table), 2)]
    return len(meetings) - len(set(meetings) - met)


def shuffled(items: Iterable[Item], chance: Random) -> list[Item]:
    # Python keeps `random()` the same from one version to the next, but promises nothing of `shuffle`.
    return sorted(items, key=lambda _: chance.random())


def dealt(players: Iterable[int], sizes: Iterable[int]) -> Tables:
    queue = iter(players)
    return [list(islice(queue, size)) for size in sizes]


class Field:
    """Players are numbered in the order given. Names that are not among them are ignored."""

    def __init__(
        self,
        names: Sequence[str],
        sizes: Sequence[int],
        history: Iterable[Sequence[str]],
        apart: Collection[frozenset[str]] = (),
        met_before: Collection[frozenset[str]] = (),
    ) -> None:
        self.names = names
        self.size = len(names)
        self.numbers = {name: number for number, name in enumerate(names)}
        self.sizes = sorted(sizes, reverse=True)
        self.largest = self.sizes[0]
        self.pairs_a_round = sum(size * (size - 1) // 2 for size in sizes)
        self.apart = self._partners(apart)
        self.met_before = self._partners(met_before)
        self.met: list[defaultdict[int, int]] = [defaultdict(int) for _ in names]
        self.turns = [0] * self.size
        """How often each has sat at a table smaller than the largest of `sizes`."""
        for table in history:
            present = self._numbered(table)
            for one, other in permutations(present, 2):
                self.met[one][other] += 1
            if len(table) < self.largest:
                for player in present:
                    self.turns[player] += 1

    def named(self, tables: Tables) -> list[tuple[str, ...]]:
        return [tuple(self.names[player] for player in sorted(table)) for table in tables]

    def _numbered(self, names: Iterable[str]) -> list[int]:
        return [self.numbers[name] for name in names if name in self.numbers]

    def _partners(self, pairs: Collection[frozenset[str]]) -> list[set[int]]:
        partners: list[set[int]] = [set() for _ in self.names]
        for pair in pairs:
            for one, other in permutations(self._numbered(pair), 2):
                partners[one].add(other)
        return partners
