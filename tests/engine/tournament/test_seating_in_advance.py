"""Schedules: the constructions, the search, and planning again."""

from collections import Counter
from itertools import chain, combinations
from random import Random

import pytest

from engine.tournament.seating import repeats, schedule, table_sizes
from engine.tournament.seating.designs import design
from engine.tournament.seating.field import Field
from engine.tournament.seating.greedy import filled
from engine.tournament.seating.plan import Plan
from tests.engine.tournament.test_seating_by_score import seatings, some_pairs


def named(size):
    return [f"p{number}" for number in range(size)]


def planned(names, preferred, rounds, boxes=None, **options):
    """Every table of a schedule, once it is seen to seat everyone in each round."""
    sizes = table_sizes(len(names), preferred=preferred, boxes=boxes)
    plan = schedule(names, sizes, rounds, **options)
    assert [list(map(len, tables)) for tables in plan] == [sizes] * rounds
    assert all(sorted(chain(*tables)) == sorted(names) for tables in plan)
    return list(chain(*plan))


def turn_gap(names, tables):
    largest = max(map(len, tables))
    turns = Counter(name for table in tables if len(table) < largest for name in table)
    return max(turns[name] for name in names) - min(turns[name] for name in names)


@pytest.mark.parametrize(
    ("players", "size", "rounds"),
    [(9, 3, 4), (16, 4, 5), (25, 5, 6), (15, 3, 7), (12, 2, 11), (20, 4, 5), (27, 3, 13), (32, 4, 9), (64, 4, 21)],
)
def test_constructions_have_no_repeats_for_any_seed(players, size, rounds):
    for seed in range(20):
        assert repeats(planned(named(players), size, rounds, seed=seed)) == 0


@pytest.mark.parametrize("size", [2, 3, 4, 5])
def test_no_design_repeats_a_pair(size):
    for tables in range(1, 33):
        rounds = list(design(tables, size))
        assert all(sorted(chain(*lines)) == list(range(tables * size)) for lines in rounds)
        assert repeats(chain(*rounds)) == 0


@pytest.mark.parametrize(("players", "size", "rounds"), [(15, 4, 5), (24, 5, 6), (18, 3, 6), (24, 4, 5), (31, 4, 4)])
def test_no_repeats_and_fair_turns_where_both_are_possible(players, size, rounds):
    tables = planned(named(players), size, rounds)
    assert repeats(tables) == 0
    assert turn_gap(named(players), tables) <= 1


def test_eleven_players_over_three_rounds_against_every_schedule():
    bit = {pair: 1 << index for index, pair in enumerate(combinations(range(11), 2))}
    rounds = {
        tuple(sorted(tables, key=len)): sum(bit[pair] for table in tables for pair in combinations(table, 2))
        for tables in seatings(list(range(11)), [4, 4, 3])
    }
    first = next(iter(rounds))
    # Second rounds that overlap the first alike differ only in names.
    seconds = {tuple(len({*one} & {*other}) for one in first for other in tables): tables for tables in rounds}
    outcomes = {
        (45 - (rounds[first] | rounds[second] | pairs).bit_count(), len({*first[0], *second[0], *third[0]}) == 9)
        for second in seconds.values()
        for third, pairs in rounds.items()
    }
    assert min(outcomes)[0] == 4
    assert min(count for count, fair in outcomes if fair) == 6
    assert [repeats(planned(named(11), 4, 3, seed=seed)) for seed in range(4)] == [4] * 4


def test_a_long_event_shares_out_repeats_and_turns():
    meetings = Counter(frozenset(pair) for table in planned(named(9), 3, 12) for pair in combinations(table, 2))
    assert set(meetings.values()) == {3}
    assert turn_gap(named(11), planned(named(11), 4, 22)) == 0


@pytest.mark.parametrize(("players", "boxes"), [(1000, None), (1001, None), (1000, 220)])
def test_a_large_field(players, boxes):
    tables = planned(named(players), 4, 12, boxes)
    assert repeats(tables) == 0
    assert turn_gap(named(players), tables) <= 1


@pytest.mark.parametrize("leavers", [0, 1])
def test_planning_again_finishes_the_design(leavers):
    for seed in range(5):
        history = planned(named(25), 5, 6, seed=seed)[:10]
        assert repeats(planned(named(25)[leavers:], 5, 4, history=history, seed=seed), history) == 0


def test_planning_again_for_a_changed_field():
    history = planned(named(20), 4, 2)
    assert repeats(planned([*named(20)[3:], "late", "later"], 4, 2, history=history), history) == 0


def test_earlier_turns_count():
    history = [(name, "gone", "left") for name in named(4)]
    assert set(planned(named(7), 4, 1, history=history)[-1]) == {"p4", "p5", "p6"}


def test_pairs_are_kept_apart():
    apart = some_pairs(20, Random(0))
    tables = planned(named(20), 4, 3, apart=apart)
    assert repeats(tables) == 0
    assert not [pair for pair in apart for table in tables if pair <= set(table)]


def test_a_swap_changes_the_cost_by_what_it_promised():
    chance = Random(0)
    history = [chance.sample(named(14), chance.randint(2, 5)) for _ in range(9)]
    field = Field(named(14), [5, 4, 3, 2], history, some_pairs(14, chance))
    plan = Plan(field, filled(field, [], 4, chance))
    cost = plan.cost
    for seat in [*range(plan.seats)] * 3:
        change, other = chance.choice(plan.swaps(seat, chance))
        plan.swap(seat, other)
        cost += change
        assert Plan(field, plan.rounds).cost == cost >= plan.floor
