import pytest

from engine.plantopia import CLASSIC, PLANTOPIA, PRINTING_2024
from tests.engine.plantopia.logs import (
    SUN,
    WIND,
    ada_after,
    draw,
    edition_with,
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
    verdict_on,
)

POWER = {"player": "ada", "action": "power"}
FIRST_STEP = "/rounds/0/planting/0"
FIVE_PLANTERS = [round_of(plant("twolips")) for _ in range(5)]


def test_a_full_garden_has_room_only_where_the_paid_baby_stood():
    assert fault_in(log_of(*FIVE_PLANTERS, round_of(plant("natural-flower"))))[0] == "planters_full"
    assert levels(log_of(*FIVE_PLANTERS, round_of(plant("carnation", replacing=1))))[-1] == ("carnation", 0)


def test_level_3_frees_a_planter_so_paying_that_plant_frees_none():
    refilled = [*FIVE_PLANTERS, round_of(grow(1)), round_of(plant("natural-flower", target=1))]
    assert levels(log_of(*refilled))[0] == ("twolips", 3)
    assert fault_in(log_of(*refilled, round_of(plant("carnation", replacing=1))))[0] == "planters_full"


def test_the_editions_differ_in_cards_kept_and_plants_grown():
    assert [ada_after(log_of(round_of(draw())), edition)["hand"] for edition in (CLASSIC, PRINTING_2024)] == [8, 9]
    both = log_of(*FIVE_PLANTERS[:2], round_of(grow(1, 2)))
    assert fault_in(both)[0] == "grow_limit"
    assert levels(both, PRINTING_2024) == [("twolips", 3), ("twolips", 3)]
    assert fault_in(log_of(*FIVE_PLANTERS[:2], round_of(grow(1, 1))), PRINTING_2024)[0] == "grow_limit"


@pytest.mark.parametrize(
    ("edition", "gain", "held"),
    [
        (CLASSIC, None, (0, 3)),
        (CLASSIC, {"weather": "sun", "from": "bo"}, (1, 2)),
        (CLASSIC, {"weather": "sun"}, "the stock has none"),
        (CLASSIC, {"weather": "wind"}, "the card gives sun"),
        (CLASSIC, {"weather": "sun", "from": "ada"}, "another player"),
        (PRINTING_2024, {"weather": "wind"}, (1, 3)),
        (PRINTING_2024, {"weather": "sun", "from": "bo"}, "the whole stock must be empty"),
    ],
)
def test_taking_a_bonus_sun_when_bo_holds_all_three(edition, gain, held):
    hoard = [round_of(draw(), plant("tree-tree", player="bo"), sky=WIND)] * 3
    verdict = verdict_on(log_of(*hoard, round_of(plant("tree-tree", gains=[gain]))), edition)
    if isinstance(held, str):
        assert verdict["errors"][0]["path"] == "/rounds/3/planting/0/gains/0"
        assert held in verdict["errors"][0]["message"]
    else:
        assert tuple(each["bonus_weather"] for each in verdict["gardens"].values()) == held


def test_another_type_is_no_option_while_the_printed_one_is_in_stock():
    log = log_of(round_of(plant("tree-tree", gains=[{"weather": "wind"}])))
    assert fault_in(log, PRINTING_2024) == ("bonus_unavailable", f"{FIRST_STEP}/gains/0")


def test_bonus_weather_helps_only_its_owner():
    sky = ("sun", "wind", "wind", "wind", "wind")
    steps = plant("cattus"), plant("cattus", player="bo")
    log = log_of(round_of(*steps, sky=sky, bonus={"ada": ["rain"]}), characters={"ada": "mushroom", "bo": "tomato"})
    assert (verdict_on(log)["scores"], ada_after(log)["bonus_weather"]) == ({"ada": 1, "bo": 0}, 2)


@pytest.mark.parametrize(
    ("steps", "code"),
    [
        ([POWER, draw(), draw()], None),
        ([draw(), POWER, draw()], None),
        ([draw(), POWER], None),
        ([POWER], "action_missing"),
        ([draw(), draw(), POWER], "action_extra"),
        ([POWER, draw(), POWER], "power_unavailable"),
    ],
)
def test_banana_buys_one_extra_action_a_round(steps, code):
    fault = fault_in(log_of(round_of(*steps), characters={"ada": "Banana", "bo": "carrot"}))
    assert (fault and fault[0]) == code


