import pytest

from engine.plantalea import SAMPLE, tell
from tests.engine.plantalea.cases import CASE_EDITION
from tests.engine.plantalea.logs import log_of, matchups, read, tied_round, won_round

WAGERS = {"ada": "071", "bo": "012"}


def story(*rounds, **changes):
    return tell(read(log_of(*rounds, **changes)), SAMPLE)


def test_only_an_invented_edition_is_called_so():
    assert "invented, not the printed ones" in story()[1]
    assert tell(read(log_of()), CASE_EDITION)[1] == "Edition: test."


def test_the_heading_gives_the_terms():
    assert story(mode="easy", cycle=True)[0] == "Plantalea: ada against bo, the easy game, with a resting cycle."


def test_calls_alternate_from_the_first_caller():
    lines = story(won_round(first_caller="bo"))[3:8]
    assert [line.split()[1] for line in lines] == ["bo", "ada", "bo", "ada", "bo"]


def test_both_actions_are_told_with_the_final_scores():
    line = story(won_round(actions={"ada": "066", "bo": "065"}, matchups=matchups(light=["ada", "bo"])))[3]
    assert line.endswith(
        "ada plays Grow Light (066) for +15 and bo plays Thrips (065) for -10, making it 76 to 74. Point to ada."
    )


def test_a_drawn_round_and_a_sudden_death():
    lines = story(tied_round((None, None)), tied_round((None, "012")))
    assert "  Round 1 is drawn at 0-0." in lines
    assert lines[-3:] == [
        "  Sudden death on light: ada has no Plant left, bo's Monstera (012) has 74.",
        "  bo wins round 2 in sudden death, after 0-0.",
        "bo wins the match, 1-0.",
    ]


@pytest.mark.parametrize(
    ("ending", "closing"),
    [
        (
            {"reason": "time"},
            [
                "Time is called.",
                "ada wins the match, 1-0.",
                "Both wagers go back, because the series was not decided.",
            ],
        ),
        (
            {"reason": "concession", "player": "ada"},
            ["ada concedes.", "bo wins the match, 0-1.", "bo takes ada's Pink Princess Philodendron (071)."],
        ),
    ],
)
def test_a_series_that_ends_early(ending, closing):
    assert story(won_round(), best_of=3, wagers=WAGERS, ending=ending)[-3:] == closing


def test_an_illegal_match_is_told_up_to_its_fault():
    *legal, last = story(won_round(matchups=matchups(humidity=["bo"])))
    assert legal == story(won_round())[:5]
    assert last.startswith("Not legal: Round 1: bo plays an Action in matchup 3")
    assert last.endswith("(action_not_declared at /rounds/0/matchups/2/actions_played/0)")
