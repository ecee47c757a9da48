import pytest

from engine.faults import Invalid
from engine.game import Slip, Terms, Transfer
from engine.plantalea import PLANTALEA, SAMPLE
from tests.engine.plantalea.cases import CASE_EDITION
from tests.engine.plantalea.logs import ADA, faults_of, read
from tests.engine.plantalea.random_matches import random_match

TERMS = Terms(players=("ada", "bo"), edition="sample", best_of=3, wagers={"ada": "071", "bo": "012"})


def judged(ada=2, bo=0, **rest):
    return PLANTALEA.judge_slip(Slip(**{"wins": {"ada": ada, "bo": bo}} | rest), TERMS, SAMPLE)


@pytest.mark.parametrize(
    ("slip", "places", "transfer"),
    [
        ({"ada": 2, "bo": 1}, (1, 2), Transfer("012", "bo", "ada")),
        ({"ada": 0, "bo": 1}, (2, 1), None),
        ({"ada": 1, "bo": 1}, (1, 1), None),
        ({"ada": 1, "bo": 0, "conceded": "ada"}, (2, 1), Transfer("071", "ada", "bo")),
    ],
    ids=["decided", "ahead at time", "level at time", "conceded while ahead"],
)
def test_who_wins_and_who_takes_the_wager(slip, places, transfer):
    outcome = judged(**slip)
    assert ((outcome.places["ada"], outcome.places["bo"]), outcome.transfer) == (places, transfer)


def test_rounds_with_no_plants_noted_still_count():
    assert judged(draws=1, plants={"ada": [ADA]}).used == {"ada": [ADA, [], []], "bo": [[], [], []]}


def test_the_limits_are_inclusive():
    outcome = judged(draws=98, plants={"ada": [["001"] * 205]})
    assert (len(outcome.used["ada"]), len(outcome.used["ada"][0])) == (100, 205)


@pytest.mark.parametrize(
    ("slip", "code", "path"),
    [
        ({"ada": 3}, "impossible_score", "/wins/ada"),
        ({"bo": -1}, "impossible_score", "/wins/bo"),
        ({"bo": 2}, "impossible_score", "/wins"),
        ({"draws": -1}, "impossible_score", "/draws"),
        ({"draws": 99}, "impossible_score", "/draws"),
        ({"wins": {"ada": 2}}, "malformed", "/wins"),
        ({"wins": {"ada": 2, "bo": 0, "cy": 0}}, "malformed", "/wins/cy"),
        ({"conceded": "cy"}, "malformed", "/conceded"),
        ({"conceded": "bo"}, "series_overrun", "/conceded"),
        ({"plants": {"cy": []}}, "malformed", "/plants/cy"),
        ({"plants": {"ada": [ADA] * 3}}, "malformed", "/plants/ada"),
        ({"plants": {"ada": [["001"] * 206]}}, "malformed", "/plants/ada/0"),
        ({"plants": {"bo": [["001", "999"]]}}, "unknown_card", "/plants/bo/0/1"),
        ({"plants": {"bo": [[], ["066"]]}}, "not_a_plant", "/plants/bo/1/0"),
    ],
)
def test_a_slip_that_no_match_could_produce(slip, code, path):
    with pytest.raises(Invalid) as raised:
        judged(**slip)
    assert faults_of(raised) == [(code, path)]


def test_the_slip_of_a_match_has_the_outcome_of_its_log():
    for seed in range(150):
        log, _ = random_match(seed)
        replayed = PLANTALEA.judge(read(log), CASE_EDITION).outcome
        players, wagers = tuple(log["players"]), log.get("wagers", {})
        terms = Terms(players=players, edition="test", best_of=log["best_of"], wagers=wagers)
        conceded = log.get("ending", {}).get("player")
        slip = Slip(wins=replayed.score, draws=replayed.draws, conceded=conceded, plants=replayed.used)
        noted = PLANTALEA.judge_slip(slip, terms, CASE_EDITION)
        for name in ("places", "score", "draws", "transfer", "used"):
            assert getattr(noted, name) == getattr(replayed, name), seed
