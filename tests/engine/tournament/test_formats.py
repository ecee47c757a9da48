from collections import Counter
from itertools import combinations
from random import Random

import msgspec
import pytest

from engine.faults import Invalid
from engine.tournament.event import Entrant, Event, Plan
from engine.tournament.formats import FORMATS
from engine.tournament.results import Played


def play(name, size, winner, **plan):
    """The event at its end, and its table."""
    entrants = [Entrant(f"{seed:02}", seed=seed) for seed in range(1, size + 1)]
    event = Event(plan=Plan(format=name, **plan), entrants=entrants, rounds=[])
    while True:
        try:
            paired = FORMATS[name].pair(event)
        except Invalid as invalid:
            code = invalid.faults[0].code
            break
        seats = [player for table in paired.tables for player in table.players]
        assert 0 < len(seats) == len(set(seats))
        for index, table in enumerate(paired.tables):
            if table.needs_match:
                order = sorted(table.players, key=winner(table.players).__ne__)
                paired.tables[index] = msgspec.structs.replace(table, played=Played.by_games(*order, 1, 0))
        event.rounds.append(paired)
    assert code == "event_over"
    return event, FORMATS[name].standings(event)


@pytest.mark.parametrize("size", range(2, 34))
def test_every_bracket_plays_to_one_champion(size):
    for seed in range(4):
        for name, lives in (("single_elimination", 1), ("double_elimination", 2)):
            _, (champion, runner_up, *others) = play(name, size, Random(seed).choice)
            assert (champion.rank, runner_up.rank, champion.lost < lives) == (1, 2, True)
            assert {row.lost for row in (runner_up, *others)} == {lives}


@pytest.mark.parametrize("size", range(2, 34))
@pytest.mark.parametrize("name", ["single_elimination", "double_elimination"])
def test_when_the_better_seed_always_wins_they_finish_in_seed_order(name, size):
    _, rows = play(name, size, min, third_place=True)
    by_seed = sorted(rows, key=lambda row: row.player)
    assert [row.rank for row in by_seed[:4]] == [1, 2, 3, 4][:size]
    if name == "single_elimination":
        assert [row.rank for row in by_seed] == sorted(row.rank for row in rows)


@pytest.mark.parametrize(("reset", "finals"), [(True, 2), (False, 1)])
def test_the_final_is_reset_only_if_asked(reset, finals):
    meetings = Counter()

    def second_seed_from_the_grand_final_on(players):
        meetings[frozenset(players)] += 1
        return max(players) if meetings[frozenset(players)] > 1 and "01" in players else min(players)

    event, rows = play("double_elimination", 4, second_seed_from_the_grand_final_on, final_reset=reset)
    assert (rows[0].player, sum(table.slot in ("final", "reset") for table in event.tables())) == ("02", finals)


@pytest.mark.parametrize("size", [8, 16, 32])
def test_nobody_drops_straight_onto_an_opponent_they_have_met(size):
    event, _ = play("double_elimination", size, Random(size).choice)
    early = [frozenset(table.players) for table in event.tables() if table.slot[:3] in ("W1-", "W2-", "L1-", "L2-")]
    assert len(early) == len(set(early))


@pytest.mark.parametrize("size", range(2, 13))
@pytest.mark.parametrize(("name", "laps"), [("round_robin", 1), ("double_round_robin", 2)])
def test_a_round_robin_has_every_pair_and_even_first_calls(name, laps, size):
    event, rows = play(name, size, min)
    matches = [table.players for table in event.tables() if table.needs_match]
    names = sorted(row.player for row in rows)
    assert Counter(map(frozenset, matches)) == dict.fromkeys(map(frozenset, combinations(names, 2)), laps)
    calls = Counter(first for first, _ in matches)
    assert max(calls.values()) - min(calls[name] for name in names) <= laps % 2
    assert {row.played for row in rows} == {laps * (size - 1)}
