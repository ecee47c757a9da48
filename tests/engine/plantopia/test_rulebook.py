"""The rulebook's worked examples."""

import pytest

from engine.plantopia import CLASSIC, frames
from engine.plantopia.species import SKY
from tests.engine.plantopia.logs import (
    HEADING,
    SUN,
    ada_after,
    draw,
    error_in,
    fault_in,
    garden,
    grow,
    levels,
    log_of,
    plant,
    read,
    round_of,
    sheet,
)

TWO_SUNS = ("sun", "sun", "rain", "rain", "wind")
CACTUS_OF_LEVEL_2 = round_of(plant("pointless-cactus"), sky=SUN)


def test_suckulent_is_planted_by_giving_up_a_baby_cactus_of_level_2():
    suckulent = round_of(plant("suckulent", replacing=1))
    assert levels(log_of(CACTUS_OF_LEVEL_2, suckulent)) == [("suckulent", 0)]
    assert error_in(log_of(round_of(plant("pointless-cactus"), sky=TWO_SUNS), suckulent)) == {
        "code": "wrong_baby",
        "path": "/rounds/1/planting/0/replacing",
        "message": "Round 2: ada's Suckulent needs a Baby Cactus of level 2; Pointless Cactus is level 1.",
    }


def test_two_cards_grow_suckulent_from_level_0_to_1():
    planted = [CACTUS_OF_LEVEL_2, round_of(plant("suckulent", replacing=1))]
    grown = log_of(*planted, round_of(grow(2)))
    assert levels(grown) == [("suckulent", 1)]
    assert ada_after(grown)["hand"] == ada_after(log_of(*planted))["hand"] + 1 - 2


def test_three_players_and_two_cards_from_the_deck_make_the_five_weather_cards():
    def game(*deck):
        weather = {"deck": deck, "played": {"ada": "sun", "bo": "rain", "cy": "sun"}}
        rounds = [{"planting": [draw("ada"), draw("bo"), draw("cy")], "weather": weather}]
        return HEADING | {"players": ["ada", "bo", "cy"], "rounds": rounds}

    assert frames(read(game("rain", "wind")), CLASSIC)[-1].weather == ("rain", "wind", "sun", "rain", "sun")
    assert fault_in(game("rain")) == ("weather_count", "/rounds/0/weather/deck")


def test_two_sets_of_a_growth_condition_give_two_levels():
    sky = ("sun", "sun", "wind", "wind", "rain")
    assert levels(log_of(round_of(plant("cutetus"), sky=sky))) == [("cutetus", 2)]


@pytest.mark.parametrize(
    ("card", "grown"), [("pepper-tree", 2), ("impossible-tree", 1), ("money-plant", 1), ("thornos", 0)]
)
def test_growth_under_two_suns_two_rains_and_a_wind(card, grown):
    assert CLASSIC.species[card].levels_by_sky[sum(SKY[weather] for weather in TWO_SUNS)] == grown


def test_lily_of_the_rainbow_at_level_2_beside_three_plants_of_level_3_scores_10():
    plants = garden(("lily-of-the-rainbow", 2), ("violet", 3), ("cattus", 3), ("gum-tree", 3))
    assert ada_after(sheet(ada=plants))["plants"][0] == {
        "card": "lily-of-the-rainbow",
        "name": "Lily-of-the-Rainbow",
        "level": 2,
        "points": 10,
        "level_points": 4,
        "bonus_points": 6,
        "why": "4 for level 2 at 2 a level, plus 6 for 3 plants at level 3 at 2 each",
    }


def test_bufftus_at_level_1_among_four_kinds_scores_11():
    plants = garden(("bufftus", 1), ("cattus", 0), ("cutetus", 0), ("violet", 0), ("geometree", 0))
    bufftus = ada_after(sheet(ada=plants))["plants"][0]
    assert (bufftus["level_points"], bufftus["bonus_points"], bufftus["points"]) == (3, 8, 11)


def test_a_plant_with_two_treevolved_icons_is_one_plant_towards_the_end():
    def unhurried(*cards):
        log = sheet(ada=garden(*[(card, 0) for card in cards]))
        return {key: value for key, value in log.items() if key != "ending"}

    assert fault_in(unhurried("dogtus", "dogtus", "symmetree")) == ("game_unfinished", "/gardens")
    assert fault_in(unhurried("dogtus", "dogtus", "symmetree", "battus")) is None
