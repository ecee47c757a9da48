"""What holds for every match. A failure names its seed, which `random_match` turns back into the log."""

import json
from collections import Counter
from copy import deepcopy
from random import Random

import msgspec

from engine.plantalea import PLANTALEA, comparison, replay
from tests.engine.plantalea.cases import CASE_EDITION
from tests.engine.plantalea.logs import read, verdict_on
from tests.engine.plantalea.random_matches import random_match

MATCHES = [(seed, *random_match(seed)) for seed in range(400)]
ODD_VALUES = [None, True, 0, -1, 3, 1.5, 10**30, "", "\0", "\ud800", "x" * 200, [], {}, [[]], {"ada": None}]
ODD_VALUES += ["ada", "bo", "001", "061", "066", "087", "999", "light", "rarity", "easy", "time", ["ada"]]


def judged(log):
    return verdict_on(log, CASE_EDITION)


def shuffled_keys(value, random):
    if isinstance(value, dict):
        return {key: shuffled_keys(value[key], random) for key in random.sample(list(value), len(value))}
    return [shuffled_keys(item, random) for item in value] if isinstance(value, list) else value


def places(value):
    """Every (container, key or index) in some JSON data."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


def mutated(log, random):
    log = deepcopy(log)
    everywhere = list(places(log))
    container, key = random.choice(everywhere)
    alike = [other[at] for other, at in everywhere if type(other[at]) is type(container[key])]
    match random.randrange(6):
        case 0:
            del container[key]
        case 1:
            container[key] = deepcopy(random.choice(ODD_VALUES))
        case 2 if isinstance(container, list):
            container.append(deepcopy(container[key]))
        case _:
            container[key] = deepcopy(random.choice(alike))
    return log


def mutants():
    for seed, log, _ in MATCHES:
        random = Random(seed)
        for _ in range(4):
            yield seed, log, mutated(log, random)


def follow(log, path):
    for step in path.split("/")[1:]:
        log = log[int(step) if isinstance(log, list) else step.replace("~1", "/").replace("~0", "~")]
    return log


def test_the_generator_reaches_the_rare_turns():
    logs = [log for _, log, _ in MATCHES]
    results = [result for _, _, expected in MATCHES for result in expected["rounds"]]
    rounds = [round_ for log in logs for round_ in log["rounds"]]
    assert {log.get("ending", {}).get("reason") for log in logs} == {None, "time", "concession"}
    assert any(log["mode"] == "easy" and log["rounds"] for log in logs)
    assert any(result["winner"] is None for result in results)
    assert any(len(round_["sudden_death"]) > 2 for round_ in rounds)
    assert any(len(matchup["actions_played"]) == 2 for round_ in rounds for matchup in round_["matchups"])
    wagers = [(card, log["before"][name]) for log in logs for name, card in log.get("wagers", {}).items()]
    assert any(card in holding["resting"] for card, holding in wagers)


def test_the_verdict_agrees_with_moving_the_cards_by_hand():
    for seed, log, expected in MATCHES:
        assert judged(log) == expected, seed


def test_cards_are_neither_made_nor_lost():
    def total(holdings):
        return sum((Counter(holding["owned"]) for holding in holdings.values()), Counter())

    for seed, log, _ in MATCHES:
        after = judged(log)["after"]
        assert total(after) == total(log["before"]), seed
        assert all(Counter(held["resting"]) <= Counter(held["owned"]) for held in after.values()), seed


def test_scores_stay_within_their_bounds():
    for seed, log, _ in MATCHES:
        verdict = judged(log)
        assert max(verdict["score"].values()) <= log["best_of"] // 2 + 1, seed
        for result in verdict["rounds"]:
            assert sum(result["points"].values()) <= len(result["scores"]) == 5, seed
            assert all(1 <= score <= 99 for scores in result["scores"] for score in scores.values()), seed


def test_the_order_of_the_players_changes_nothing():
    for seed, log, expected in MATCHES:
        swapped = log | {"players": log["players"][::-1]}
        assert judged(swapped) == expected, seed
        assert comparison.moves(read(swapped)) == comparison.moves(read(log)), seed


def test_the_order_of_keys_changes_neither_a_result_nor_an_error():
    for seed, _, mutant in mutants():
        # A lone surrogate is a syntax error, whose column does move with the keys.
        if "\\ud800" not in json.dumps(mutant):
            assert judged(shuffled_keys(mutant, Random(seed))) == judged(mutant), seed


def test_leaving_out_the_collections_changes_only_after():
    for seed, log, expected in MATCHES:
        verdict = judged({key: value for key, value in log.items() if key != "before"})
        assert verdict == {key: value for key, value in expected.items() if key != "after"}, seed


def test_a_series_equals_its_rounds_played_one_by_one():
    for seed in range(200):
        log, _ = random_match(seed, wagers=False)
        whole, holdings = judged(log), log["before"]
        for round_, result in zip(log["rounds"], whole["rounds"], strict=True):
            single = log | {"best_of": 1, "rounds": [round_], "before": holdings}
            single["ending"] = {"reason": "time"}
            if result["winner"]:
                del single["ending"]
            part = judged(single)
            assert part["rounds"] == [result], seed
            holdings = part["after"]
        assert holdings == whole["after"], seed


def test_the_outcome_says_what_the_verdict_says():
    for seed, log, expected in MATCHES:
        judgement = PLANTALEA.judge(read(log), CASE_EDITION)
        outcome = judgement.outcome
        assert (judgement.verdict, judgement.fault, outcome.score) == (expected, None, expected["score"]), seed
        assert msgspec.to_builtins(outcome.transfer) == expected["transfer"], seed
        assert outcome.draws == sum(result["winner"] is None for result in expected["rounds"]), seed
        for player in log["players"]:
            assert (outcome.places[player] == 1) == (expected["winner"] in (player, None)), seed
            assert outcome.points[player] == sum(each["points"][player] for each in expected["rounds"]), seed
            lineups = [round_["lineups"][player] for round_ in log["rounds"]]
            assert [plants[:5] for plants in outcome.used[player]] == lineups, seed


def test_a_log_survives_being_written_out():
    for seed, log, expected in MATCHES:
        assert replay(msgspec.json.encode(read(log)), CASE_EDITION) == expected, seed


def test_a_changed_log_gets_a_verdict_that_points_into_it():
    codes = set()
    for seed, _, mutant in mutants():
        for error in judged(mutant).get("errors", ()):
            codes.add(error["code"])
            assert error["message"].isprintable(), seed
            if error["path"] != "/game":
                follow(mutant, error["path"])
    assert len(codes) >= 15


def test_whatever_can_be_read_can_be_told_and_compared():
    for seed, log, mutant in mutants():
        verdict = judged(mutant)
        if not verdict["valid"] and verdict["errors"][0]["code"] == "malformed":
            continue
        first, second = read(log), read(mutant)
        assert PLANTALEA.tell(second, CASE_EDITION)[-1].startswith("Not legal") != verdict["valid"], seed
        same = comparison.moves(first) == comparison.moves(second)
        assert (PLANTALEA.first_difference(first, second, CASE_EDITION) is None) == same, seed
        assert (PLANTALEA.first_difference(second, first, CASE_EDITION) is None) == same, seed


def test_damaged_bytes_get_a_verdict_that_is_json():
    for seed, log, _ in MATCHES:
        random, data = Random(seed), json.dumps(log).encode()
        cut = random.randrange(len(data))
        for damaged in (data[:cut], random.randbytes(40)):
            assert replay(damaged, CASE_EDITION)["errors"][0]["code"] == "malformed", seed
        verdict = replay(data[:cut] + random.randbytes(1) + data[cut + 1 :], CASE_EDITION)
        assert json.loads(msgspec.json.encode(verdict)) == verdict, seed
