"""What needs an organiser, through the API and on its page."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.leagues.dated.clubs import weekly
from tests.leagues.dated.passing import RULE_FALLS
from tests.support.visitors import Visitor, words

PAGE = "/leagues/spring/overview/"


def needs(club):
    found = club.olive.get(PAGE[1:])["matches"]
    return [(each["need"], each["round"], min(side["player"] for side in each["players"])) for each in found]


def said(club):
    return words(Visitor(club.olive).get(PAGE))


def propose(player, match, **more):
    return player.post(f"matches/{match}/arrangement/propose/", {"times": ["2027-03-03T19:00"], **more})


def test_a_match_leaves_the_list_once_agreed_and_returns_with_no_result(club):
    club.start({"venues": ["The <shop>"]}, all_open=True)
    assert sorted(needs(club)) == [("unarranged", 1, "ada"), ("unarranged", 1, "bo")]
    match = club.match("ada")
    proposal = propose(club.ada, match, place="The <shop>")["proposal"]["id"]
    assert "ada proposed Wed 3 Mar, 19:00, at The <shop>. Waiting for di to answer." in said(club)
    assert "Nothing has been heard from di." in said(club)
    club.di.post(f"matches/{match}/arrangement/accept/", {"proposal": proposal, "times": ["2027-03-03T19:00"]})
    assert needs(club) == [("unarranged", 1, "bo")]
    club.goes_on("2027-03-04T09:00")
    assert needs(club) == [("unreported", 1, "ada"), ("unarranged", 1, "bo")]


def test_the_most_urgent_come_first_even_from_a_round_that_has_not_begun(club):
    club.start(all_open=True)
    club.move_clock("2027-03-07T21:00")
    for number in (2, 3):
        table = club.table("ada", number)
        club.ada.slip(table["match"], {seat["player"]: int(seat["player"] == "ada") for seat in table["players"]})
    [opponent] = [each for each in club.players[1:] if club.match(each, 3) == table["match"]]
    opponent.post(f"matches/{table['match']}/dispute/", {"reason": "We have not played."})
    club.event.result(club.table("bo"), "bo")
    assert needs(club) == [("disputed", 3, "ada"), ("overdue", 1, "ada"), ("unconfirmed", 2, "ada")]
    assert "We have not played." in said(club)
    assert "ada reported it. Silence confirms it on Tue 9 Mar, 21:00." in said(club)


def test_a_forfeit_comes_back_to_the_list(club):
    club.start()
    desk, path = Visitor(club.olive), f"/pairings/{club.table('ada')['id']}/forfeit/"
    assert f'href="{path}?next=' in desk.get(PAGE).text
    page = desk.submit(path, players=["di"], next=PAGE)
    assert page.redirect_chain[-1][0] == PAGE
    assert needs(club) == [("unarranged", 1, "bo")]


def test_the_page_follows_proposals_and_the_passing_of_a_deadline(club):
    club.start()
    desk = Visitor(club.olive)
    for happen in (lambda: propose(club.ada, club.match("ada")), lambda: club.move_clock("2027-03-07T20:01")):
        seen = {"If-None-Match": desk.get(PAGE)["ETag"]}
        assert desk.get(PAGE, headers=seen).status_code == 304
        happen()
        assert desk.get(PAGE, headers=seen).status_code == 200


def test_a_round_that_is_held_up_says_why(club):
    club.start(format="swiss", auto_rounds=True)
    club.goes_on("2027-03-08T09:01")
    assert "Round 2 of Week 1 is held up. Earlier matches still have no result." in said(club)


def test_a_round_that_only_staff_will_publish_is_named_when_its_time_comes(club):
    club.start()
    assert "waiting for you" not in said(club)
    club.goes_on("2027-03-08T09:01")
    assert "Round 2 of Week 1 is waiting for you to pair and publish it." in said(club)


def test_who_is_away_and_who_keeps_missing_matches(club):
    event = club.start({"unplayed": "both_lose"}, all_open=True)
    club.bo.post(f"events/{event.id}/entries/bo/away/", {"round": 3})
    event.result(club.table("bo"), "bo")
    club.goes_on(RULE_FALLS)
    assert club.olive.get(PAGE[1:])["no_shows"] == []
    club.goes_on("2027-03-15T08:01")
    overview = club.olive.get(PAGE[1:])
    assert [(each["player"], each["count"]) for each in overview["no_shows"]] == [("ada", 2), ("di", 2)]
    assert [(each["player"], each["rounds"]) for each in overview["away"]] == [("bo", [3])]
    assert "ada 2 in Week 1 Drop" in said(club)


def test_dropping_someone_says_what_becomes_of_their_matches(club):
    event = club.start(all_open=True)
    page = words(Visitor(club.olive).post(f"/events/{event.id}/desk/players/di/drop/", next=PAGE))
    assert page.count("stays open until it has a result") == 1
    assert "Their matches in rounds that have not begun are forfeited." in page


def test_its_queries_do_not_grow_with_the_field(club):
    def queries():
        desk.get(PAGE)
        with CaptureQueriesContext(connection) as captured:
            desk.get(PAGE)
        return len(captured)

    club.start()
    desk = Visitor(club.olive)
    larger = weekly(club.shop, club.olive, [club.ada, club.bo])
    few = queries()
    names = "name\n" + "".join(f"Guest {number}\n" for number in range(30))
    club.olive.post("leagues/spring/roster/", form={"file": names.encode(), "event": larger.id})
    larger.pair()
    assert len(needs(club)) == 18
    assert queries() == few


def test_a_round_whose_deadline_has_passed_was_due(club):
    club.start()
    assert "Round 1 is due Sun 7 Mar" in said(club)
    club.move_clock("2027-03-07T21:00")
    assert "Round 1 was due Sun 7 Mar" in said(club)
