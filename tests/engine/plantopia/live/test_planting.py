"""The Planting phase: what is offered, drafts, shortages and reshuffles."""

import pytest

from engine.plantopia import CLASSIC, PRINTING_2024
from engine.plantopia.live import PLANTOPIA_LIVE as LIVE
from tests.engine.plantopia.live.tables import asked, at, laid_out, moved, own, plainly, refusal, seen, waiting

SPARE = ["cattus", "cutetus"]
FULL = [("gum-tree", 2), ("tree-tree", 3), *[("violet", 0)] * 4]


def levels(position, player):
    return [(plant["card"], plant["level"]) for plant in own(position, player)["garden"]["plants"]]


def bonus(position):
    return {player: garden["bonus"] for player, garden in seen(position)["gardens"].items()}


def test_only_what_can_be_paid_for_is_offered():
    hands = {"ada": ["gum-tree", "cattus"], "bo": ["boba-tree", "geometree", "dogtus", "geometree"]}
    position = laid_out(hands, plants={"ada": [("violet", 3), ("thornos", 0), ("buttercup", 1)], "bo": FULL[:1]})
    assert asked(position, "ada") == ("action", "plant:cattus", "grow:3", "draw")
    assert asked(position, "bo") == ("action", "plant:geometree", "grow:1", "draw")


def test_with_full_planters_only_a_baby_that_frees_one_can_be_given_up():
    position = laid_out({"ada": ["twolips", "symmetree"], "bo": []}, plants={"ada": FULL})
    assert [option for option in asked(position, "ada") if "plant" in option] == ["plant:symmetree"]
    assert own(moved(position, "ada", "plant:symmetree"), "ada")["deeds"][0]["replaced"] == "gum-tree"
    roomy = laid_out({"ada": ["symmetree"], "bo": []}, plants={"ada": FULL[:5]})
    assert asked(moved(roomy, "ada", "plant:symmetree"), "ada") == ("replace", "1", "2")


def test_the_first_action_is_asked_even_of_an_empty_hand():
    assert asked(laid_out({"ada": [], "bo": []}), "ada") == ("action", "draw")


@pytest.mark.parametrize(
    ("edition", "following"), [(CLASSIC, ("pay", *SPARE, "violet")), (PRINTING_2024, ("grow_more", "2", "3"))]
)
def test_how_many_plants_grow_at_once(edition, following):
    plants = {"ada": [("cattus", 0), ("gum-tree", 0), ("cutetus", 2), ("thornos", 0)]}
    position = moved(laid_out({"ada": [*SPARE, "violet"], "bo": []}, edition, plants=plants), "ada", "grow:1")
    assert asked(position, "ada") == following
    if edition is PRINTING_2024:
        assert [level for _, level in levels(moved(position, "ada", "2"), "ada")] == [1, 1, 2, 0]


def test_a_power_is_offered_only_plants_that_the_card_left_room_to_grow():
    plants = {"ada": [("violet", 2), ("cattus", 2), ("gum-tree", 0), ("cutetus", 3)]}
    position = laid_out({"ada": ["arrowhead"], "bo": []}, plants=plants, characters={"ada": "carrot"})
    position = moved(position, "ada", "plant:arrowhead")
    assert asked(position, "ada") == ("target", "2", "3", "5")
    position = moved(position, "ada", "2")
    assert asked(position, "ada") == ("power_target", "3")
    position = moved(position, "ada", "3")
    assert levels(position, "ada") == [("cattus", 3), ("gum-tree", 1), ("cutetus", 3), ("arrowhead", 0)]
    assert (asked(position, "ada"), own(position, "ada")["actions_left"]) == (("action", "draw", "done"), 1)
    assert waiting(moved(position, "ada", "done")) == ("bo",)


@pytest.mark.parametrize(
    ("rest", "following"),
    [(SPARE, ("action", "power", "done")), (["cattus", "dogtus"], ("action", "done")), (["cattus"], None)],
)
def test_banana_is_asked_again_whenever_the_hand_is_large_enough(rest, following):
    position = laid_out({"ada": ["twolips", *rest], "bo": []}, characters={"ada": "banana"})
    assert asked(moved(position, "ada", "plant:twolips"), "ada") == following


def test_banana_pays_in_babies_once_a_round():
    position = laid_out({"ada": [*SPARE, "dogtus", "violet", "twolips"], "bo": []}, characters={"ada": "banana"})
    position = moved(position, "ada", "power")
    assert asked(position, "ada") == ("pay", *SPARE, "violet", "twolips")
    position = moved(position, "ada", SPARE)
    assert (asked(position, "ada")[-1], own(position, "ada")["actions_left"]) == ("draw", 2)


def test_a_draft_is_taken_back_whole_and_a_commit_is_not():
    start = laid_out({"ada": ["buttercup", *SPARE, "violet"], "bo": []})
    assert refusal(LIVE.take_back, start, "ada").code == "nothing_to_take_back"
    drafted = moved(start, "ada", "plant:buttercup", SPARE)
    assert (own(drafted, "ada")["draft"]["paid"], len(own(drafted, "ada")["hand"])) == (SPARE, 4)
    again = LIVE.take_back(drafted, "ada")
    assert (seen(again, "ada"), asked(again, "ada")) == (seen(start, "ada"), asked(start, "ada"))
    assert len({LIVE.prompt(each, "ada").id for each in (start, drafted, again)}) == 3
    for final in (moved(drafted, "ada", "1"), moved(again, "ada", "draw")):
        assert refusal(LIVE.take_back, final, "ada").code == "nothing_to_take_back"


