"""Planning rounds in advance: from a construction where one fits, and by search."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice
from operator import attrgetter
from random import Random

from engine.tournament.seating.designs import design
from engine.tournament.seating.field import Field, Tables, shuffled
from engine.tournament.seating.greedy import filled
from engine.tournament.seating.plan import Plan
from engine.tournament.seating.search import descend, wander
from engine.tournament.seating.sizes import LARGEST

STEPS = 120_000
STEPS_A_SEAT = 2
LABELLINGS = 20
START_SEATS = 10_000
"""About how many seats, over the whole event, the starts that are compared may add up to."""


def plan_rounds(field: Field, roster: Sequence[int | None], rounds: int, chance: Random) -> Sequence[Tables]:
    """`roster` is the field in order, with `None` in the place of each player who has left."""
    if len(field.sizes) == 1:
        return [[list(range(field.size))] for _ in range(rounds)]
    plans = []
    for plan in _starts(field, roster, rounds, chance):
        wander(plan, chance, STEPS + STEPS_A_SEAT * plan.seats)
        descend(plan, chance, STEPS // 4)
        plans.append(plan)
        if plan.cost == plan.floor:
            break
    return min(plans, key=attrgetter("cost")).rounds


def _starts(field: Field, roster: Sequence[int | None], rounds: int, chance: Random) -> Iterator[Plan]:
    played = max(sum(met.values()) for met in field.met) // (field.largest - 1)
    affordable = min(LABELLINGS, START_SEATS // (len(roster) * (played + rounds)))
    if not affordable:
        # A design knows nothing of the history, and with many spare places it shares the smaller tables badly.
        suits = not played and field.largest * len(field.sizes) - field.size < LARGEST
        start = _designed(field, range(field.size), rounds, played) if suits else []
        yield Plan(field, filled(field, start, rounds, chance))
        return
    # All are drawn first, so that planning again with the same seed tries the same ones.
    labellings = [roster, *(shuffled(roster, chance) for _ in range(affordable - 1))]
    if len(roster) > field.size:
        labellings.append(range(field.size))
    plans = []
    for labels in labellings:
        if start := _designed(field, labels, rounds, played):
            plans.append(Plan(field, filled(field, start, rounds, chance)))
            if plans[-1].cost == plans[-1].floor:
                break
    if plans:
        yield min(plans, key=attrgetter("cost"))
    # A design is rigid: with uneven tables or a changed field, a free start often ends better.
    yield Plan(field, filled(field, [], rounds, chance))


def _designed(field: Field, labels: Sequence[int | None], rounds: int, played: int) -> list[Tables]:
    """Up to `rounds` rounds of a design. Its spare places stay empty, which makes the smaller tables."""
    count = len(field.sizes)
    size = -(-len(labels) // count)
    if size > LARGEST:
        return []
    places = [*labels, *[None] * (count * size - len(labels))]
    fitting = []
    for lines in islice(design(count, size), rounds + played + 1):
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
