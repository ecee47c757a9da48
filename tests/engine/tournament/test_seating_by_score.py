"""Seating by score, against trying every seating."""

from fractions import Fraction
from functools import cache
from itertools import chain, combinations
from random import Random

import pytest

from engine.tournament.seating import by_score, repeats, seat_by_score, table_sizes
from engine.tournament.seating.field import Field, dealt
from engine.tournament.seating.scored_round import Prices, ScoredRound


def seatings(names, sizes):
    if not names:
        yield ()
    for size in set(sizes):
        rest = list(sizes)
        rest.remove(size)
        for mates in combinations(names[1:], size - 1):
            for tables in seatings([name for name in names[1:] if name not in mates], rest):
                yield ((names[0], *mates), *tables)


def judge(points, sizes, history, apart=(), met_before=()):
    """The aims in their order, worked out apart from the code under test."""

    @cache
    def faults(table):
        pairs = [frozenset(pair) for pair in combinations(table, 2)]
        mean = Fraction(sum(points[name] for name in table), len(table))
        smaller = [earlier for earlier in history if max(len(earlier), len(table)) < max(sizes)]
        return (
            repeats([table], history),
            int(60 * sum((points[name] - mean) ** 2 for name in table)),
            sum(pair in apart for pair in pairs),
            sum(pair in met_before for pair in pairs),
            sum(name in earlier for earlier in smaller for name in table),
        )

    return lambda tables: tuple(map(sum, zip(*map(faults, tables), strict=True)))


def event(size, rounds, chance, **options):
    """The points, history and seating of each round."""
    points, history = {f"p{number}": 0 for number in range(size)}, []
    for seed in range(rounds):
        tables = seat_by_score(points, table_sizes(size), history=history, seed=seed, **options)
        assert sorted(chain(*tables)) == sorted(points)
        assert sorted(map(len, tables), reverse=True) == table_sizes(size)
        yield points, history, tables
        history += tables
        for table in tables:
            for beaten, name in enumerate(chance.sample(table, len(table))):
                points[name] += beaten // 2


def some_pairs(size, chance):
    return {frozenset(f"p{number}" for number in chance.sample(range(size), 2)) for _ in range(size)}


@pytest.mark.parametrize(("size", "seed"), [(size, seed) for size in (6, 7, 9, 10, 11) for seed in range(3)])
def test_a_small_field_is_optimal_in_every_aim(size, seed):
    chance = Random(seed)
    apart, met_before = some_pairs(size, chance), some_pairs(size, chance)
    for points, history, tables in event(size, 4, chance, apart=apart, met_before=met_before):
        cost = judge(points, table_sizes(size), history, apart, met_before)
        assert cost(tables) == min(map(cost, seatings(list(points), table_sizes(size))))


@pytest.mark.parametrize("size", [14, 16, 17])
def test_the_search_finds_as_few_repeats_as_the_exact_method(size, monkeypatch):
    monkeypatch.setattr(by_score, "EXACT_PLAYERS", 0)
    for points, history, tables in event(size, 5, Random(size)):
        with monkeypatch.context() as patch:
            patch.setattr(by_score, "EXACT_PLAYERS", size)
            best = seat_by_score(points, table_sizes(size), history=history)
        assert repeats(tables, history) == repeats(best, history)


@pytest.mark.parametrize("size", [33, 203])
def test_a_large_field_has_no_repeats_and_the_top_table_first(size):
    for points, history, tables in event(size, 5, Random(size)):
        assert repeats(tables, history) == 0
        means = [sum(points[name] for name in table) / len(table) for table in tables]
        assert means == sorted(means, reverse=True)


def test_the_smaller_table_falls_on_the_break_in_a_large_field():
    points = {f"p{number}": (number >= 40) + (number >= 43) * (1 + (number - 43) // 4) for number in range(103)}
    assert all(len({points[name] for name in table}) == 1 for table in seat_by_score(points, table_sizes(103)))


def test_those_who_have_left_are_ignored():
    tables = seat_by_score({"a": 3, "b": 3, "c": 1, "d": 0}, [2, 2], history=["abx"], apart=[frozenset("ax")])
    assert repeats(tables, ["ab"]) == 0


def test_a_swap_changes_the_cost_by_what_it_promised():
    chance = Random(0)
    names, sizes = [f"p{number}" for number in range(14)], [5, 4, 3, 2]
    history = [chance.sample(names, chance.randint(2, 5)) for _ in range(9)]
    field = Field(names, sizes, history, some_pairs(14, chance), some_pairs(14, chance))
    prices = Prices(field, [chance.randint(-3, 9) for _ in names])
    seating = ScoredRound(prices, dealt(range(14), sizes))
    for seat in [*range(14)] * 10:
        change, other = chance.choice(seating.swaps(seat, chance))
        before = sum(map(prices.table, seating.tables))
        seating.swap(seat, other)
        assert sum(map(prices.table, seating.tables)) == before + change
