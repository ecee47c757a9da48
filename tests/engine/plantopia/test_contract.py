"""Terms, slips, comparison and frames: what the service asks of the game."""

import pytest

from engine.faults import Invalid
from engine.game import Difference, Slip, Terms
from engine.plantopia import CLASSIC, PLANTOPIA, frames
from tests.engine.plantopia.logs import SUN, draw, garden, log_of, plant, read, round_of, sheet

FOUR = Terms(players=("ada", "bo", "cy", "di"), edition=CLASSIC.slug)
POINTS = {"ada": 40, "bo": 40, "cy": 31, "di": 20}
OPENING = round_of(plant("twolips"))
GAME = log_of(OPENING, round_of(plant("violet", family="flower")))
ITS_GARDEN = [("violet", 1), ("twolips", 3)]


def refusal(call, *arguments):
    with pytest.raises(Invalid) as caught:
        call(*arguments)
    return caught.value.faults[0].code, caught.value.faults[0].path


def difference(first, second):
    return PLANTOPIA.first_difference(read(first), read(second), CLASSIC)


@pytest.mark.parametrize(
    "term",
    [
        {"players": ("ada",)},
        {"players": tuple("abcdef")},
        {"players": ("ada", "ada")},
        {"cycle": True},
        {"wagers": {"ada": "violet"}},
        {"best_of": 3},
        {"mode": "easy"},
    ],
)
def test_terms_that_cannot_be_played(term):
    plain = {"players": tuple("abcde"), "edition": CLASSIC.slug}
    PLANTOPIA.check_terms(Terms(**plain))
    assert refusal(PLANTOPIA.check_terms, Terms(**plain | term)) == ("invalid_terms", f"/{next(iter(term))}")


def test_binding_fills_in_the_edition_and_refuses_other_terms():
    terms = Terms(players=("bo", "ada"), edition="ours")
    assert PLANTOPIA.bind(read(GAME), terms, {}).edition == "ours"
    assert refusal(PLANTOPIA.bind, read(GAME | {"edition": "theirs"}), terms, {}) == ("terms_mismatch", "/edition")
    assert refusal(PLANTOPIA.bind, read(GAME), FOUR, {}) == ("terms_mismatch", "/players")


def test_the_outcome_says_whether_moves_were_checked():
    played, noted = (PLANTOPIA.judge(read(log), CLASSIC).outcome for log in (GAME, sheet(ada=garden(*ITS_GARDEN))))
    assert (played.moves_checked, noted.moves_checked) == (True, False)
    assert (played.score, played.places) == (noted.score, noted.places) == ({"ada": 5, "bo": 0}, {"ada": 1, "bo": 2})


@pytest.mark.parametrize(("given", "places"), [((), [1, 1, 3, 4]), ((2, 1, 3, 4), [2, 1, 3, 4])])
def test_equal_points_on_a_slip_share_a_place_unless_separated(given, places):
    outcome = PLANTOPIA.judge_slip(Slip(wins=POINTS, places=dict(zip(POINTS, given, strict=False))), FOUR, CLASSIC)
    assert (outcome.score, list(outcome.places.values())) == (POINTS, places)


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ({"draws": 1}, ("malformed", "/draws")),
        ({"conceded": "bo"}, ("malformed", "/conceded")),
        ({"plants": {"ada": []}}, ("malformed", "/plants")),
        ({"wins": {"ada": 1}}, ("malformed", "/wins")),
        ({"wins": POINTS | {"ed": 1}}, ("malformed", "/wins/ed")),
        ({"wins": POINTS | {"di": -1}}, ("impossible_score", "/wins/di")),
        ({"wins": POINTS | {"di": 10_000}}, ("impossible_score", "/wins/di")),
        ({"places": {"ada": 1}}, ("malformed", "/places")),
        ({"places": {"ada": 1, "bo": 2, "cy": 2, "di": 4}}, ("impossible_score", "/places/bo")),
        ({"places": {"ada": 1, "bo": 1, "cy": 2, "di": 3}}, ("impossible_score", "/places/cy")),
    ],
)
def test_slips_that_are_refused(fields, fault):
    assert refusal(PLANTOPIA.judge_slip, Slip(**{"wins": POINTS} | fields), FOUR, CLASSIC) == fault


