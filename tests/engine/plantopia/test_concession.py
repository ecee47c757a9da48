"""Logs and slips in which somebody concedes."""

import pytest

from engine.description import describe
from engine.faults import Invalid
from engine.game import Difference, Slip, Terms
from engine.plantopia import CLASSIC, PLANTOPIA, frames
from engine.plantopia.counting import PLANTOPIA_COUNTING
from tests.engine.plantopia.logs import fault_in, garden, log_of, plant, read, round_of, sheet, verdict_on

SHEET = sheet(ada=garden(("violet", 3)), bo=garden(("violet", 2)), cy=garden(("violet", 1)))
TERMS = Terms(players=("ada", "bo", "cy"), edition=CLASSIC.slug)
POINTS = {"ada": 6, "bo": 4, "cy": 2}


def without_time(log):
    return {key: value for key, value in log.items() if key != "ending"}


@pytest.mark.parametrize(
    ("conceded", "places", "words"),
    [
        ([], [1, 2, 3], "ada won."),
        (["ada"], [3, 1, 2], "ada conceded. bo won."),
        (["bo", "ada"], [2, 3, 1], "bo and ada conceded, so cy won."),
    ],
)
def test_those_who_concede_place_last_and_a_slip_can_say_the_same(conceded, places, words):
    judgement = PLANTOPIA.judge(read(SHEET | {"conceded": conceded}), CLASSIC)
    outcome = judgement.outcome
    assert (outcome.score, list(outcome.places.values())) == (POINTS, places)
    assert (judgement.verdict.get("conceded"), describe(outcome, {}).verdict) == (conceded or None, words)
    noted = PLANTOPIA.judge_slip(Slip(wins=POINTS, places=outcome.places, conceded=outcome.conceded), TERMS, CLASSIC)
    assert (noted.places, noted.conceded) == (outcome.places, outcome.conceded)


@pytest.mark.parametrize(
    ("conceded", "places", "path"),
    [
        ("di", (1, 2, 3), "/conceded"),
        ("ada", (1, 2, 3), "/places/ada"),
        ("cy", (1, 2, 2), "/places/cy"),
        ("cy", (2, 1, 3), "/places/ada"),
    ],
)
def test_slips_whose_places_do_not_fit_the_concession(conceded, places, path):
    slip = Slip(wins=POINTS, places=dict(zip(POINTS, places, strict=True)), conceded=conceded)
    with pytest.raises(Invalid) as caught:
        PLANTOPIA.judge_slip(slip, TERMS, CLASSIC)
    assert caught.value.faults[0].path == path


@pytest.mark.parametrize(
    ("keys", "fault"),
    [
        ({"conceded": ["bo", "ada"]}, None),
        ({"conceded": ["bo"]}, ("game_unfinished", "/gardens")),
        ({"conceded": ["bo", "ada"], "winners": ["ada"]}, ("wrong_winner", "/winners")),
        ({"conceded": ["di"]}, ("malformed", "/conceded/0")),
        ({"conceded": ["bo", "bo"]}, ("malformed", "/conceded/1")),
        ({"conceded": ["ada", "bo", "cy"]}, ("malformed", "/conceded")),
    ],
)
def test_concessions_end_a_game_once_one_player_is_left(keys, fault):
    assert fault_in(without_time(SHEET) | keys) == fault


def test_the_story_and_the_last_frame_tell_of_it():
    log = read(without_time(log_of(round_of(plant("twolips")), conceded=["ada"])))
    story = PLANTOPIA.tell(log, CLASSIC)
    assert story[-5:-2] == ["ada concedes.", "1. bo, 0 points", "2. ada, 2 points (conceded)"]
    assert story[-1] == "bo wins with 0 points."
    assert [frame.caption.endswith(" ada concedes.") for frame in frames(log, CLASSIC)] == [False] * 3 + [True]


def test_it_is_a_loss_in_the_statistics():
    log = SHEET | {"conceded": ["ada"]}
    marks = PLANTOPIA_COUNTING.marks(read(log), verdict_on(log), CLASSIC)
    assert {mark.player: mark.lead for mark in marks} == {"ada": -1, "bo": 1, "cy": -1}


def test_logs_agree_only_on_the_same_concessions():
    plain, none, two = read(SHEET), read(SHEET | {"conceded": []}), read(SHEET | {"conceded": ["bo", "ada"]})
    assert PLANTOPIA.moves(plain, CLASSIC) == PLANTOPIA.moves(none, CLASSIC) != PLANTOPIA.moves(two, CLASSIC)
    assert PLANTOPIA.first_difference(plain, two, CLASSIC) == Difference(
        "/conceded", "Concessions", "nobody concedes", "bo concedes, then ada"
    )


def test_a_bare_concession_shows_play_only_from_whoever_concedes():
    log = read(log_of(conceded=["bo"]))
    assert (PLANTOPIA.shows_play(log, "bo"), PLANTOPIA.shows_play(log, "ada")) == (True, False)
