"""A game as a whole: set-up, the weather, the ways it ends, and other editions."""

import dataclasses
import json
from hashlib import sha256

import msgspec
import pytest
from msgspec.structs import replace

from engine.decoding import MAX_BYTES
from engine.plantopia import CLASSIC, PLANTOPIA
from engine.plantopia.cards import Character, DrawCards, ExtraAction, FreeGrowth, GainWeather
from engine.plantopia.live import PLANTOPIA_LIVE as LIVE
from tests.engine.plantopia.live.tables import (
    asked,
    at,
    judged,
    laid_out,
    moved,
    opened,
    own,
    plainly,
    refusal,
    seen,
    waiting,
)
from tests.engine.plantopia.logs import edition_with


def reason(position):
    assert judged(position).fault is None
    return seen(position)["ending"]["reason"]


def last_options(position, until=LIVE.finished):
    """A fixed way to play that plants when it can, and turns nothing down."""
    while not until(position):
        prompt = LIVE.prompt(position, player := waiting(position)[-1])
        options = prompt.options if prompt.kind == "action" else prompt.options[::-1]
        position = LIVE.apply(position, player, options[: prompt.most])
    return position


def test_a_seed_deals_and_plays_the_same_in_every_release():
    position = opened(3, mode="standard", seed="pinned")
    assert seen(position)["picking_order"] == ["bo", "cy", "ada"]
    assert own(position, "ada")["hand"] == [
        "square-root-of-tree",
        "natural-flower",
        "lily-of-the-rainbow",
        "treegonometree",
        "treegonometree",
        "treegonometree",
    ]
    position = last_options(LIVE.end(last_options(position, at("weather", 3)), "cy"))
    assert position.deck.shuffles > 1
    assert sha256(msgspec.json.encode(LIVE.log(position), order="sorted")).hexdigest()[:16] == "6e0d56869392f1e5"


def test_characters_are_picked_in_turn_and_the_last_is_not_a_choice():
    position = opened(5, mode="standard")
    order, free = seen(position)["picking_order"], [character.id for character in CLASSIC.characters]
    for player in order[:4]:
        assert (waiting(position), asked(position, player)) == ((player,), ("character", *free))
        position = moved(position, player, free.pop())
    assert (seen(position)["stage"], seen(position)["gardens"][order[4]]["character"]) == ("mulligan", "potato")
    gardens = seen(plainly(position, at("planting")))["gardens"]
    assert (gardens[order[4]]["hand"], gardens[order[3]]["bonus"]) == (11, ["rain", "sun", "wind"])


@pytest.mark.parametrize(
    "position", [opened(), opened(2, dataclasses.replace(CLASSIC, characters=()), mode="standard")]
)
def test_without_powers_nobody_picks(position):
    assert (seen(position)["powers"], asked(position, "ada")) == (False, ("mulligan", "keep", "mulligan"))


def test_mulligans_are_dealt_in_seat_order_whoever_decided_first():
    start = opened()
    one, other = (moved(moved(start, a, "mulligan"), b, "mulligan") for a, b in (("ada", "bo"), ("bo", "ada")))
    assert seen(one, "ada") == seen(other, "ada")
    assert own(one, "ada")["hand"][:6] == list(start.deck.cards[:6])
    assert (seen(one)["mulligans"], seen(one)["discards"]) == (["ada", "bo"], 12)


@pytest.mark.parametrize(("players", "up", "down"), [(2, 2, 1), (3, 1, 1), (4, 1, 0), (5, 0, 0)])
def test_the_weather_deck(players, up, down):
    position = plainly(opened(players), at("weather"))
    now = seen(moved(position, "ada", "wind"))["now"]
    assert (len(now["face_up"]), now["face_down"], now["played"]) == (up, [], {})
    [shown] = seen(plainly(position, at("planting", 2)))["earlier"]
    assert (shown["face_up"], len(shown["face_down"]), len(shown["played"])) == (now["face_up"], down, players)


def test_bonus_weather_follows_the_reveal_and_counts_only_for_its_player():
    hands, plants = dict.fromkeys(["ada", "bo", "cy", "di", "ed"], ()), {"ada": [("violet", 0)], "bo": [("violet", 0)]}
    position = plainly(laid_out(hands, plants=plants, bonus={"ada": ["wind", "sun", "wind"]}), at("bonus"))
    assert (waiting(position), seen(position)["now"]["played"]["bo"]) == (("ada",), "sun")
    view = seen(moved(position, "ada", ["wind", "wind"]))
    assert view["earlier"][0]["grown"] == {"ada": [{"plant": 1, "card": "violet", "was": 0, "now": 1}]}
    assert (view["gardens"]["ada"]["bonus"], view["stock"]) == (["sun"], {"sun": 2, "rain": 3, "wind": 3})


def test_a_fourth_treevolved_plant_leaves_one_weather_phase():
    garden = [("dogtus", 3), ("battus", 3), ("thornos", 3), ("gum-tree", 1)]
    position = moved(laid_out({"ada": ["symmetree"], "bo": []}, plants={"ada": garden}), "ada", "plant:symmetree")
    assert (seen(position, "ada")["last_round"], seen(position, "bo")["last_round"]) == (True, False)
    position = plainly(position, at("weather"))
    assert seen(position, "bo")["last_round"]
    assert (seen(plainly(position))["ending"]["reason"], seen(plainly(position))["round"]) == ("treevolved", 1)


