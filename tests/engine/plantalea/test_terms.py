import msgspec
import pytest

from engine.faults import Invalid
from engine.game import Cards, Terms
from engine.plantalea import PLANTALEA, SAMPLE, replay
from tests.engine.plantalea.logs import ADA, faults_of, log_of, read, won_round

WAGERS = {"ada": "071", "bo": "012"}


def terms(**changes):
    return Terms(**{"players": ("ada", "bo"), "edition": "sample"} | changes)


@pytest.mark.parametrize("changes", [{}, {"mode": "easy", "cycle": True}, {"best_of": 5, "wagers": WAGERS}])
def test_playable_terms(changes):
    assert PLANTALEA.check_terms(terms(**changes)) is None


@pytest.mark.parametrize(
    ("changes", "code", "path"),
    [
        ({"players": ("ada",)}, "invalid_terms", "/players"),
        ({"players": ("ada", "ada")}, "invalid_terms", "/players"),
        ({"players": ("ada", "bo", "cy")}, "invalid_terms", "/players"),
        ({"best_of": 2}, "invalid_terms", "/best_of"),
        ({"mode": "hard"}, "invalid_terms", "/mode"),
        ({"wagers": {"ada": "001", "cy": "002"}}, "invalid_terms", "/wagers"),
        ({"wagers": {"ada": "001"}}, "wager_one_sided", "/wagers"),
        ({"mode": "easy", "best_of": 3, "wagers": WAGERS}, "easy_game", "/best_of"),
        ({"mode": "easy", "wagers": WAGERS}, "easy_game", "/wagers"),
    ],
)
def test_unplayable_terms(changes, code, path):
    with pytest.raises(Invalid) as raised:
        PLANTALEA.check_terms(terms(**changes))
    assert faults_of(raised) == [(code, path)]


def test_terms_that_the_log_leaves_out_come_from_the_match():
    agreed = terms(players=("bo", "ada"), edition="first", best_of=3, cycle=True, wagers=WAGERS)
    log = PLANTALEA.bind(read(log_of()), agreed, {})
    assert (log.best_of, log.mode, log.cycle, log.wagers) == (3, "standard", True, WAGERS)
    assert (PLANTALEA.edition_named(read(log_of())), PLANTALEA.edition_named(log)) == ("sample", "first")
    assert PLANTALEA.bind(log, agreed, {}) == log


@pytest.mark.parametrize(
    "stated",
    [
        {"players": ["ada", "cy"]},
        {"edition": "first"},
        {"best_of": 1},
        {"mode": "easy"},
        {"cycle": False},
        {"wagers": {}},
        {"wagers": WAGERS | {"bo": "013"}},
    ],
)
def test_a_contrary_term_is_refused_even_when_it_is_the_default(stated):
    with pytest.raises(Invalid) as raised:
        PLANTALEA.bind(read(log_of(**stated)), terms(best_of=3, cycle=True, wagers=WAGERS), {})
    assert faults_of(raised) == [("terms_mismatch", f"/{next(iter(stated))}")]


def test_a_submitted_before_is_never_kept():
    log = read(log_of(won_round(), before={"ada": {"owned": dict.fromkeys(ADA, 1)}}))
    assert "after" not in replay(PLANTALEA.bind(log, terms(), {}), SAMPLE)
    bound = PLANTALEA.bind(log, terms(), {"ada": Cards({"001": 1})})
    assert replay(bound, SAMPLE)["errors"][0]["code"] == "card_not_owned"


def test_a_bound_log_can_be_checked_offline():
    before = {"ada": Cards(dict.fromkeys([*ADA, "071"], 1), {"071": 1}, 2)}
    bound = PLANTALEA.bind(read(log_of(won_round())), terms(cycle=True, wagers=WAGERS), before)
    verdict = replay(msgspec.json.encode(bound), SAMPLE)
    assert verdict == replay(bound, SAMPLE)
    assert verdict["after"]["ada"]["resting"] == dict.fromkeys([*ADA, "071", "012"], 1)