@pytest.mark.parametrize(
    ("step", "fault"),
    [
        (plant("natural-flower", target=1), ("illegal_target", "/target")),
        (plant("buttercup", target=2), ("unknown_plant", "/target")),
        (plant("cattus", target=1), ("illegal_target", "/target")),
        (plant("cattus", family="tree"), ("illegal_target", "/family")),
        (plant("cattus", gains=[None]), ("bonus_unavailable", "/gains")),
        (plant("cattus", replacing=1), ("wrong_baby", "/replacing")),
        (plant("dogtus"), ("unknown_plant", "")),
        (plant("cattus", paid=["violet"]), ("malformed", "/paid")),
        (plant("cattus", target=None), ("malformed", "/target")),
        (plant("cattus", player="cy"), ("malformed", "/player")),
        (plant("tree-tree", gains=[{"weather": "sun", "from": "cy"}]), ("malformed", "/gains/0/from")),
    ],
)
def test_choices_that_are_not_open(step, fault):
    assert fault_in(log_of(round_of(step))) == (fault[0], FIRST_STEP + fault[1])


@pytest.mark.parametrize(
    ("log", "path"),
    [
        (log_of(gardens={"ada": {}, "bo": {}}), "/gardens"),
        (sheet() | {"gardens": {"ada": {}}}, "/gardens"),
        (sheet() | {"deal": {}}, "/deal"),
        (log_of(mulligan={}), "/mulligan"),
        (log_of(round_of(draw()) | {"draws": {}}), "/rounds/0/draws"),
        (log_of(characters={"ada": "carrot"}), "/characters"),
        (log_of(characters={"ada": "carrot", "bo": "leek"}), "/characters/bo"),
        (log_of(scores={"ada": 0}), "/scores"),
        (log_of(winners=["cy"]), "/winners/0"),
        (log_of(players=list("abcdef")), "/players"),
        (log_of(*[round_of(draw())] * 201), "/rounds"),
        (sheet(ada=garden(("violet", 4))), "/gardens/ada/plants/0/level"),
    ],
)
def test_logs_of_the_wrong_shape(log, path):
    assert fault_in(log) == ("malformed", path)


def open_hand(*steps, draws=("battus", "dogtus"), **keys):
    deal = {"ada": ["cattus"] * 3 + ["violet"] * 3, "bo": ["twolips"] * 5 + ["violet"]}
    round_ = round_of(*steps, plant("twolips", player="bo")) | {"draws": {"ada": [draws[0]], "bo": [draws[1]]}}
    return log_of(round_, deal=deal, characters={"ada": "banana", "bo": "carrot"}, **keys)


FIVE = ["gum-tree"] * 4 + ["cutetus"]


@pytest.mark.parametrize(
    ("step", "fault"),
    [
        (draw(drawn=FIVE), ("wrong_draw", "")),
        (draw(drawn=FIVE, kept=["violet"]), ("wrong_draw", "/kept/0")),
        (draw(drawn=FIVE, kept=["cutetus"], paid=["violet"]), ("wrong_payment", "/paid")),
        (plant("violet", paid=["cattus", "cattus"], drawn=["cutetus"]), ("wrong_draw", "/drawn")),
        (plant("violet", paid=["battus", "battus"]), ("card_not_in_hand", "/paid/1")),
        (POWER | {"paid": ["violet", "battus"]}, ("wrong_payment", "/paid/1")),
    ],
)
def test_hidden_cards_are_checked(step, fault):
    assert fault_in(open_hand(step)) == (fault[0], FIRST_STEP + fault[1])


def test_hidden_cards_may_be_typed_by_name():
    step = plant("CATTUS", paid=["Violet "], drawn=["Gum Tree"] * 4 + ["Cutetus"], kept=["gumtree"])
    assert ada_after(open_hand(step, draws=("Battus", "Money Plant")))["hand"] == 6