def test_a_score_sheet_in_any_order_and_spelling_agrees_with_the_moves():
    noted = sheet(ada=garden(("VIOLET", 1), ("Two Lips", 3), hand=4), bo={"hand": 10}) | {"players": ["bo", "ada"]}
    assert PLANTOPIA.moves(read(noted), CLASSIC) == PLANTOPIA.moves(read(GAME), CLASSIC)
    assert difference(noted, GAME) is None


@pytest.mark.parametrize(
    ("ada", "said"),
    [
        (garden(("violet", 2), ("twolips", 3), hand=4), ("it has Violet at level 2", "it has Violet at level 1")),
        (garden(("twolips", 3), hand=4), ("it has no such plant", "it has Violet at level 1")),
        (garden(*ITS_GARDEN, hand=5), ("it has 5 cards in hand", "it has 4 cards in hand")),
        (garden(*ITS_GARDEN, hand=4, bonus_weather=1), ("it has 1 Bonus Weather", "it has 0 Bonus Weather")),
    ],
)
def test_the_first_garden_that_differs(ada, said):
    assert difference(sheet(ada=ada, bo={"hand": 10}), GAME) == Difference("/gardens/ada", "ada's final garden", *said)


def test_the_first_step_that_differs_whatever_order_the_players_were_logged_in():
    other = log_of(round_of(draw("bo"), plant("Twolips")), round_of(draw("bo"), draw()))
    assert difference(other, GAME) == Difference(
        "/rounds/1/planting/1",
        "Round 2, ada",
        "ada draws and keeps 1 card",
        "ada plants Violet #2 and grows Twolips #1 to level 3 and Violet #2 to level 1",
    )


def test_a_difference_in_the_weather_or_in_length():
    rainy, sunny = log_of(round_of(plant("pointless-cactus"))), log_of(round_of(plant("pointless-cactus"), sky=SUN))
    assert (difference(rainy, sunny).path, difference(rainy, sunny).first) == (
        "/rounds/0/weather",
        "The weather is 5 rain",
    )
    shorter = difference(log_of(OPENING), GAME)
    assert (shorter.path, shorter.first) == ("/rounds", "the game is over")


def test_frames_stop_where_the_log_stops_being_legal():
    pictures = frames(read(log_of(OPENING, round_of(draw(), draw()))), CLASSIC)
    assert [(frame.kind, frame.round, frame.player, frame.gardens[0].hand) for frame in pictures] == [
        ("set_up", 0, None, 6),
        ("step", 1, "ada", 6),
        ("step", 1, "bo", 6),
        ("weather", 1, None, 6),
        ("step", 2, "ada", 8),
    ]


def test_a_score_sheet_is_one_frame():
    [frame] = frames(read(sheet(ada=garden(*ITS_GARDEN, bonus_weather=2))), CLASSIC)
    ada = frame.gardens[0]
    assert [(each.card, each.level, each.points) for each in ada.plants] == [("violet", 1, 2), ("twolips", 3, 3)]
    assert (frame.kind, ada.bonus_weather, ada.score) == ("score_sheet", 2, 5)


def test_frames_hold_the_hands_only_of_an_open_log():
    hands = {"ada": ["Violet"] * 5 + ["cattus"], "bo": ["twolips"] * 5 + ["cattus"]}
    [open_hand], [closed] = frames(read(log_of(deal=hands)), CLASSIC), frames(read(log_of()), CLASSIC)
    assert (open_hand.gardens[0].cards, closed.gardens[0].cards) == (("violet",) * 5 + ("cattus",), None)


def test_a_match_without_powers_takes_no_log_with_characters():
    terms = Terms(players=("ada", "bo"), edition=CLASSIC.slug, mode="no_powers")
    PLANTOPIA.check_terms(terms)
    assert PLANTOPIA.bind(read(GAME), terms, {}).rounds == read(GAME).rounds
    powered = read(GAME | {"characters": {"ada": "potato", "bo": "carrot"}})
    assert refusal(PLANTOPIA.bind, powered, terms, {}) == ("terms_mismatch", "/characters")
