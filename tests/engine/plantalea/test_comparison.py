import pytest

from engine.game import Difference
from engine.plantalea import PLANTALEA, SAMPLE, comparison
from tests.engine.plantalea.logs import ADA, BO, log_of, matchups, read, tied_round, won_round

GROW_LIGHT = won_round(actions={"ada": "066"}, matchups=matchups(light=["ada"]))


def both_play(*order):
    return log_of(won_round(actions={"ada": "066", "bo": "065"}, matchups=matchups(light=list(order))))


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (log_of(won_round()), log_of(won_round(), players=["bo", "ada"])),
        (log_of(won_round()), log_of(won_round(winner="ada"), winner="ada")),
        (log_of(won_round()), log_of(won_round(), played_at="2026-03-14T19:30:00Z")),
        (log_of(won_round()), log_of(won_round(actions={"bo": "061"}))),
        (both_play("ada", "bo"), both_play("bo", "ada")),
    ],
    ids=["player order", "claims", "time", "an unplayed Action", "order of Actions"],
)
def test_the_same_play_written_differently(first, second):
    assert comparison.moves(read(first)) == comparison.moves(read(second))
    assert PLANTALEA.first_difference(read(first), read(second), SAMPLE) is None


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        (
            log_of(won_round()),
            log_of(won_round(first_caller="bo")),
            ("/rounds/0/first_caller", "Round 1", "ada calls first", "bo calls first"),
        ),
        (
            log_of(won_round()),
            log_of(won_round(lineups={"ada": [*ADA[:4], "011"], "bo": ["012", *BO[1:]]})),
            (
                "/rounds/0/lineups/bo/0",
                "Round 1, matchup 1",
                "bo shows Snake Plant (002)",
                "bo shows Monstera (012)",
            ),
        ),
        (
            log_of(won_round()),
            log_of(GROW_LIGHT),
            (
                "/rounds/0/matchups/0",
                "Round 1, matchup 1",
                "ada plays no Action",
                "ada plays Grow Light (066)",
            ),
        ),
        (
            log_of(GROW_LIGHT),
            log_of(GROW_LIGHT | {"actions": {"ada": "065"}}),
            (
                "/rounds/0/actions/ada",
                "Round 1, matchup 1",
                "ada plays Grow Light (066)",
                "ada plays Thrips (065)",
            ),
        ),
        (
            log_of(tied_round()),
            log_of(tied_round(("011", None))),
            ("/rounds/0", "Round 1, sudden death 1", "the round is over", "the category is light"),
        ),
        (
            log_of(won_round()),
            log_of(won_round(), won_round()),
            ("/rounds", "Round 2", "the match is over", "ada calls first"),
        ),
        (
            log_of(ending={"reason": "time"}),
            log_of(ending={"reason": "concession", "player": "bo"}),
            ("/ending", "The end of the match", "time is called", "bo concedes"),
        ),
    ],
    ids=["caller", "earliest Plant", "Action played", "which Action", "sudden death", "length", "ending"],
)
def test_the_first_difference(first, second, expected):
    assert comparison.moves(read(first)) != comparison.moves(read(second))
    assert PLANTALEA.first_difference(read(first), read(second), SAMPLE) == Difference(*expected)
