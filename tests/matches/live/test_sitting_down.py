"""Starting play, and every reason why a table does not open."""

import pytest

from matches.models import Match
from tests.matches.live.steps import told
from tests.support.blanks import half_blank_edition
from tests.support.events import Night, table_of
from tests.support.live import LiveMatch, let_pass
from tests.support.logs import STANDARD, plants, win

pytestmark = pytest.mark.locks


def refused(table, player, code):
    """The table says beforehand what sitting down would."""
    said = table.state(player)["obstacle"]
    assert (said["code"], said["message"]) == (code, table.post(player, expect=code)["detail"])
    return said


def test_sitting_down_accepts_a_challenge_and_the_last_to_sit_starts_play(shop, ada, bo):
    table = LiveMatch(shop.match(ada, ada, bo), ada, bo)
    ada.post(f"matches/{table.id}/wager/", {"cards": {"ada": "060", "bo": "059"}})
    assert table.post(ada)["status"] == table.post(ada)["status"] == "waiting"
    assert told(bo)[-1] == "live.sat_down"
    assert table.post(bo)["status"] == table.post(bo)["status"] == "playing"
    assert told(ada)[-1] == "live.started"
    match = Match.objects.get()
    assert match.accepted
    assert match.order_at == match.live_at > match.created_at
    bo.post(f"matches/{table.id}/wager/", {"cards": {"ada": "060", "bo": "059"}}, expect="wager_too_late")


def test_a_pairing_keeps_its_place_in_playing_order_and_its_first_caller(shop, olive, ada, bo):
    [paired] = Night(shop, olive, [ada, bo]).pair()["tables"]
    state = LiveMatch(paired["match"], ada, bo).sit().state()
    match = Match.objects.get()
    assert match.order_at == match.created_at
    assert state["view"]["round"]["first_caller"] == paired["players"][0]["player"]


def test_a_player_gets_up_again_only_before_the_start(shop, olive, ada, bo):
    table = LiveMatch(shop.match(olive, ada, bo), ada).sit()
    ada.delete(f"matches/{table.id}/play/")
    assert table.post(bo)["status"] == "waiting"
    table.post(ada)
    ada.delete(f"matches/{table.id}/play/", expect="play_started")


def test_no_clock_starts_on_someone_who_sat_down_long_ago(shop, olive, ada, bo, monkeypatch):
    table = LiveMatch(shop.match(olive, ada, bo), ada).sit()
    let_pass(monkeypatch, hours=1)
    assert [seat["seated"] for seat in table.post(bo)["seats"]] == [False, True]
    assert told(ada)[-1] == "live.sat_down"
    assert table.post(ada)["status"] == "playing"


def test_guests_keep_to_the_scorekeeper(shop, olive, ada):
    sam = olive.post("leagues/spring/guests/", {"name": "Sam"})["player"]
    refused(LiveMatch(shop.match(olive, ada, sam), ada), ada, "guest")


def test_an_edition_with_too_few_values_says_so(shop, ada, bo):
    ada.post("editions/", form={"slug": "bare", "game": "plantalea", "file": b"number,light\n001,5\n"})
    refused(LiveMatch(shop.match(ada, ada, bo, league=None, edition="bare"), ada), ada, "edition_incomplete")


def test_a_match_that_has_been_reported_is_not_played_again(shop, olive, ada, bo):
    table = LiveMatch(shop.match(olive, ada, bo), ada).sit()
    ada.send(table.id, win(ada, bo))
    refused(table, bo, "already_reported")


def test_too_few_plants_offers_the_early_reset_even_before_the_last_report_is_confirmed(shop, olive, ada, bo):
    olive.patch("leagues/spring/", {"early_reset": "when_short"})
    ada.enter(dict.fromkeys(STANDARD[7:], 0), mode="set")
    shop.replayed(ada, shop.match(olive, ada, bo), win(ada, bo))
    table = LiveMatch(shop.match(olive, ada, bo), ada, bo)
    assert "early reset" in refused(table, ada, "too_few_plants")["message"]
    refused(table, bo, "too_few_plants")
    table.post(bo, "reset", expect="reset_not_needed")
    table.post(ada, "reset")
    assert list(table.sit().prompt(ada)["options"]) == STANDARD[:7]
    assert not set(table.prompt(bo)["options"]) & set(plants(0))


def test_a_challenge_tells_nothing_of_the_others_collection_until_they_accept(shop, olive, ada):
    dee = shop.person("dee")
    dee.post("leagues/spring/members/")
    table = LiveMatch(shop.match(ada, ada, dee), ada).sit()
    assert table.state(ada)["obstacle"] is None
    assert "reset" not in refused(table, dee, "too_few_plants")["message"]
    assert not ada.match(table.id)["accepted"]


def test_blank_cards_are_not_offered(shop, olive, ada, bo):
    half_blank_edition(olive, "printed")
    shop.league(olive, [ada, bo], "autumn", edition="printed", cycle=True)
    assert LiveMatch(shop.match(olive, ada, bo, league="autumn"), ada, bo).sit().prompt(ada)["options"] == plants(0)


def test_a_one_of_one_can_be_staked(shop, olive, ada, bo):
    ada.enter({"087": 1})
    table = LiveMatch(shop.match(olive, ada, bo), ada, bo)
    shop.wager(table.id, {ada: "087", bo: "059"})
    assert table.sit().state()["wager"]["ada"] == "087"


def test_one_cycle_is_at_one_table_until_that_is_settled(shop, table, olive, ada, bo, cy):
    second = LiveMatch(shop.match(olive, ada, cy), ada, cy)
    assert refused(second, cy, "at_another_table")["match"] == table.id
    assert LiveMatch(shop.match(ada, ada, cy, league=None), ada, cy).sit().state()["status"] == "playing"
    table.play()
    shop.drain()
    assert not set(second.sit().prompt(ada)["options"]) & set(ada.resting())


def test_an_earlier_round_has_to_be_reported_first_and_other_matches_block_nothing(shop, olive, ada, bo):
    shop.match(olive, ada, bo)
    night = Night(shop, olive, [ada, bo], rounds=2)
    first = table_of(night.pair(), ada)
    night.at_table(first, "provisional", wins={"ada": 1, "bo": 0})
    second = LiveMatch(table_of(night.pair(["ada", "bo"]), ada)["match"], ada, bo)
    assert refused(second, ada, "earlier_match_open")["match"] == first["match"]
    ada.slip(first["match"], {ada: 1, bo: 0})
    assert second.sit().state()["status"] == "playing"
