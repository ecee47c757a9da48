"""What Plantopia's table offers and says, held against the engine."""

from collections import Counter

import msgspec
import pytest
from django.template.loader import render_to_string

from engine.plantopia import CLASSIC, PLANTOPIA
from engine.plantopia.live import PLANTOPIA_LIVE as LIVE
from engine.plantopia.live.advice import Why
from plantleague.web.games.plantopia import card_face, replay_steps
from plantleague.web.games.plantopia_table import board
from plantleague.web.games.plantopia_table.faces import power_in_words
from plantleague.web.games.plantopia_table.tips import TIPS
from plantleague.web.games.tables import Sight
from tests.engine.plantopia.live.tables import at, laid_out, moved, plainly, random_moves, seen, waiting

KINDS = {"character", "mulligan", "action", "grow_more", "replace", "pay", "target", "power_target", "family"}
KINDS |= {"gain", "keep", "weather", "bonus"}


def board_of(position, player, *, practice=False):
    names = {name: name.title() for name in position.players}
    prompt = player and LIVE.prompt(position, player)
    edition, over = position.table.edition, LIVE.finished(position)
    return board(Sight(seen(position, player), prompt, edition, names, over, practice=practice))


def said(position, player="ada"):
    return {pick.label: [line.text for line in pick.lines] for pick in board_of(position, player).shown.question.rows}


def test_every_option_can_be_picked_and_only_a_final_one_is_confirmed():
    kinds = set()
    for seed in (1, 4, 6, 9):
        positions = [position for *_, position in random_moves(seed)]
        for position, player in ((each, player) for each in positions for player in waiting(each)[:2]):
            prompt = LIVE.prompt(position, player)
            kinds.add(prompt.kind)
            question = board_of(position, player, practice=True).shown.question
            picks = [pick for pick in (*question.rows, *question.cards) if not pick.why_not]
            assert {choice for pick in picks for choice in pick.choices} == set(prompt.options)
            assert (() in [pick.choices for pick in picks]) == (prompt.least == 0)
            assert sum(pick.suggested for pick in picks) == question.wanted
            for pick in picks:
                answer = prompt.options[: prompt.most] if prompt.kind in ("pay", "keep") else pick.choices
                chair = LIVE.apply(position, player, answer).chairs[player]
                assert pick.leads_on == bool(chair.draft and chair.prompt)
                if prompt.kind == "action" and pick.face and pick.face.card.stage == "treevolved":
                    after = board_of(LIVE.apply(position, player, answer), player).shown.question
                    assert ("in place of" in pick.confirm) != bool(after and after.heading.startswith("Which Baby"))
            assert all(pick.suggested for pick in picks if pick.picked)
            assert question.one_tap == (prompt.kind == "weather")
        last = positions[-1]
        assert [each.place for each in board_of(last, None).shown.final_count] == sorted(last.ending.places.values())
    assert kinds == KINDS


def test_whoever_keeps_most_of_a_draw_picks_the_discards():
    position = laid_out({"ada": ["sand-dollar-cactus", "violet", "violet"], "bo": []})
    position = moved(position, "ada", "plant:sand-dollar-cactus")
    question = board_of(position, "ada").shown.question
    assert (question.heading, question.wanted, question.discarding) == ("Discard 2 of these 5 cards", 2, True)


def test_only_practice_has_tips_and_every_reason_has_words():
    position = laid_out({"ada": ["cattus", "violet"], "bo": []})
    shown = board_of(position, "ada").shown
    assert not shown.tip
    assert not any(pick.suggested for pick in (*shown.question.rows, *shown.question.cards))
    assert board_of(position, "ada", practice=True).shown.tip.endswith("Suggested: Cattus.")
    assert set(TIPS) == set(Why.__args__)


@pytest.mark.parametrize(
    ("hand", "plants", "why"),
    [
        (["violet", "cattus"], [], "Costs 2 other cards, and you have 1"),
        (["captus"], [("violet", 2)], "First plant a Baby Cactus"),
        (["captus"], [("cattus", 0), ("cutetus", 1)], "First grow Cutetus to level 2"),
        (["twolips"], [("cattus", 0)] * 5, "All 5 planters are full"),
        (["captus"], [("cutetus", 3), *[("violet", 0)] * 5], "All 5 planters are full"),
    ],
)
def test_a_card_that_cannot_be_planted_says_why(hand, plants, why):
    question = board_of(laid_out({"ada": hand, "bo": []}, plants={"ada": plants}), "ada").shown.question
    assert {pick.face.card.id: pick.why_not for pick in question.cards}[hand[0]] == why


