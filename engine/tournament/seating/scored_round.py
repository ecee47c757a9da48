"""One round seated by score, and what it costs."""

from collections.abc import Sequence
from itertools import combinations
from random import Random

from engine.tournament.seating.field import Field, Tables

SHARES = 60
"""Every table size divides it, so that means stay whole numbers."""
NEIGHBOURS = 20
STRANGERS = 8


class Prices:
    """Each fault costs more than all the lesser ones together, so that one sum ranks seatings."""

    def __init__(self, field: Field, points: Sequence[int]) -> None:
        self.field, self.points = field, points
        met_before = sum(field.turns) + 1
        apart = met_before * (field.pairs_a_round + 1)
        self.spread = apart * (field.pairs_a_round + 1)
        self.repeat = 2 * self.spread * (SHARES * field.size * (max(points) - min(points)) ** 2 + 1)
        self.pairs = [dict.fromkeys(met, self.repeat) for met in field.met]
        for price, partners in ((apart, field.apart), (met_before, field.met_before)):
            for prices, others in zip(self.pairs, partners, strict=True):
                for other in others:
                    prices[other] = prices.get(other, 0) + price

    def table(self, table: Sequence[int]) -> int:
        return self.shape(table) + sum(self.pairs[one].get(other, 0) for one, other in combinations(table, 2))

    def shape(self, table: Sequence[int]) -> int:
        """The squared distances of the scores from their mean, and the turns already taken at a smaller table."""
        scores = [self.points[player] for player in table]
        squares = SHARES * sum(score * score for score in scores) - SHARES // len(table) * sum(scores) ** 2
        turns = sum(self.field.turns[player] for player in table) if len(table) < self.field.largest else 0
        return self.spread * squares + turns


class ScoredRound:
    """A `Seating` whose seats are the players, numbered from the highest score down."""

    def __init__(self, prices: Prices, tables: Tables) -> None:
        self.prices, self.tables = prices, tables
        self.seats = prices.field.size
        self.cost = sum(map(prices.table, tables))
        self.floor = 0
        self.repeat_cost = prices.repeat
        self._table_of = {player: table for table in tables for player in table}

    def troubled(self, seat: int) -> bool:
        met = self.prices.field.met[seat]
        return any(mate in met for mate in self._table_of[seat])

    def swaps(self, seat: int, chance: Random) -> list[tuple[int, int]]:
        prices, table = self.prices, self._table_of[seat]
        points, turns, largest = prices.points, prices.field.turns, prices.field.largest
        mine, mates = prices.pairs[seat], [mate for mate in table if mate != seat]
        leaving = sum(mine.get(mate, 0) for mate in mates)
        total, share = sum(points[player] for player in table), SHARES // len(table)
        swaps = []
        for other in self._candidates(seat, chance):
            there = self._table_of[other]
            if there is table:
                continue
            theirs, change, their_total = prices.pairs[other], -leaving, 0
            for mate in mates:
                change += theirs.get(mate, 0)
            for mate in there:
                their_total += points[mate]
                if mate != other:
                    change += mine.get(mate, 0) - theirs.get(mate, 0)
            # A swap keeps the sum of squared scores, so only the two tables' totals move the spread.
            gain = points[other] - points[seat]
            squares = SHARES // len(there) * (2 * their_total - gain) - share * (2 * total + gain)
            change += prices.spread * gain * squares
            change += (turns[other] - turns[seat]) * ((len(table) < largest) - (len(there) < largest))
            swaps.append((change, other))
        return swaps

    def swap(self, seat: int, other: int) -> None:
        here, there = self._table_of[seat], self._table_of[other]
        here[here.index(seat)], there[there.index(other)] = other, seat
        self._table_of[seat], self._table_of[other] = there, here

    def _candidates(self, seat: int, chance: Random) -> Sequence[int]:
        """A fixed number keeps the work linear. The strangers are for one who has met all the neighbours."""
        if self.seats <= 2 * NEIGHBOURS + STRANGERS:
            return range(self.seats)
        near = range(max(0, seat - NEIGHBOURS), min(self.seats, seat + NEIGHBOURS + 1))
        return [*near, *(int(chance.random() * self.seats) for _ in range(STRANGERS))]
