"""A log that was finished by hand, beside the table that it left."""

import msgspec
import pytest

from engine.game import Difference
from engine.plantopia.live import PLANTOPIA_LIVE as LIVE
from engine.plantopia.live import record
from tests.engine.plantopia.live.tables import at, laid_out, moved, opened, plainly
from tests.engine.plantopia.logs import garden, plant, read, sheet

GARDEN = [("dogtus", 1), ("gum-tree", 2)]
PLANTED = laid_out({"ada": ["twolips"], "bo": []}, plants={"ada": GARDEN}, characters={"ada": "carrot"})
PLANTING = plainly(opened(), at("planting", 2))
WEATHER = plainly(PLANTING, at("weather", 2))
END = plainly(LIVE.end(WEATHER, None))


def by_hand():
    """The rounds of the game that `END` finishes, as JSON data."""
    log = msgspec.json.decode(msgspec.json.encode(record.closed_log(END, END.logged)))
    return log | {"ending": {"reason": "time"}}


def found(position, log):
    difference = LIVE.contradiction(position, read(log))
    return difference and (difference.path, difference.second)


@pytest.mark.parametrize(
    ("plants", "said"),
    [
        (GARDEN, None),
        ([("Dogtus", 3), ("gum tree", 2), ("violet", 0)], None),
        ([("dogtus", 1), ("geometree", 0)], None),
        ([("dogtus", 1), ("battus", 0)], "it has no such plant"),
        ([("gum-tree", 2), ("battus", 0)], "it has no such plant"),
        ([("dogtus", 0), ("gum-tree", 2)], "it has Dogtus at level 0"),
    ],
)
def test_a_score_sheet_must_be_able_to_follow_from_the_gardens_shown(plants, said):
    unshown = moved(PLANTED, "ada", "plant:twolips")
    assert found(unshown, sheet(ada=garden(*plants))) == (said and ("/gardens/ada", said))


def test_other_characters_or_players():
    log = sheet(ada=garden(*GARDEN)) | {"characters": {"ada": "Tomato", "bo": "potato"}}
    assert LIVE.contradiction(PLANTED, read(log)) == Difference(
        "/characters/ada", "Set-up", "ada is Carrot", "ada is Tomato"
    )
    assert found(PLANTED, sheet(cy={}))[0] == "/players"


@pytest.mark.parametrize("position", [opened(), PLANTING, WEATHER, END])
def test_a_log_that_carries_the_game_on_agrees(position):
    assert found(position, by_hand()) is None


def test_actions_count_once_they_are_shown():
    log = by_hand()
    log["rounds"][1]["planting"][0] = plant("twolips")
    assert found(moved(PLANTING, "ada", "draw"), log) is None
    assert found(WEATHER, log)[0] == found(END, log)[0] == "/rounds/1/planting/0"


def test_weather_counts_once_it_is_shown():
    log = by_hand()
    assert found(moved(WEATHER, "ada", "wind"), log) is None
    other = next(weather for weather in ("sun", "rain") if weather != WEATHER.round.shown.face_up[0])
    log["rounds"][1]["weather"]["deck"] = [other] * 3
    assert (found(PLANTING, log), found(WEATHER, log)[0]) == (None, "/rounds/1/weather/deck")
    log["rounds"][0]["weather"]["played"]["ada"] = "wind"
    assert found(PLANTING, log)[0] == "/rounds/0/weather"


def test_only_a_concession_leaves_out_a_round_whose_actions_were_shown():
    log = by_hand()
    del log["rounds"][1]
    assert (found(PLANTING, log), found(WEATHER, log)) == (None, ("/rounds/1/planting/0", "the game is over"))
    assert found(WEATHER, log | {"conceded": ["bo"]}) is None
    assert found(PLANTING, log | {"rounds": [], "conceded": ["bo"]})[1] == "the game is over"


def test_a_concession_stands():
    position, log = LIVE.end(opened(3), "bo"), sheet(cy={})
    assert found(position, log) == ("/conceded", "nobody concedes")
    assert found(position, log | {"conceded": ["bo", "cy"]}) is None
