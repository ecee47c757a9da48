"""Races with deleting, striking out, correcting editions, and the pages that look before they act."""

import json

import pytest

from leagues.standings.ranking import tables_rerank
from tests.collection.editions.printed_league import BLANK_FILE, scores
from tests.guards.asking import asks
from tests.support.events import Night, table_of
from tests.support.logs import win
from tests.support.races import COMMIT, interrupted
from tests.support.visitors import Visitor, words

pytestmark = pytest.mark.postgres

CARDS = {"cards": {"ada": "060", "bo": "059"}}
FERN = {"number": "001", "values": scores(50)}


def test_a_league_is_deleted_without_a_deadlock_with_its_ranking(olive):
    delete = asks(olive, "leagues/spring/", method="DELETE")
    assert interrupted(delete, tables_rerank, before="DELETE FROM leagues_table") == ["ok", 0]


def test_an_organiser_whose_wager_is_being_agreed_is_told_which_match_stops_a_strike(shop, olive, ada, bo):
    olive.patch("leagues/spring/members/ada/", {"role": "organiser"})
    night = Night(shop, olive, [ada, bo])
    match = table_of(night.pair(), ada)["match"]
    ada.post(f"matches/{match}/wager/", CARDS)

    def strike():
        return ada.post(f"events/{night.id}/strike/", {"reason": "A test."}, expect="own_wager")["matches"]

    assert interrupted(asks(bo, f"matches/{match}/wager/", CARDS), strike, before=COMMIT) == ["ok", [match]]


def test_a_claim_link_works_once(shop, olive):
    guest = olive.post("leagues/spring/guests/", {"name": "Sam"})["player"]
    link = {"code": olive.post(f"leagues/spring/guests/{guest}/link/")["code"]}
    claims = [asks(person, "me/claims/", link) for person in shop.people("sam", "kim")]
    assert interrupted(*claims, before=COMMIT) == ["ok", "unknown_link"]


def test_the_limit_on_invitations_holds_across_leagues(shop, monkeypatch):
    monkeypatch.setattr("leagues.members.membership.MAX_UNANSWERED_INVITATIONS", 1)
    olive, _ = shop.people("olive", "di")
    for slug in ("spring", "autumn"):
        shop.league(olive, [], slug)
    invitations = [asks(olive, f"leagues/{slug}/invitations/", {"player": "di"}) for slug in ("spring", "autumn")]
    assert interrupted(*invitations, before=COMMIT) == ["ok", "too_many_invitations"]


def test_a_value_that_is_typed_in_while_the_league_moves_to_a_correction_is_kept(shop):
    olive = shop.person("olive")
    olive.post("editions/", form={"slug": "printed", "game": "plantalea", "file": b"number,light\n001,50\n"})
    shop.league(olive, [], edition="printed")
    olive.post("editions/printed/corrections/", form={"slug": "mended", "file": b"number,light\n002,60\n"})
    type_in = asks(olive, "editions/printed/values/", form={"file": b"number,light\n003,70\n"})
    move = asks(olive, "leagues/spring/", {"edition": "mended"}, method="PATCH")
    assert interrupted(type_in, move, before=COMMIT) == ["ok", "ok"]
    assert [card["light"] for card in olive.get("editions/printed/")["cards"][:3]] == [50, 60, 70]


def printed_league(shop, owner, slug):
    owner.post("editions/", form={"slug": f"{slug}-cards", "game": "plantalea", "file": BLANK_FILE})
    shop.league(owner, [], slug, edition=f"{slug}-cards")


def test_the_limit_on_proposals_holds_across_leagues_and_editions(shop, monkeypatch):
    monkeypatch.setattr("collection.editions.proposals.MOST_WAITING", 1)
    olive = shop.person("olive")
    for slug in ("spring", "autumn"):
        printed_league(shop, olive, slug)
    proposals = [asks(olive, f"leagues/{slug}/proposals/", FERN) for slug in ("spring", "autumn")]
    assert interrupted(*proposals, before=COMMIT) == ["ok", "too_many_proposals"]


def moves_with_a_proposal(shop, olive):
    printed_league(shop, olive, "spring")
    olive.post("leagues/spring/proposals/", FERN)
    olive.post("editions/spring-cards/corrections/", form={"slug": "mended", "file": b"number,light\n002,60\n"})
    return asks(olive, "leagues/spring/", {"edition": "mended"}, method="PATCH")


def test_a_proposal_on_its_way_to_a_correction_does_not_replace_a_later_one(shop):
    move = moves_with_a_proposal(shop, olive := shop.person("olive"))
    propose = asks(olive, "leagues/spring/proposals/", FERN | {"values": scores(77)})
    assert interrupted(move, propose, before="collections_edition.corrects_id IN") == ["ok", "ok"]
    assert [each["values"] for each in olive.get("leagues/spring/proposals/")["proposals"]] == [scores(77)]


def test_a_proposal_follows_two_moves_that_overlap(shop):
    move = moves_with_a_proposal(shop, olive := shop.person("olive"))
    olive.post("editions/mended/corrections/", form={"slug": "again", "file": b"number,light\n003,70\n"})
    move_on = asks(olive, "leagues/spring/", {"edition": "again"}, method="PATCH")
    assert interrupted(move, move_on, before=COMMIT) == ["ok", "ok"]
    assert [each["values"] for each in olive.get("leagues/spring/proposals/")["proposals"]] == [FERN["values"]]


@pytest.mark.parametrize("before", ["collections_edition.corrects_id IN", "UPDATE collections_proposal SET edition_id"])
def test_a_proposal_on_its_way_to_a_correction_can_be_withdrawn(shop, before):
    move = moves_with_a_proposal(shop, olive := shop.person("olive"))
    withdraw = asks(olive, "leagues/spring/proposals/withdraw/", {"number": "001"})
    assert interrupted(move, withdraw, before=before) == ["ok", "ok"]
    assert olive.get("leagues/spring/proposals/")["proposals"] == []


def test_a_preview_does_not_show_an_adjustment_made_meanwhile_as_its_own_doing(shop, olive, ada, bo):
    match = shop.match(olive, ada, bo)
    olive.slip(match, {ada: 1, bo: 0})

    def preview():
        return olive.post(f"matches/{match}/void/preview/", {"reason": "A test."})

    alone = preview()
    adjust = asks(
        olive, "leagues/spring/adjustments/", {"player": "ada", "kind": "points", "points": 5, "reason": "A test."}
    )
    assert interrupted(preview, adjust, before="ROLLBACK TO SAVEPOINT") == [alone, "ok"]


def test_the_desk_does_not_throw_away_a_preview_that_is_being_published(shop, olive, ada, bo):
    night, desk = Night(shop, olive, [ada, bo]), Visitor(olive)
    night.pair(publish=False)

    def discard():
        return words(desk.post(f"/events/{night.id}/desk/discard/", round=1))

    _, said = interrupted(asks(olive, f"events/{night.id}/rounds/1/publish/"), discard, before=COMMIT)
    assert "has been published since" in said
    assert night.round(1)["published_at"]


def test_a_phone_is_warned_of_an_offer_that_is_being_made(shop, olive, ada, bo):
    match, phone = shop.match(olive, ada, bo), Visitor(ada).client

    def send():
        log, headers = json.dumps(win("ada", "bo")), {"Unless-Offered": "1"}
        return phone.post(f"/matches/{match}/send/", log, "application/json", headers=headers).json().get("code")

    assert interrupted(asks(bo, f"matches/{match}/wager/", CARDS), send, before=COMMIT) == ["ok", "wager_offered"]