@pytest.mark.parametrize(("moment", "rounds"), [(at("mulligan", 0), 1), (at("planting", 2), 2), (at("weather", 2), 2)])
def test_time_lets_the_round_finish(moment, rounds):
    position = plainly(LIVE.end(plainly(opened(), moment), None))
    assert (reason(position), len(LIVE.log(position).rounds)) == ("time", rounds)
    assert refusal(LIVE.end, position, None).code == "game_over"


def test_the_last_round_that_a_log_can_hold_is_announced():
    position = plainly(opened(), at("weather", 199))
    assert not seen(position)["last_round"]
    position = plainly(position, at("planting", 200))
    assert seen(position)["last_round"]
    assert (reason(plainly(position)), len(LIVE.log(plainly(position)).rounds)) == ("log_full", 200)


def test_five_long_names_fill_the_log_before_it_is_too_large():
    position = opened(tuple(f"{seat}" + "\N{SEEDLING}" * 149 for seat in range(5)), mode="standard")
    position = plainly(position, lambda each: each.stage == "weather" and seen(each)["last_round"])
    end = plainly(position)
    assert (reason(end), seen(end)["round"]) == ("log_full", seen(position)["round"])
    assert MAX_BYTES * 0.75 < len(msgspec.json.encode(LIVE.log(end))) <= MAX_BYTES


def test_a_round_that_is_too_large_for_the_log_is_left_out():
    start = plainly(opened(), at("planting", 2))
    position = plainly(replace(start, room_bytes=10))
    assert (reason(position), seen(position)["round"], seen(position)["gardens"]["ada"]["hand"]) == ("log_full", 1, 8)


@pytest.mark.parametrize("moment", [at("characters", 0), at("mulligan", 0), at("planting", 2), at("weather", 2)])
def test_the_others_play_on_after_a_concession_until_one_is_left(moment):
    position = LIVE.end(last_options(opened(3, mode="standard"), moment), "bo")
    assert LIVE.end(position, "bo") is position
    assert ("bo" in waiting(position), LIVE.progress(position, None).conceded) == (False, ("bo",))
    at_once, played_out = LIVE.end(position, "ada"), last_options(position)
    assert (reason(at_once), judged(at_once).outcome.places) == ("concession", {"cy": 1, "ada": 2, "bo": 3})
    assert (reason(played_out), judged(played_out).outcome.places["bo"]) == ("treevolved", 3)


@pytest.mark.parametrize("answer", ["plant:cattus", "draw"])
def test_a_concession_drops_a_draft_and_closes_an_open_choice(answer):
    position = moved(laid_out({"ada": ["cattus", "violet", "dogtus"], "bo": [], "cy": []}), "ada", answer)
    mine = own(LIVE.end(position, "ada"), "ada")
    assert ([deed["action"] for deed in mine["deeds"]], len(mine["hand"])) == (["draw"], 4)


def test_a_stranger_has_no_part_in_the_game():
    position = opened()
    assert (LIVE.prompt(position, "zed"), seen(position, "zed")) == (None, seen(position))
    assert refusal(LIVE.apply, position, "zed", ["keep"]).code == "no_prompt"
    assert refusal(LIVE.take_back, position, "zed").code == "nothing_to_take_back"
    assert refusal(LIVE.end, position, "zed").code == "not_a_player"


def test_neither_an_unfinished_log_nor_a_crash_report_shows_a_hand():
    position = plainly(opened(seed="secret"), at("planting", 3))
    told = msgspec.json.encode(LIVE.log(position)).decode() + repr(position)
    assert len(LIVE.log(position).rounds) == 2
    assert [word for word in ("secret", *CLASSIC.copies) if word in told] == []


def test_an_edition_of_ones_own_plays_without_new_code():
    everything = (
        GainWeather("any"),
        FreeGrowth("all_of_chosen_family", 1),
        DrawCards(7, 3),
        FreeGrowth("self", 1),
        FreeGrowth("any_baby", 2),
        GainWeather("any"),
        ExtraAction(),
    )
    edition = dataclasses.replace(
        edition_with(violet={"on_plant": everything, "cost": 0, "copies": 20}),
        rules=replace(CLASSIC.rules, draw_keep=5, grow_limit=2),
        characters=(
            Character("leek", "activated", (ExtraAction(), ExtraAction()), limit_per_round=2),
            Character("pea", "after_planting_baby", (FreeGrowth("self", 1), FreeGrowth("other", 1), ExtraAction())),
        ),
    )
    edition = PLANTOPIA.edition_from_json("ours", json.dumps(PLANTOPIA.edition_to_data(edition)))
    for seed in "abc":
        position = last_options(opened(2, edition, mode="standard", seed=seed))
        assert reason(position) == "treevolved"
        assert "violet" in set().union(*PLANTOPIA.cards_named(LIVE.log(position)).values())


@pytest.mark.parametrize(
    ("edition", "why"),
    [
        (edition_with(only={"cattus", "dogtus", "battus"}), "it has 9 Plant cards, and 3 players need 21 to begin"),
        (edition_with(only={card.id for card in CLASSIC.cards[4:19]}), "it has 0 Treevolved cards with a Baby of"),
        (dataclasses.replace(CLASSIC, characters=CLASSIC.characters[:2]), "it has 2 characters, and 3 players need"),
    ],
)
def test_an_edition_that_cannot_be_played_is_refused_with_the_reason(edition, why):
    fault = refusal(opened, 3, edition, mode="standard")
    assert (fault.code, why in fault.message) == ("not_playable", True)


def test_a_name_that_a_log_cannot_hold_is_refused_at_the_start():
    assert refusal(opened, ("ada", "b" * 151)).code == "malformed"
