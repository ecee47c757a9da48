"""Rulings that random matches meet too rarely to prove."""

from dataclasses import replace

import msgspec
import pytest

from engine.plantalea import PLANTALEA, SAMPLE
from tests.engine.plantalea.logs import (
    ADA,
    BO,
    error_in,
    log_of,
    matchups,
    read,
    tied_round,
    verdict_on,
    won_round,
)

OWNED = dict.fromkeys(ADA, 1)


def sample_with(number, **values):
    card = msgspec.structs.replace(SAMPLE.cards[number], **values)
    return replace(SAMPLE, cards={**SAMPLE.cards, number: card})


@pytest.mark.parametrize(("printed", "final"), [(95, 99), (90, 95), (3, 8)])
@pytest.mark.parametrize("order", [["ada", "bo"], ["bo", "ada"]])
def test_the_bounds_apply_once_after_both_actions(printed, final, order):
    log = log_of(won_round(actions={"ada": "066", "bo": "065"}, matchups=matchups(light=order)))
    assert verdict_on(log, sample_with("001", light=printed))["rounds"][0]["scores"][0]["ada"] == final


def test_a_resting_card_is_named_with_its_wait_and_its_player():
    before = {"ada": {"owned": OWNED, "resting": {"003": 1}, "rounds_played": 2}}
    fault = PLANTALEA.judge(read(log_of(won_round(), cycle=True, before=before)), SAMPLE).fault
    assert (fault.code, fault.path, fault.player) == ("card_resting", "/rounds/0/lineups/ada/1", "ada")
    assert fault.message == "Round 1: ada's Spider Plant (003) is resting for 3 more rounds."


def test_a_withheld_plant_is_not_given_away_to_the_opponent():
    log = log_of(tied_round((None, "011")), before={"ada": {"owned": OWNED | {"012": 1}}})
    (error,) = verdict_on(log)["errors"]
    assert error["code"] == "plant_withheld"
    assert "012" not in error["message"]


def test_a_blank_score_matters_only_when_it_is_compared():
    log = log_of(won_round())
    assert error_in(log, sample_with("001", light=None)) == ("values_missing", "/rounds/0/lineups/ada/0")
    assert verdict_on(log, sample_with("001", care=None))["valid"]
    path = "/rounds/0/sudden_death/0/plants/bo"
    assert error_in(log_of(tied_round(("011", "012"))), sample_with("012", light=None))[1] == path


def test_a_blank_action_matters_only_when_played_where_it_could_be_legal():
    def log(**played):
        return log_of(won_round(actions={"ada": "066"}, matchups=matchups(**played)))

    edition = sample_with("066", effect=None, covers=None)
    assert verdict_on(log(), edition)["valid"]
    assert error_in(log(light=["ada"]), edition) == ("values_missing", "/rounds/0/actions/ada")
    assert error_in(log(rarity=["ada"]), edition)[0] == "action_ineligible"


def test_cards_named_are_those_shown_chosen_or_staked():
    round_ = tied_round(("011", None)) | {"actions": {"bo": "061"}}
    named = PLANTALEA.cards_named(read(log_of(round_, won_round(), wagers={"ada": "071", "bo": "072"})))
    assert named == {"ada": {*ADA, "011", "071"}, "bo": {*ADA, *BO, "061", "072"}}
