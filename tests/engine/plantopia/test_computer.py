"""The computer players, and the advice that the strong one follows."""

from typing import get_args

import msgspec
import pytest

from engine.game import Terms
from engine.live import Prompt, Setup, check_answer
from engine.plantopia import CLASSIC, PRINTING_2024, replay
from engine.plantopia.cards import DrawCards, ExtraAction, FreeGrowth, Growth
from engine.plantopia.live import PLANTOPIA_LIVE as LIVE
from engine.plantopia.live.advice import Why, advise
from engine.plantopia.live.view_types import Draft, GardenView, PlantopiaView, PlantView, RoundView
from tests.engine.plantopia.computer_games import ending, play
from tests.engine.plantopia.logs import edition_with

ODD = edition_with(
    PRINTING_2024,
    only={"cattus", "twolips", "violet", "dogtus", "battus", "carnation", "money-plant"},
    cattus={"cost": 0, "on_plant": (DrawCards(20, 20), ExtraAction(), FreeGrowth("self", 3))},
    twolips={"on_plant": (FreeGrowth("treevolved_of_same_family", 2), FreeGrowth("all_of_chosen_family", 1))},
    dogtus={"cost": 0, "points_per_level": 0, "copies": 20},
    battus={"cost": 20},
    violet={"growth": Growth(5, 5, 5), "copies": 20},
)


@pytest.mark.parametrize("edition", [CLASSIC, PRINTING_2024, ODD], ids=["classic", "2024", "odd"])
@pytest.mark.parametrize("seats", [("easy", "easy 2"), ("strong", "strong 2", "easy")], ids=["easy", "strong"])
def test_computers_end_a_game_by_treevolving(edition, seats):
    position = play(1, edition, seats)
    assert LIVE.view(position, None)["ending"]["reason"] == "treevolved"
    assert replay(LIVE.log(position), edition)["valid"]


@pytest.mark.parametrize(("better", "worse"), [("strong", "easy"), ("easy", "random")])
def test_each_level_beats_the_one_below(better, worse):
    assert sum(ending(seed, CLASSIC, (better, worse))["places"][worse] == 2 for seed in range(10)) >= 7


def test_advice_is_legal_wherever_a_newcomer_has_got_to():
    kinds = set()

    def advised(view, prompt, edition, **how):
        choices, reason = advise(msgspec.convert(view, PlantopiaView), prompt, edition)
        check_answer(prompt, choices)
        assert reason in get_args(Why)
        kinds.add(prompt.kind)
        return LIVE.computer(view, prompt, edition, **how)

    for seed, edition in enumerate((CLASSIC, PRINTING_2024, ODD)):
        play(seed, edition, tuple(f"easy {seat}" for seat in range(5)), advised)
    assert len(kinds) == 13


def garden(*plants, bonus=()):
    return GardenView(
        character=None,
        plants=tuple(
            PlantView(number=n, card=card, level=level, points=0) for n, (card, level) in enumerate(plants, 1)
        ),
        hand=0,
        bonus=bonus,
        score=0,
        treevolved=sum(not CLASSIC.species[card].baby for card, _ in plants),
    )


def advice(kind, options, own, *, hand=(), draft=None, rival=(), least=1, most=1, **shown):
    """For a player with that garden and hand."""
    start = LIVE.start(Setup(terms=Terms(players=("ada", "bo"), edition=CLASSIC.slug), seed="1"), CLASSIC)
    view, change = msgspec.convert(LIVE.view(start, "ada"), PlantopiaView), msgspec.structs.replace
    gardens = {"ada": own, "bo": garden(*rival)}
    view = change(view, gardens=gardens, own=change(view.own, garden=own, hand=hand, draft=draft), **shown)
    return advise(view, Prompt(id="1", kind=kind, options=options, least=least, most=most), CLASSIC)


def test_it_pays_with_the_card_that_it_has_no_use_for():
    draft, hand = Draft(action="plant", card="cattus"), ("cattus", "dogtus", "carnation")
    assert advice("pay", hand[1:], garden(), hand=hand, draft=draft) == (("carnation",), "least_useful")


def test_it_keeps_the_card_that_its_baby_can_become():
    assert advice("keep", ("carnation", "treenity", "cattus"), garden(("gum-tree", 3))).choices == ("treenity",)


def test_free_growth_is_not_wasted_on_a_full_grown_plant():
    own, draft = garden(("gum-tree", 3), ("gum-tree", 2)), Draft(action="plant", card="natural-flower")
    hand = ("natural-flower", "treenity", "boba-tree")
    assert advice("target", ("1", "2"), own, hand=hand, draft=draft, least=0) == (("2",), "readies_treevolving")


def test_it_completes_the_weather_that_is_face_up():
    now = RoundView(number=1, face_up=("wind", "wind"))
    assert advice("weather", ("sun", "rain", "wind"), garden(("call-a-lily", 0)), now=now).choices == ("wind",)


@pytest.mark.parametrize(
    ("card", "expected"), [("treenity", (("rain",), "grows_now")), ("bufftus", ((), "save_bonus"))]
)
def test_it_plays_only_the_bonus_weather_that_grows_something(card, expected):
    now = RoundView(number=1, face_up=("rain", "rain"), face_down=("wind",), played={"ada": "wind", "bo": "wind"})
    own = garden((card, 0), bonus=("sun", "rain"))
    assert advice("bonus", own.bonus, own, now=now, least=0, most=2) == expected


@pytest.mark.parametrize(
    ("rival", "round_", "expected"),
    [
        ((), 9, (("plant:dogtus",), "ends_ahead")),
        ([("boba-tree", 3)] * 3, 9, (("draw",), "more_cards")),
        ([("boba-tree", 3)] * 3, 30, (("plant:dogtus",), "treevolves")),
    ],
)
def test_it_ends_the_game_when_ahead_or_out_of_patience(rival, round_, expected):
    own = garden(*[("captus", 3)] * 3, ("cattus", 1))
    assert advice("action", ("plant:dogtus", "draw"), own, hand=("dogtus",), rival=rival, round=round_) == expected