def test_each_weather_and_each_bonus_says_what_it_grows():
    hands = {name: [] for name in ("ada", "bo", "cy", "di", "ed")}
    position = laid_out(hands, plants={"ada": [("gum-tree", 0), ("cattus", 1)]}, bonus={"ada": ["rain", "wind"]})
    position = plainly(position, at("weather"))
    assert said(position)["Play sun"] == ["Gum Tree still needs 2 rain", "Cattus still needs 1 rain, which you hold"]
    for name, weather in zip(hands, ("rain", "sun", "wind", "wind", "wind"), strict=True):
        position = moved(position, name, weather)
    assert said(position) == {
        "Add none": ["Keep it for later"],
        "Add 1 rain": ["Gum Tree grows to level 1"],
        "Add 1 wind": ["Grows nothing more"],
    }
    question = board_of(position, "ada").shown.question
    assert ", so Cattus grows to level 2. A Bonus card adds to that" in question.why
    assert [pick.label for pick in question.rows if pick.picked] == ["Add 1 rain"]
    assert board_of(moved(position, "ada", "rain"), "ada").shown.felt.latest == (
        "The weather grew Gum Tree to level 1 and Cattus to level 2."
    )


def test_a_spectator_is_shown_no_hand_and_no_action_before_the_phase_ends():
    position = moved(laid_out({"ada": ["twolips", "bufftus"], "bo": ["captus"]}), "ada", "plant:twolips")
    names = ("Twolips", "Bufftus", "Captus")
    shown = {
        viewer: [name for name in names if name in repr(board_of(position, viewer))] for viewer in ("ada", "bo", None)
    }
    assert shown == {"ada": ["Twolips", "Bufftus"], "bo": ["Captus"], None: []}
    assert board_of(position, None).heading == "Waiting for Bo to finish planting"


def test_a_player_is_told_that_bonus_weather_shows_at_once():
    position = moved(laid_out({"ada": ["gum-tree", "cattus", "cattus"], "bo": []}), "ada", "plant:gum-tree")
    assert board_of(position, "ada").shown.aside.endswith("but for Bonus Weather, which shows at once.")


def test_whoever_loses_bonus_weather_is_told_at_once():
    position = laid_out({"ada": [], "bo": ["tree-tree", "violet"]}, bonus={"ada": ["sun"] * 3})
    told = board_of(moved(position, "bo", "plant:tree-tree"), "ada")
    assert told.news == told.shown.felt.latest == "Bo took your Bonus sun."


def test_only_gardens_that_are_level_on_points_show_their_tie_breaks():
    position = laid_out({"ada": [], "bo": ["violet"], "cy": []}, plants={"cy": [("cattus", 3)]})
    count = board_of(plainly(LIVE.end(position, None)), None).shown.final_count
    assert [(each.name, each.tied) for each in count] == [("Cy", False), ("Bo", True), ("Ada", True)]


def test_the_ending_names_whoever_conceded_on_the_way():
    position = laid_out({"ada": [], "bo": [], "cy": []}, plants={"bo": [("captus", 3)], "cy": [("cattus", 3)]})
    position = plainly(LIVE.end(LIVE.end(position, "bo"), None))
    assert board_of(position, "ada").finish.how.endswith("points. Bo conceded. You scored 0.")
    assert board_of(position, "bo").finish.how.endswith("points. You conceded.")


def test_a_face_is_drawn_from_an_organisers_own_data():
    card = msgspec.to_builtins(CLASSIC.cards[0]) | {
        "name": "<b>Fern",
        "cost": 0,
        "growth": {"sun": 1, "wind": 2},
        "on_plant": [{"op": "draw", "count": 4, "keep": 2}, {"op": "grow", "target": "any_baby", "levels": 3}],
        "at_scoring": [{"op": "score_per", "what": "level_3_plant", "points": 5, "divisor": 2}],
    }
    face = card_face(card)
    assert (face.price, face.growth, face.symbols) == ("Costs no card", "1 sun and 2 wind", ("sun", "wind", "wind"))
    assert face.on_plant == ("Draw 4 and keep 2", "Grow a Baby plant by 3")
    assert face.at_scoring == ("+5 points for every 2 plants at level 3",)
    assert "&lt;b&gt;Fern" in render_to_string("web/games/plantopia/face.html", {"card": card})
    assert power_in_words(CLASSIC.find_character("banana")) == "Once a round, pay 2 Baby cards to take another action."


def test_the_replay_shows_the_hands_of_an_open_log():
    *_, (_, _, _, position) = random_moves(1)
    log = PLANTOPIA.read_log(msgspec.json.encode(LIVE.log(position)))
    last = replay_steps(log, position.table.edition, {name: name.title() for name in position.players})[-1]
    hands = [Counter(face.card.id for face in plot.hand) for plot in last.shown.plots]
    assert hands == [Counter(seen(position, player)["own"]["hand"]) for player in position.players]
    page = render_to_string("web/games/plantopia/step.html", {"shown": last.shown})
    assert page.count("'s hand</summary>") == sum(map(bool, hands)) > 0
