"""The rulings on one round: what is offered, who is asked, and what is shown."""

import pytest

from engine.faults import Invalid
from engine.game import Cards
from engine.live import draw_lot
from engine.plantalea import SAMPLE
from engine.plantalea.edition import CATEGORIES
from engine.plantalea.live import PLANTALEA_LIVE as LIVE
from tests.engine.plantalea.live.tables import Table, holding, judged, random_moves, with_blanks
from tests.engine.plantalea.logs import ADA, BO, faults_of

GROW_LIGHT, THRIPS, PLANT_FOOD = "066", "065", "069"


def own_cards(table, player):
    return {card["number"]: (card["available"], card["unavailable"]) for card in table.view(player)["own"]["cards"]}


def test_only_free_copies_are_offered_and_the_view_says_why():
    edition = with_blanks(SAMPLE, n012="care", n061="covers")
    ada = holding(*ADA, "001", "001", "011", "012", "061", GROW_LIGHT, resting=["001", "011"], rounds_played=1)
    table = Table(edition, cards={"ada": ada}, cycle=True, wagers={"ada": "011", "bo": "002"})
    assert table.prompt("ada").options == ("001", *ADA)
    cards = own_cards(table, "ada")
    assert [cards[number] for number in ("001", "011", "012", "061")] == [
        (2, {"resting": 1}),
        (0, {"staked": 1}),
        (0, {"blank": 1}),
        (0, {"blank": 1}),
    ]
    assert table.answer("ada", *ADA).prompt("ada").options == (GROW_LIGHT,)
    assert own_cards(table.answer("ada", GROW_LIGHT), "ada")["001"] == (1, {"resting": 1, "in_round": 1})


def test_an_unchecked_player_has_one_of_each_and_only_their_own_one_of_ones():
    table = Table(setup={"one_of_ones": {"087": "ada", "088": "bo"}}, wagers={"ada": "001", "bo": "088"})
    assert table.prompt("ada").options == tuple(sorted(SAMPLE.repeatable_plants - {"001"} | {"087"}))
    assert table.prompt("bo").options == tuple(sorted(SAMPLE.repeatable_plants))


def test_a_huge_number_of_copies_makes_no_huge_prompt():
    assert Table(cards={"ada": Cards({"001": 10**9})}).prompt("ada").options == ("001",) * 99


@pytest.mark.parametrize(
    ("choices", "path", "message"),
    [
        (ADA[:4], "/choices", "Choose 5 of the options, not 4."),
        ([*ADA[:4], "001"], "/choices/4", '"001" can be chosen only 1 time.'),
        (["087", *ADA[1:]], "/choices/0", '"087" is not one of the options.'),
    ],
)
def test_a_bad_choice_is_told_what_is_wrong(choices, path, message):
    with pytest.raises(Invalid) as raised:
        Table().answer("ada", *choices)
    assert (faults_of(raised), str(raised.value)) == ([("bad_choice", path)], message)


def test_a_lineup_can_be_taken_back_unseen_until_it_is_sealed():
    table = Table()
    first, untouched = table.prompt("ada"), table.view("bo")
    assert table.answer("ada", *ADA).view("ada")["own"]["can_take_back"]
    assert table.view("bo") == untouched
    table.position = LIVE.take_back(table.position, "ada")
    again = table.prompt("ada")
    assert (again.kind, again.options, again.id != first.id) == ("lineup", first.options, True)
    assert table.seal("ada", BO).view("bo")["round"]["sealed"] == {"ada": True, "bo": False}
    for player in ("ada", "bo", "nobody"):
        with pytest.raises(Invalid) as raised:
            LIVE.take_back(table.position, player)
        assert faults_of(raised) == [("nothing_to_take_back", "")]


def test_with_no_action_to_choose_the_lineup_is_the_seal():
    table = Table(cards={"ada": holding(*ADA)}).answer("ada", *ADA)
    assert (table.asked(), table.view()["waiting_for"]) == ({"bo": "lineup"}, ["bo"])


def test_calls_alternate_and_the_last_is_made_by_the_engine():
    table, callers = Table(first="bo").seal_both(), []
    for decided in range(1, 5):
        callers += table.asked()
        table.play_on(decided)
    assert callers == ["bo", "ada", "bo", "ada"]
    assert table.asked() == {"ada": "action", "bo": "action"}
    assert table.view()["round"]["matchups"][-1]["category"] == "care"


def test_everyone_is_asked_about_an_action_except_on_rarity():
    table = Table().seal_both(actions=(PLANT_FOOD, None)).answer("ada", "light")
    assert [table.prompt(player).options for player in ("ada", "bo")] == [("keep",), ("keep",)]
    assert table.play_on(1).answer("bo", "rarity").asked() == {"ada": "call"}