def test_others_see_an_action_when_the_phase_ends_and_bonus_weather_at_once():
    start = laid_out({"ada": ["gum-tree", *SPARE], "bo": []})
    position = moved(start, "ada", "plant:gum-tree")
    assert seen(position)["gardens"]["ada"] == seen(start)["gardens"]["ada"] | {"bonus": ["rain", "sun"]}
    assert (seen(position)["now"]["deeds"], waiting(position)) == ([], ("bo",))
    deeds = seen(plainly(position, at("weather")))["now"]["deeds"]
    assert [(each["card"], each["paid"], each["kept"]) for each in deeds] == [("gum-tree", 2, 0), (None, 0, 1)]


def reaching(edition, held):
    """ada and bo both plant a card that gives any Bonus Weather, and cy holds these."""
    hands, plants = {"ada": ["geometree"], "bo": ["geometree"], "cy": []}, dict.fromkeys(["ada", "bo"], FULL[:1])
    position = laid_out(hands, edition, plants=plants, bonus={"cy": held})
    return moved(moved(position, "ada", "plant:geometree"), "bo", "plant:geometree")


def test_the_second_to_reach_for_the_last_card_may_take_it_from_a_player():
    position = reaching(CLASSIC, ["sun", "sun"])
    assert asked(position, "ada") == asked(position, "bo") == ("gain", "sun", "rain", "wind")
    assert LIVE.prompt(moved(position, "ada", "rain"), "bo") == LIVE.prompt(position, "bo")
    after = moved(position, "ada", "sun")
    assert asked(after, "bo") == ("gain", "rain", "wind", "sun:ada", "sun:cy")
    assert LIVE.prompt(after, "bo").id != LIVE.prompt(position, "bo").id
    assert refusal(moved, after, "bo", "sun").code == "bad_choice"
    assert bonus(moved(after, "bo", "sun:ada")) == {"ada": [], "bo": ["sun"], "cy": ["sun", "sun"]}


def test_another_players_move_never_answers_for_someone_who_was_asked():
    after = moved(reaching(PRINTING_2024, ["sun"] * 2 + ["rain"] * 2 + ["wind"] * 3), "ada", "sun")
    assert asked(after, "bo") == ("gain", "rain")
    assert asked(LIVE.take_back(after, "bo"), "bo")[0] == "action"


def test_an_earlier_answer_that_no_longer_holds_is_asked_again():
    hands = {"ada": ["gum-tree", *SPARE], "bo": ["treegonometree", "violet"], "cy": [], "di": []}
    position = laid_out(hands, bonus={"cy": ["rain", "sun"], "di": ["rain", "rain", "sun", "sun"]})
    position = moved(position, "ada", "plant:gum-tree", "rain:cy")
    assert asked(position, "ada") == ("gain", "sun:cy", "sun:di")
    position = moved(position, "bo", "plant:treegonometree", "rain:cy")
    assert (asked(position, "ada"), own(position, "ada")["draft"]["gains"]) == (("gain", "rain:bo", "rain:di"), [])


@pytest.mark.parametrize(("edition", "following"), [(CLASSIC, None), (PRINTING_2024, ("gain", "rain", "wind"))])
def test_a_player_who_holds_every_card_of_the_type(edition, following):
    position = laid_out({"ada": ["tree-tree", "violet"], "bo": []}, edition, bonus={"ada": ["sun"] * 3})
    assert asked(moved(position, "ada", "plant:tree-tree"), "ada") == following


def test_a_draw_that_needs_a_reshuffle_waits_for_open_choices():
    position = moved(laid_out({"ada": [], "bo": [], "cy": ["cutetus", "violet"]}, deck=7), "ada", "draw")
    drawn = own(position, "ada")["drawn"]
    assert (len(drawn), own(position, "ada")["hand"]) == (5, [])
    position = moved(position, "bo", "draw")
    assert (waiting(position), own(position, "bo")["awaits_reshuffle"]) == (("ada", "cy"), True)
    position = moved(position, "cy", "plant:cutetus")
    assert len(own(position, "cy")["hand"]) == 2
    position = moved(position, "ada", drawn[-1:])
    assert (own(position, "ada")["hand"], own(position, "bo")["awaits_reshuffle"]) == (drawn[-1:], False)
    assert (len(own(position, "bo")["drawn"]), len(position.deck.cards)) == (5, 102 - 1 - 3 - 5)
    assert [step.player for step in position.round.steps] == ["ada", "cy", "bo"]


def test_a_waiting_action_is_asked_about_bonus_weather_that_has_gone_meanwhile():
    hands = {"ada": [], "bo": ["tree-tree", "violet"], "cy": ["gum-tree", *SPARE]}
    position = moved(laid_out(hands, bonus={"ada": ["sun", "sun"]}, deck=5), "ada", "draw")
    position = moved(moved(position, "bo", "plant:tree-tree"), "cy", "plant:gum-tree")
    assert asked(position, "bo") == ("gain", "sun:ada", "sun:cy")
