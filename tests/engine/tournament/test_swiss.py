import csv
import os
import subprocess
import sys
from itertools import combinations, groupby
from pathlib import Path
from random import Random

import pytest

from engine.faults import Invalid
from engine.tournament.swiss import Cost, Entrant, Pairing, cost_of, pair
from engine.tournament.swiss.field import Field, ranked
from engine.tournament.swiss.search import search
from tests.engine.tournament.swiss_events import all_tables, event, figures, newcomers, optimum, tangled
from tests.real_events import real_events


def having_played(names, tables):
    """Level players with one-letter names, after tables such as "AB CD"."""
    return [Entrant(name, 0, [table.replace(name, "") for table in tables.split() if name in table]) for name in names]


def unordered(pairing):
    return frozenset(map(frozenset, pairing.tables))


def assert_optimal(entrants, pairing, **preferences):
    ours = figures(entrants, all_tables(entrants, pairing), **preferences)
    assert ours == optimum(entrants, **preferences)
    assert pairing.cost == cost_of(entrants, pairing.tables, pairing.bye) == ours[:3]


def matched_by_name(entrants):
    chance = Random(0)
    return search(Field(ranked(entrants, chance)), chance).matched_by_name


def some_pairs(entrants, share, chance):
    names = [entrant.name for entrant in entrants]
    return {frozenset(both) for both in combinations(names, 2) if chance.random() < share}


