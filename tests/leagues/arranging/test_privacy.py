"""Who sees what was said in arranging a match, and what becomes of it."""

import json

import pytest

from accounts.models import Player
from leagues.models import ArrangingStep, Division, Entry
from tests.changes.inboxes import latest
from tests.leagues.arranging.fixtures import TUESDAY, WEDNESDAY, Dated, meets_at
from tests.leagues.dated.clubs import weekly
from tests.support.people import PASSWORD
from tests.support.visitors import Visitor

pytestmark = pytest.mark.locks

NOTE, CONTACT = "Ring the <b>side</b> bell", "ada_l on chat"


def contacts(arrangement):
    return {each["player"]: each["contact"] for each in arrangement["players"] if each["contact"]}


def test_other_members_learn_nothing_until_a_time_is_agreed(match, olive, ada, bo, cy):
    pages = (match.page, "/", "/leagues/spring/", f"/events/{match.event.id}/")
    member, staff, opponent = Visitor(cy), Visitor(olive), Visitor(bo)

    def tags():
        return [member.get(page)["ETag"] for page in pages], [
            each.get(match.page)["ETag"] for each in (staff, opponent)
        ]

    before, of_parties = tags()
    ada.patch("me/", {"contact": CONTACT})
    match.cancel(bo, proposal=match.propose(ada, WEDNESDAY)["proposal"]["id"], note=NOTE)
    proposed = match.propose(ada, TUESDAY, note=NOTE)
    match.note(bo, "And mine.")

    assert tags()[0] == before
    assert not set(tags()[1]) & set(of_parties)
    match.accept(bo, proposed, TUESDAY)
    match.read(cy, expect="not_a_player")
    match.note(olive, "Staff only read.", expect="not_a_player")
    elsewhere = [olive.get("leagues/spring/changes/"), olive.get("leagues/spring/audit/"), bo.get("me/notices/")]
    for said in (json.dumps([*elsewhere, cy.match(match.id)]), *(member.get(page).text for page in pages)):
        assert "bell" not in said
        assert CONTACT not in said


def test_staff_still_see_who_proposed_what_after_a_forfeit(match, olive, ada):
    match.propose(ada, TUESDAY, note=NOTE)

    olive.post(f"pairings/{match.table['id']}/forfeit/", {"players": ["bo"]})

    assert [(step["player"], step["note"]) for step in match.read(olive)["steps"]] == [("ada", NOTE)]
    assert "Ring the &lt;b&gt;side" in Visitor(olive).get(match.page).text


def test_a_contact_line_is_for_opponents_while_the_match_is_to_play(match, olive, ada, bo):
    assert ada.patch("me/", {"contact": f" {CONTACT} "})["contact"] == CONTACT

    assert (contacts(match.read(bo)), contacts(match.read(olive))) == ({"ada": CONTACT}, {})
    olive.slip(match.id, {ada: 1, bo: 0})
    assert contacts(match.read(bo)) == {}


def test_leaving_the_league_ends_arranging_and_contact_both_ways(match, ada, bo):
    for player in (ada, bo):
        player.patch("me/", {"contact": CONTACT})

    match.event.drop(bo)
    bo.delete("leagues/spring/members/bo/")

    assert (contacts(match.read(ada)), contacts(match.read(bo))) == ({"ada": CONTACT}, {})
    match.note(bo, "Still here.", expect="not_a_member")


def test_a_bad_zone_saves_nothing(ada):
    ada.patch("me/", {"name": "Ada", "time_zone": "Mars/Olympus"}, expect="unknown_time_zone")

    assert (ada.get("me/")["name"], ada.get("me/")["time_zone"]) == ("", "")


def test_it_is_in_the_download_and_goes_with_the_account(shop, match, olive, ada, bo):
    ada.patch("me/", {"contact": CONTACT, "time_zone": "Europe/Dublin"})
    feed = ada.post("me/calendar/")["calendar"]
    match.agree(ada, bo, note=NOTE)
    match.note(bo, "Bo's own words.")
    match.propose(ada, WEDNESDAY)

    data = ada.get("me/export/")

    assert (data["account"]["contact"], data["account"]["time_zone"]) == (CONTACT, "Europe/Dublin")
    assert [step["note"] for step in data["arranging"]] == [NOTE, ""]
    assert feed.partition("=")[2] not in json.dumps(data)

    ada.call("PUT", "me/closure/", {"password": PASSWORD})

    left = match.read(olive)
    assert (left["meets_at"], left["proposal"]) == (None, None)
    assert [step["note"] for step in left["steps"] if step["note"]] == ["Bo's own words."]
    assert {each["time_zone"] for each in left["players"]} == {"Europe/London"}
    assert "cancelled Tue 2 Mar" in latest(bo)["text"]
    shop.anonymous.get(feed, expect="private_calendar")


def test_absences_and_held_places_are_in_the_download_and_go_with_the_account(shop, olive, ada, bo, cy):
    event = weekly(shop, olive, [ada, bo, cy])
    ada.post(f"events/{event.id}/entries/ada/away/", {"round": 2})
    newcomer = shop.person("di")
    division = Division.objects.create(event_id=event.id, tier=1, promoted=0, relegated=0)
    division.held_places.create(player=Player.objects.get(username="di"), seed=4)

    assert ada.get("me/export/")["entries"][0]["away"] == [2]
    assert newcomer.get("me/export/")["held_places"] == [{"event": event.id, "name": "Week 1", "seed": 4}]
    for player in (ada, newcomer):
        player.call("PUT", "me/closure/", {"password": PASSWORD})

    assert Entry.objects.get(player__username="ada").away == []
    assert not division.held_places.exists()


def test_whoever_takes_a_guests_record_arranges_until_that_is_undone(shop, olive, ada, cy):
    guest = olive.post("leagues/spring/guests/", {"name": "Gus"})["player"]
    match = Dated(shop, olive, [ada, guest])
    olive.post(f"leagues/spring/guests/{guest}/merge/", {"into": "cy"})
    match.agree(cy, ada)
    match.propose(cy, WEDNESDAY)

    [merge] = olive.get("leagues/spring/merges/")["results"]
    olive.post(f"leagues/spring/merges/{merge['id']}/undo/", {})

    match.read(cy, expect="not_a_player")
    assert meets_at(match.accept(ada, match.read(ada), WEDNESDAY), WEDNESDAY)


def test_it_goes_with_its_league(match, olive, ada, bo):
    match.agree(ada, bo, note=NOTE)

    olive.delete("leagues/spring/")

    assert not ArrangingStep.objects.exists()


def test_striking_its_event_out_ends_it(match, olive, ada, bo):
    match.agree(ada, bo, note=NOTE)

    olive.post(f"events/{match.event.id}/strike/", {"reason": "A mistake."})

    assert "Agreed for" not in Visitor(ada).get("/").text
    assert Visitor(ada).get(match.page).status_code == 200
