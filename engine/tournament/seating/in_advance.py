"""Planning rounds in advance: from a construction where one fits, and by search."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice
from random import Random

from engine.tournament.seating.designs import design
from engine.tournament.seating.field import Field, Tables, dealt, shuffled
from engine.tournament.seating.plan import Plan
from engine.tournament.seating.search import descend, wander
from engine.tournament.seating.sizes import LARGEST

STEPS = 120_000
STEPS_A_SEAT = 2
LABELLINGS = 20
LABELLED_SEATS = 10_000
"""How many seats all the labellings of a design may add up to."""


def plan_rounds(field: Field, roster: Sequence[int | None], rounds: int, chance: Random) -> Sequence[Tables]:
    """`roster` is the field in order, with `None` in the place of each player who has left."""
    plans = []
    for plan in _starts(field, roster, rounds, chance):
        wander(plan, chance, STEPS + STEPS_A_SEAT * plan.seats)
        descend(plan, chance, STEPS // 4)
        if plan.cost == plan.floor:
            return plan.rounds
        plans.append(plan)
    return min(plans, key=lambda plan: plan.cost).rounds


def _starts(field: Field, roster: Sequence[int | None], rounds: int, chance: Random) -> Iterator[Plan]:
    if len(field.sizes) == 1:
        yield Plan(field, _filled(field, [], rounds, chance))
        return
    # All are drawn first, so that planning again with the same seed tries the same ones.
    labellings = [roster, *(shuffled(roster, chance) for _ in range(LABELLINGS - 1))]
    if len(roster) > field.size:
        labellings.insert(1, range(field.size))
    designed = (_designed(field, labels, rounds) for labels in labellings[: 2 + LABELLED_SEATS // field.size // rounds])
    best = None
    for start in filter(None, designed):
        plan = Plan(field, _filled(field, start, rounds, chance))
        if best is None or plan.cost < best.cost:
            best = plan
        if plan.cost == plan.floor or plan.seats > LABELLED_SEATS:
            break
    if best is not None:
        yield best
    # A design is rigid: with uneven tables or a changed field, a free start often ends better.
    yield Plan(field, _filled(field, [], rounds, chance))


def _designed(field: Field, labels: Sequence[int | None], rounds: int) -> list[Tables]:
    """Up to `rounds` rounds of a design. Its spare places stay empty, which makes the smaller tables."""
    count = len(field.sizes)
    size = -(-len(labels) // count)
    if size > LARGEST:
        return []
    places = [*labels, *[None] * (count * size - len(labels))]
    played = max(sum(met.values()) for met in field.met) // (size - 1)
    fitting = []
    for lines in islice(design(count, size), rounds + played):
        tables = [[player for place in line if (player := places[place]) is not None] for line in lines]
        if sorted(map(len, tables), reverse=True) == field.sizes:
            fitting.append(tables)
    if played:
        fitting.sort(key=lambda tables: _earlier_meetings(field, tables))
    if len(fitting) * field.pairs_a_round == field.size * (field.size - 1) // 2:
        # Every pair meets exactly once, so nothing is better than going round again.
        return [[list(table) for table in fitting[index % len(fitting)]] for index in range(rounds)]
    return fitting[:rounds]


def _earlier_meetings(field: Field, tables: Tables) -> int:
    return sum(field.met[one].get(other, 0) for table in tables for one, other in combinations(table, 2))


def _filled(field: Field, start: list[Tables], rounds: int, chance: Random) -> list[Tables]:
    """Adds random rounds, with the smaller tables going to those who have had the fewest turns there."""
    plan, turns = list(start), list(field.turns)
    at_largest = field.largest * field.sizes.count(field.largest)
    for index in range(rounds):
        if index == len(plan):
            order = sorted(shuffled(range(field.size), chance), key=turns.__getitem__, reverse=True)
            order = shuffled(order[:at_largest], chance) + shuffled(order[at_largest:], chance)
            plan.append(dealt(order, field.sizes))
        for table in plan[index]:
            if len(table) < field.largest:
                for player in table:
                    turns[player] += 1
    return plan
