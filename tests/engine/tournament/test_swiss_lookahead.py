from random import Random

import pytest

from engine.tournament.swiss import Entrant, pair
from tests.engine.tournament.swiss_events import BYE, after, all_tables, figures, newcomers, tangled


def repeats(size, rounds, seed, *, looking_ahead):
    """Rematches and repeated byes over a whole event."""
    entrants, chance, count = newcomers(size), Random(seed), 0
    for rounds_after in reversed(range(rounds)):
        tables, bye, cost = pair(entrants, seed=seed, rounds_after=rounds_after if looking_ahead else None)
        count += cost.rematches + cost.repeated_byes
        entrants = after(entrants, tables, bye, chance, draws=0.1)
    return count


@pytest.mark.parametrize(("size", "rounds"), [(5, 5), (6, 4), (6, 5), (7, 7), (8, 7), (9, 9), (10, 9)])
def test_looking_ahead_keeps_clean_an_event_that_otherwise_is_not(size, rounds):
    spoilt = [seed for seed in range(60) if repeats(size, rounds, seed, looking_ahead=False)][:4]
    assert spoilt
    assert [repeats(size, rounds, seed, looking_ahead=True) for seed in spoilt] == [0] * len(spoilt)


@pytest.mark.parametrize("seed", range(20))
def test_p2_five_players_have_one_bye_each_though_one_loses_every_game(seed):
    entrants, chance = newcomers(5), Random(seed)
    for rounds_after in reversed(range(5)):
        tables, bye, _ = pair(entrants, seed=seed, rounds_after=rounds_after)
        entrants = after(entrants, tables, bye, chance, loser="P0")
    assert [(entrant.byes, len(set(entrant.opponents))) for entrant in entrants] == [(1, 4)] * 5


def every_round(names):
    if len(names) < 2:
        return [[(name, BYE) for name in names]]
    return [
        [(names[0], other), *rest]
        for other in [*names[1:], *[BYE] * (len(names) % 2)]
        for rest in every_round([name for name in names[1:] if name != other])
    ]


def longest(rounds, limit):
    """The most of these rounds, each a set of tables, that share no table."""
    best = 0
    for index, first in enumerate(rounds):
        if best < limit:
            rest = [other for other in rounds[index + 1 :] if not other & first]
            best = max(best, 1 + longest(rest, limit - 1))
    return best


def merit(entrants, tables, rounds, rounds_after):
    """The whole order, by brute force. `rounds` holds every round with its figures."""
    now, played = figures(entrants, tables), set(map(frozenset, tables))
    fresh = [{table for table in other if BYE not in table} for other, cost in rounds if not cost[0]]
    clean = [other for other, cost in rounds if cost[:2] == (0, 0)]
    futures = [longest([one for one in kind if not one & played], rounds_after) for kind in (fresh, clean)]
    return (*now[:2], -futures[0], -futures[1], *now[2:])


@pytest.mark.parametrize("size", [3, 4, 5, 6, 7])
def test_the_round_is_the_best_by_brute_force(size):
    chance = Random(size)
    for _ in range(25):
        entrants, rounds_after = tangled(size, chance), chance.randint(1, 3)
        choices = every_round([entrant.name for entrant in entrants])
        rounds = [(set(map(frozenset, tables)), figures(entrants, tables)) for tables in choices]
        ours = all_tables(entrants, pair(entrants, rounds_after=rounds_after))
        best = min(merit(entrants, tables, rounds, rounds_after) for tables in choices)
        assert merit(entrants, ours, rounds, rounds_after) == best


@pytest.mark.parametrize("seed", range(5))
def test_two_latecomers_do_not_meet_when_everyone_else_needs_them(seed):
    early = [Entrant(f"P{number}", 3, [f"P{number ^ 1}"]) for number in range(8)]
    pairing = pair([*early, Entrant("Ana", 0), Entrant("Bo", 0)], seed=seed, rounds_after=7)
    assert pairing.cost == (0, 0, 18)


def test_preferences_still_break_ties():
    apart, met_before = [frozenset(("P0", "P1"))], [frozenset(("P0", "P2"))]
    for seed in range(10):
        pairing = pair(newcomers(4), seed=seed, apart=apart, met_before=met_before, rounds_after=2)
        assert {"P0", "P3"} in map(set, pairing.tables)
