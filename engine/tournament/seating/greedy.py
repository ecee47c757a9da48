"""A quick first guess at rounds, for the search to improve."""

from random import Random

from engine.tournament.seating.field import Field, Tables, shuffled

TRIES = 12


def filled(field: Field, start: list[Tables], rounds: int, chance: Random) -> list[Tables]:
    """Adds rounds to `start`, with the smaller tables going to those who have had the fewest turns there."""
    if len(start) == rounds:
        return start
    plan, turns, met = list(start), list(field.turns), [set(met) for met in field.met]
    larger = field.sizes.count(field.largest)
    for index in range(rounds):
        if index == len(plan):
            order = sorted(shuffled(range(field.size), chance), key=turns.__getitem__, reverse=True)
            split = larger * field.largest
            plan.append(
                _strangers(shuffled(order[:split], chance), field.sizes[:larger], met)
                + _strangers(shuffled(order[split:], chance), field.sizes[larger:], met)
            )
        for table in plan[index]:
            for player in table:
                met[player].update(table)
                turns[player] += len(table) < field.largest
    return plan


def _strangers(waiting: list[int], sizes: list[int], met: list[set[int]]) -> Tables:
    """Each seat goes to the next player who has met nobody at the table, if one is near the end of the queue."""
    tables = []
    for size in sizes:
        table = [waiting.pop()]
        while len(table) < size:
            for back in range(1, min(TRIES, len(waiting)) + 1):
                if met[waiting[-back]].isdisjoint(table):
                    break
            table.append(waiting.pop(-back))
        tables.append(table)
    return tables
