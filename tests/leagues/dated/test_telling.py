"""Players of a dated round are not in one room, so whatever bears on their match has to reach them."""

import pytest

from accounts.models import Player
from changes.models import Notice
from changes.notices import last_ending
from plantleague.mail.groups import DEFAULT_GROUPS, is_chosen
from tests.leagues.dated.clubs import weekly
from tests.leagues.dated.passing import RULE_FALLS, told
from tests.support.events import Night, byes, table_of
from tests.support.visitors import Visitor, words


@pytest.mark.parametrize(("event_of", "by_default"), [(weekly, True), (Night, False)])
def test_byes_and_pairings_taken_back_are_mailed_by_default_only_in_dated_rounds(club, event_of, by_default):
    late = club.shop.person("ed")
    club.shop.league(club.olive, [*club.players, late])
    event = event_of(club.shop, club.olive, club.players[:3], format="swiss")
    event.pair()
    event.post("rounds/1/undo/")
    event.pair()
    event.admit(club.di)
    event.admit(late)
    event.post("rounds/1/tables/", players=["ed"])
    event.at_table(table_of(event.round(1), late), "remove")

    notices = Notice.objects.filter(kind__in=["bye.given", "bye.removed", "round.undone"])
    assert {each.kind for each in notices} == {"bye.given", "bye.removed", "round.undone"}
    assert {is_chosen(each, DEFAULT_GROUPS) for each in notices} == {by_default}
    assert all(is_chosen(each, ["pairings"]) for each in notices)


def test_a_round_that_is_won_by_forfeit_as_it_opens_is_mailed_as_a_result(club):
    event = club.start()
    event.drop("di")
    event.pair()
    assert [is_chosen(each, ["results"]) for each in Notice.objects.filter(kind="table.forfeited")] == [True]


@pytest.mark.parametrize(
    ("rule", "ending"), [("draw", "It counts as a draw"), ("both_lose", "You both lose by forfeit"), ("staff", None)]
)
def test_the_front_page_says_how_the_rule_ended_the_last_match(club, rule, ending):
    club.start({"unplayed": rule})
    club.goes_on(RULE_FALLS)
    if ending is None:
        assert last_ending(Player.objects.get(username="ada")) is None
    else:
        said = f"Your last match Your match against di was not played by Sun 7 Mar, 20:00 GMT. {ending}"
        assert said in words(Visitor(club.ada).get("/"))


def test_an_opponent_who_leaves_is_told_of_once_and_at_once(club):
    club.start().drop("di")
    club.goes_on("2027-03-01T09:05")
    club.goes_on("2027-03-05T09:00")
    assert told(club.ada, "opponent") == [
        "di left Week 1. Your match in round 1 is still open. Its page says what happens next."
    ]
    assert told(club.di, "opponent") == told(club.bo, "opponent") == []
    assert "it is a loss for di, who left the event." in words(Visitor(club.ada).get(f"/matches/{club.match('ada')}/"))
    club.goes_on(RULE_FALLS)
    assert told(club.ada, "opponent") == ["di left Week 1."]


@pytest.mark.parametrize("note", ["", "The bus is late."])
def test_each_step_says_whether_a_note_came_with_it(club, note):
    club.start()

    def propose():
        return club.arranges(club.ada, "propose", times=["2027-03-02T19:00"], note=note)["proposal"]["id"]

    club.arranges(club.di, "cancel", proposal=propose(), note=note)
    club.arranges(club.di, "accept", proposal=propose(), times=["2027-03-02T19:00"], note=note)
    club.arranges(club.di, "cancel", note=note)
    notices = told(club.ada, "arrangement") + told(club.di, "arrangement")
    assert [each.endswith("They added a note.") for each in notices] == [bool(note)] * 5
    assert "bus" not in "".join(notices)


def test_being_away_is_not_offered_for_a_round_with_no_match_to_put_off(club):
    club.shop.league(club.olive, club.players)
    event = weekly(club.shop, club.olive, club.players[:3])
    (idle,) = byes(round_ := event.pair())
    table = next(each for each in round_["tables"] if each["match"])
    playing = table["players"][0]["player"]

    def offered(player):
        return [each["can_change"] for each in event.get(f"entries/{player}/away/")["rounds"]]

    assert (offered(idle), offered(playing)) == ([False, True, True], [True, True, True])
    event.result(table, playing)
    assert offered(playing) == [False, True, True]


def test_a_time_that_has_passed_cannot_be_cancelled_from_the_front_page(club):
    club.start()
    club.agree(club.ada, club.di, "2027-03-02T19:00")
    assert "online. Move or cancel" in words(Visitor(club.ada).get("/"))
    club.goes_on("2027-03-02T21:00")
    assert "online. Propose another time" in words(Visitor(club.ada).get("/"))
