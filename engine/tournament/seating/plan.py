"""Several rounds seated in advance, and what they cost."""

from collections.abc import Sequence
from random import Random

from engine.tournament.seating.field import Field, Tables

CANDIDATES = 40


class Plan:
    """A `Seating` in which player `p` of round `r` has seat `r * players + p`.

    From the dearest down, it pays for repeats, unequal turns at smaller tables, `apart` pairs, and at each
    meeting the pair's earlier ones. Each costs more than all the lesser ones together.
    """

    def __init__(self, field: Field, rounds: Sequence[Tables]) -> None:
        self.field, self.rounds = field, rounds
        self.seats = field.size * len(rounds)
        meetings = field.pairs_a_round * len(rounds)
        most = len(rounds) + max(max(met.values(), default=0) for met in field.met)
        self._apart_cost = meetings * most + 1
        self._fair_turns, fairest = _fairest(field, len(rounds))
        # The fourth power of the distance from a fair share: one player far from it is worse than several a little.
        self._turn_costs = [
            self._apart_cost * (meetings + 1) * (2 * (turns - self._fair_turns) + 1) ** 4
            for turns in range(max(field.turns) + len(rounds) + 1)
        ]
        self.repeat_cost = 4 * field.size * max(self._turn_costs)
        self._meeting_costs = [0, *(self.repeat_cost + earlier for earlier in range(1, most + 1))]
        self._met = [met.copy() for met in field.met]
        self._turns = list(field.turns)
        self._table_of: list[list[int]] = [[]] * self.seats
        self.cost = sum(self._enter(index * field.size, tables) for index, tables in enumerate(rounds))
        self.cost += sum(self._turn_costs[turns] for turns in self._turns)
        self.floor = sum(self._turn_costs[turns] for turns in fairest) + self._cheapest_meetings(meetings)

    def troubled(self, seat: int) -> bool:
        player, table = seat % self.field.size, self._table_of[seat]
        met, apart = self._met[player], self.field.apart[player]
        for mate in table:
            if met[mate] > 1 or mate in apart:
                return True
        if len(table) < self.field.largest:
            return self._turns[player] > self._fair_turns
        return self._turns[player] < self._fair_turns - 1

    def swaps(self, seat: int, chance: Random) -> list[tuple[int, int]]:
        field, costs = self.field, self._meeting_costs
        player, table = seat % field.size, self._table_of[seat]
        mine, mates, first_seat = self._met[player], [mate for mate in table if mate != player], seat - player
        leaving = sum(costs[mine[mate] - 1] for mate in mates)
        start = int(chance.random() * field.size)
        swaps = []
        for step in range(start, start + min(field.size, CANDIDATES)):
            other = step % field.size
            there = self._table_of[first_seat + other]
            if there is table:
                continue
            theirs, change = self._met[other], -leaving
            for mate in mates:
                change += costs[theirs[mate]]
            for mate in there:
                if mate != other:
                    change += costs[mine[mate]] - costs[theirs[mate] - 1]
            if gain := (len(there) < field.largest) - (len(table) < field.largest):
                change += self._turn_change(player, gain) + self._turn_change(other, -gain)
            if field.apart[player] or field.apart[other]:
                change += self._apart_change(player, other, table, there)
            swaps.append((change, first_seat + other))
        return swaps

    def swap(self, seat: int, other: int) -> None:
        one, another = seat % self.field.size, other % self.field.size
        here, there = self._table_of[seat], self._table_of[other]
        for table, leaver, joiner in ((here, one, another), (there, another, one)):
            table.remove(leaver)
            for player, change in ((leaver, -1), (joiner, 1)):
                self._turns[player] += change * (len(table) + 1 < self.field.largest)
                for mate in table:
                    self._met[player][mate] += change
                    self._met[mate][player] += change
            table.append(joiner)
        self._table_of[seat], self._table_of[other] = there, here

    def _turn_change(self, player: int, gain: int) -> int:
        return self._turn_costs[self._turns[player] + gain] - self._turn_costs[self._turns[player]]

    def _apart_change(self, player: int, other: int, here: list[int], there: list[int]) -> int:
        mine, theirs = self.field.apart[player], self.field.apart[other]
        joined = len(mine.intersection(there)) + len(theirs.intersection(here)) - 2 * (other in mine)
        return self._apart_cost * (joined - len(mine.intersection(here)) - len(theirs.intersection(there)))

    def _enter(self, first_seat: int, tables: Tables) -> int:
        """Records a round, and gives the cost of its meetings."""
        twice, costs = 0, self._meeting_costs
        for table in tables:
            smaller = len(table) < self.field.largest
            for player in table:
                self._table_of[first_seat + player] = table
                self._turns[player] += smaller
                met = self._met[player]
                for mate in table:
                    if mate != player:
                        twice += costs[met[mate]]
                        met[mate] += 1
                if apart := self.field.apart[player]:
                    twice += self._apart_cost * len(apart.intersection(table))
        return twice // 2

    def _cheapest_meetings(self, meetings: int) -> int:
        """What the meetings would cost if each could go to the pair that has met least."""
        twice = [0] * len(self._meeting_costs)
        for met in self.field.met:
            twice[0] += self.field.size - 1 - len(met)
            for count in met.values():
                twice[count] += 1
        cost = pairs = 0
        for price, more in zip(self._meeting_costs, twice, strict=True):
            pairs = min(pairs + more // 2, meetings)
            cost += price * pairs
            meetings -= pairs
        return cost


def _fairest(field: Field, rounds: int) -> tuple[int, list[int]]:
    """If each seat at a smaller table goes to whoever has had fewest: the last one's turns, and everyone's."""
    turns, level = list(field.turns), 0
    seats = rounds * sum(size for size in field.sizes if size < field.largest)
    while seats:
        due = [player for player, before in enumerate(field.turns) if turns[player] == level < before + rounds][:seats]
        level += 1
        seats -= len(due)
        for player in due:
            turns[player] = level
    return level, turns