def test_an_empty_deck_is_refilled_with_the_cards_just_paid_and_then_runs_dry():
    fourteen = edition_with(only={"cattus", "violet", "twolips"}, violet={"copies": 4})
    paying = plant("cattus", paid=["violet"])
    log = open_hand(paying | {"drawn": ["violet"]}, draws=("cattus", "cattus"))
    assert ada_after(log, fourteen)["hand"] == 6
    assert fault_in(open_hand(paying, draws=("cattus", "cattus")), fourteen)[0] == "wrong_draw"
    assert ada_after(log_of(*[round_of(draw())] * 2), fourteen)["hand"] == 7


def test_a_mulligan_s_cards_go_to_the_discards_not_back_into_the_deck():
    log = open_hand(draw(), mulligan={"bo": ["twolips"] + ["cutetus"] * 5})
    assert fault_in(log) == ("card_not_in_deck", "/mulligan/bo/0")


def test_the_last_weather_phase_is_played():
    swaps = [
        round_
        for index, card in enumerate(["carnation", "carnation", "money-plant", "money-plant"])
        for round_ in (round_of(plant("twolips"), sky=SUN), round_of(plant(card, replacing=2 * index + 1), sky=SUN))
    ]
    swaps[-1] = round_of(plant("money-plant", replacing=7), sky=("sun", "rain", "wind", "wind", "wind"))
    assert [level for _, level in levels(log_of(*swaps))] == [1, 1, 1, 1]
    assert fault_in(log_of(*swaps, round_of(draw()))) == ("game_overrun", "/rounds/8")


def test_a_double_plant_counts_twice_by_kind_but_once_at_level_3():
    plants = ada_after(sheet(ada=garden(("dogtus", 3), ("thornos", 0), ("suckulent", 0))))["plants"]
    assert [plant["bonus_points"] for plant in plants] == [2, 8, 2]


def test_weather_cards_are_cards_in_hand():
    scored = ada_after(sheet(ada=garden(("battus", 0), hand=4, bonus_weather=2)))
    assert (scored["cards_in_hand"], scored["score"]) == (9, 4)


def test_ties_fall_to_treevolved_plants_then_cards_in_hand_and_are_otherwise_shared():
    two = ("violet", 1)
    verdict = verdict_on(
        sheet(
            ada=garden(two, hand=1),
            bo=garden(two, bonus_weather=1),
            cy=garden(two),
            di=garden(two, ("geometree", 0), hand=9),
            ed=garden(("dogtus", 0)),
        )
    )
    assert (verdict["places"], verdict["winners"]) == ({"ada": 3, "bo": 3, "cy": 5, "di": 2, "ed": 1}, ["ed"])


@pytest.mark.parametrize(("counts", "most"), [("bonus_weather", 9), ("hand", 101)])
def test_a_score_sheet_holds_no_more_than_the_box(counts, most):
    assert fault_in(sheet(ada=garden(("violet", 0)), bo={counts: most})) is None
    assert fault_in(sheet(ada=garden(("violet", 0)), bo={counts: most + 1})) == ("too_many_copies", "/gardens")


@pytest.mark.parametrize("typed", ["Call-A-Lily", " call a  LILY ", "call\u2011a\u00a0lily", "call_a_lily"])
def test_a_typed_name_finds_its_card(typed):
    log = sheet(ada=garden((typed, 1)))
    assert levels(log) == [("call-a-lily", 1)]
    assert PLANTOPIA.cards_named(read(log)) == {"ada": {"call-a-lily"}, "bo": set()}


@pytest.mark.parametrize("typed", ["Cat's Ear", "cat\u2019s ear", "cats-ear"])
def test_apostrophes_do_not_matter(typed):
    assert levels(log_of(round_of(plant(typed))), edition_with(cattus={"name": "Cat\u2019s Ear"})) == [("cattus", 0)]


@pytest.mark.parametrize(("typed", "ending"), [("Succulent", " Did you mean Suckulent?"), ("Oak", "")])
def test_only_a_near_miss_gets_a_suggestion(typed, ending):
    message = error_in(log_of(round_of(plant(typed))))["message"]
    assert message == f'Round 1: the edition has no card "{typed}".{ending}'