@pytest.mark.parametrize("size", [2, 3, 5, 8, 11, 16, 23, 33, 48, 65, 131])
def test_every_round_of_an_event_is_optimal(size):
    chance = Random(size)
    for _ in range(max(1, 60 // size)):
        for entrants, pairing in event(size, 12, chance, draws=0.15):
            assert_optimal(entrants, pairing)


@pytest.mark.parametrize("seed", range(8))
def test_tangled_fields_are_optimal_however_much_is_matched_by_name(seed):
    chance, shares = Random(seed), set()
    for _ in range(100):
        entrants = tangled(chance.randint(2, 40), chance)
        assert_optimal(entrants, pair(entrants, seed=seed))
        named = matched_by_name(entrants)
        shares.add("none" if named == 0 else "all" if named == len(entrants) else "some")
    assert shares == {"none", "some", "all"}


@pytest.mark.parametrize("size", [4, 9, 20, 37, 64])
def test_preferences_decide_exactly_between_equal_costs(size):
    chance = Random(size)
    for entrants, _ in event(size, 8, chance):
        wishes = {"apart": some_pairs(entrants, 0.3, chance), "met_before": some_pairs(entrants, 0.6, chance)}
        assert_optimal(entrants, pair(entrants, **wishes), **wishes)


def test_a_large_field_honours_preferences_at_no_cost():
    chance = Random(1)
    *_, (entrants, plain) = event(301, 4, chance, draws=0)
    wishes = {"apart": some_pairs(entrants, 0.1, chance), "met_before": some_pairs(entrants, 0.2, chance)}
    ours = figures(entrants, all_tables(entrants, pair(entrants, **wishes)), **wishes)
    assert ours == (*figures(entrants, all_tables(entrants, plain))[:4], 0, 0)


def test_a_large_field_meets_old_opponents_before_it_seats_a_pair_to_keep_apart():
    entrants, chance = newcomers(140), Random(2)
    apart = some_pairs(entrants, 0.5, chance)
    met_before = some_pairs(entrants, 1, chance) - apart
    assert not unordered(pair(entrants, apart=apart, met_before=met_before)) & apart


def test_awkward_large_rounds_match_few_players_by_name():
    for entrants, _ in event(1025, 14, Random(3)):
        middle = sorted(entrant.points for entrant in entrants)[len(entrants) // 2]
        lower_half_had_byes = [entrant._replace(byes=int(entrant.points <= middle)) for entrant in entrants]
        assert max(matched_by_name(entrants), matched_by_name(lower_half_had_byes)) <= 40


@pytest.mark.parametrize("seed", range(20))
def test_p1_the_only_clean_round_is_found(seed):
    pairing = pair(having_played("ABCD", "AB CD AC BD"), seed=seed)
    assert unordered(pairing) == {frozenset("AD"), frozenset("BC")}


def test_p1_with_no_clean_round_the_cost_shows_the_one_rematch():
    assert pair(having_played("ABCDEF", "AB CD EF AD BE CF AF BC DE")).cost == Cost(1, 0, 0)


def test_the_bye_moves_up_rather_than_repeat_and_repeats_rather_than_force_a_rematch():
    ana, bo, cy = Entrant("Ana", 6), Entrant("Bo", 3, byes=1), Entrant("Cy", -1, byes=2)
    assert pair([ana, bo, cy]) == Pairing([("Bo", "Cy")], "Ana", Cost(0, 0, 49 + 16))
    assert pair([ana, bo._replace(opponents=["Cy"]), cy]) == Pairing([("Ana", "Bo")], "Cy", Cost(0, 1, 9))


def test_tables_run_from_the_top_with_the_higher_score_first():
    *_, (entrants, pairing) = event(101, 6, Random(4))
    points = {entrant.name: entrant.points for entrant in entrants}
    scores = [(points[one], points[other]) for one, other in pairing.tables]
    assert scores == sorted(((max(both), min(both)) for both in scores), reverse=True)


@pytest.mark.parametrize(("size", "rounds_after"), [(9, 2), (30, None), (200, None)])
def test_the_seed_decides_and_the_order_of_entrants_does_not(size, rounds_after):
    *_, (entrants, _) = event(size, 2, Random(5), draws=0, drops=0)
    pairings = [pair(entrants, seed=seed, rounds_after=rounds_after) for seed in range(-3, 4)]
    assert pairings == [pair(entrants[::-1], seed=seed, rounds_after=rounds_after) for seed in range(-3, 4)]
    assert len(set(map(unordered, pairings))) >= 5


def test_another_process_pairs_the_same():
    script = """
from random import Random
from engine.tournament.swiss import pair
from tests.engine.tournament.swiss_events import tangled
for size in range(2, 150, 7):
    entrants = tangled(size, Random(size))
    apart = {frozenset((f"P{number}", f"P{number + 2}")) for number in range(size)}
    print(pair(entrants, rounds_after=2), pair(entrants, apart=apart))
"""
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", script],
            cwd=Path(__file__).parents[3],
            env={**os.environ, "PYTHONHASHSEED": hash_seed},
        )
        for hash_seed in "12"
    )
    assert first == second != b""


@pytest.mark.parametrize("rounds_after", [None, 3])
def test_fields_of_none_and_one(rounds_after):
    assert pair([], rounds_after=rounds_after) == Pairing([], None, Cost(0, 0, 0))
    alone = [Entrant("Ana", 3, ["Gone"], byes=1)]
    assert pair(alone, rounds_after=rounds_after) == Pairing([], "Ana", Cost(0, 1, 0))


def test_a_meeting_counts_when_only_one_side_lists_it():
    entrants = [Entrant("Ana", 3, ["Bo"]), Entrant("Bo", 3), Entrant("Cy", 0), Entrant("Di", 0)]
    assert {pair(entrants, seed=seed).cost for seed in range(10)} == {Cost(0, 0, 18)}


@pytest.mark.parametrize(
    ("attempt", "code"),
    [
        (lambda: pair([Entrant("Ana", 0), Entrant("Ana", 3)]), "repeated_player"),
        (lambda: pair([Entrant("Ana", 0), Entrant("Bo", 10**20)]), "points_too_far_apart"),
        (lambda: cost_of([Entrant("Ana", 0)], [("Ana", "Bo")], None), "unknown_player"),
    ],
)
def test_refusals(attempt, code):
    with pytest.raises(Invalid) as refused:
        attempt()
    assert [fault.code for fault in refused.value.faults] == [code]


@pytest.mark.parametrize("folder", real_events())
def test_real_rounds_pair_again_at_no_higher_cost(folder):
    rows = list(csv.DictReader((folder / "results.csv").read_text(encoding="utf-8").splitlines()))
    rows.sort(key=lambda row: int(row["round"]))
    players = {}
    for _, group in groupby(rows, key=lambda row: row["round"]):
        matches = [(row["player"], row["opponent"], int(row["wins"]) - int(row["losses"])) for row in group]
        tables = [(player, opponent) for player, opponent, _ in matches if opponent]
        byes = [player for player, opponent, lead in matches if not opponent and lead > 0]
        # Several byes in a round were awarded, not paired.
        bye = byes[0] if len(byes) == 1 else None
        names = [name for table in [*tables, [bye]] for name in table if name]
        entrants = [players.get(name, Entrant(name, 0)) for name in names]

        pairing = pair(entrants)
        assert figures(entrants, all_tables(entrants, pairing))[:3] <= cost_of(entrants, tables, bye)

        for player, opponent, lead in matches:
            for name, other, margin in ((player, opponent, lead), (opponent, player, -lead)):
                _, points, met, had = players.get(name, Entrant(name, 0))
                points += 3 if margin > 0 else 1 if margin == 0 else 0
                players[name] = Entrant(name, points, (*met, other), had + (not other and margin > 0))