def test_a_lone_action_can_be_answered():
    table = Table().seal_both(actions=(GROW_LIGHT, THRIPS)).answer("ada", "light")
    first = table.prompt("bo")
    table.answer("ada", "play").answer("bo", "keep")
    matchup = table.view()["round"]["matchups"][0]
    assert (table.view()["stage"], table.asked()) == ("reply", {"bo": "action"})
    assert table.prompt("bo").id != first.id
    assert (matchup["actions"], matchup["scores"]) == ({"ada": GROW_LIGHT}, {"ada": 86, "bo": 74})
    assert (matchup["decided"], matchup["winner"]) == (False, None)
    matchup = table.answer("bo", "play").view()["round"]["matchups"][0]
    assert (matchup["printed"], matchup["scores"]) == ({"ada": 71, "bo": 74}, {"ada": 76, "bo": 74})
    assert (matchup["decided"], matchup["winner"]) == (True, "ada")


def test_who_has_played_an_action_is_not_asked_again():
    table = Table().seal_both(actions=(GROW_LIGHT, THRIPS)).answer("ada", "light").answer("ada", "play")
    table.answer("bo", "keep").answer("bo", "keep").answer("bo", "water")
    assert table.asked() == {"bo": "action"}
    assert table.answer("bo", "play").asked() == {"ada": "call"}


def test_the_bounds_apply_once_after_both_actions():
    table = Table().seal_both(["006", *ADA[:4]], actions=(GROW_LIGHT, THRIPS)).answer("ada", "light")
    table.answer("ada", "play").answer("bo", "keep").answer("bo", "play")
    assert table.view()["round"]["matchups"][0]["scores"]["ada"] == 99


def test_an_action_that_was_kept_is_in_no_log():
    table = Table().seal_both(actions=(GROW_LIGHT, THRIPS)).answer("ada", "light").answer("ada", "play").play_on()
    assert LIVE.log(table.position).rounds[0].actions == {"ada": GROW_LIGHT}


def test_the_easy_game_plays_itself_from_standard_plants():
    table = Table(mode="easy")
    assert table.prompt("ada").options == tuple(sorted(SAMPLE.standard_plants))
    assert own_cards(table, "ada")["071"] == own_cards(table, "ada")[GROW_LIGHT] == (0, {"easy_game": 1})
    view = table.answer("ada", *ADA).answer("bo", *BO).view()
    assert tuple(matchup["category"] for matchup in view["rounds"][0]["matchups"]) == CATEGORIES
    assert view["ending"]["winner"] == "ada"


def test_sudden_death_is_chosen_on_a_drawn_category_until_it_is_decided():
    table = Table().round(ADA, ADA)
    assert not set(ADA) & set(table.prompt("ada").options)
    category = table.view()["round"]["sudden_death_category"]
    shown = table.answer("ada", "012").answer("bo", "012").view()["round"]["sudden_deaths"]
    assert [(each["category"], each["winner"]) for each in shown] == [(category, None)]
    assert "012" not in table.prompt("bo").options
    assert table.answer("ada", "008").answer("bo", "016").view()["ending"]["winner"] == "bo"


def test_a_player_with_one_plant_or_none_looks_like_one_who_is_choosing():
    tables = [Table(cards={"bo": holding(*ADA, *spare)}).round(ADA, ADA) for spare in ([], ["011"], ["011", "012"])]
    assert ["bo" in table.asked() for table in tables] == [False, False, True]
    assert [table.view("bo")["own"]["pending"] for table in tables] == [None, "011", None]
    for viewer in ("ada", None):
        assert tables[0].view(viewer) == tables[1].view(viewer) == tables[2].view(viewer)
        assert {LIVE.progress(table.position, viewer).waiting_for for table in tables} == {("ada", "bo")}
    shown = tables[0].answer("ada", "008").view()["rounds"][0]["sudden_deaths"][0]
    assert (shown["plants"]["bo"], shown["scores"]["bo"], shown["winner"]) == (None, None, "ada")


def test_a_blank_plant_is_not_withheld():
    edition = with_blanks(SAMPLE, n012="care")
    table = Table(edition, cards={"bo": holding(*ADA, "012", "012")}, wagers={"ada": "011", "bo": "012"})
    outcome = judged(table.round(ADA, ADA).answer("ada", "008").position).outcome
    assert (outcome.transfer.card, outcome.transfer.receiver) == ("012", "ada")


def test_the_lots_of_a_seed_never_change():
    """Stored games are folded again by later releases. Mend the code, and never these values."""
    assert [draw_lot("seed", "first caller", count) for count in (2, 5, 1000)] == [1, 1, 801]
    tables = [Table(seed=str(seed), first=None) for seed in range(8)]
    assert "".join(table.view()["round"]["first_caller"][0] for table in tables) == "babbaaba"
    drawn = [table.round(ADA, ADA).view()["round"]["sudden_death_category"] for table in tables]
    assert drawn == ["light", "humidity", "rarity", "light", "humidity", "care", "water", "humidity"]


def test_a_printed_position_tells_nothing():
    assert repr(Table().seal_both().position) == "<Plantalea position: round 1, call>"


def test_the_plainest_answers_finish_a_match_and_play_no_action():
    *_, position = next(random_moves(1))
    while not LIVE.finished(position):
        player = next(player for player in position.seats if LIVE.prompt(position, player))
        position = LIVE.apply(position, player, LIVE.plainest(LIVE.prompt(position, player)))
    assert {len(round_.actions) for round_ in LIVE.log(position).rounds} == {0}
