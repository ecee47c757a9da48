"""Concessions, forfeits, closed accounts and no-shows, none of which strands the others."""

import pytest

from tests.matches.live.gardens.steps import play_plainly, seats
from tests.matches.live.steps import result, rule, told
from tests.support.events import Night
from tests.support.live import LiveMatch
from tests.support.people import PASSWORD
from tests.support.visitors import Visitor, words

pytestmark = pytest.mark.locks


def finish(shop, table, *players):
    for player in players:
        table.post(player, "time")
    assert play_plainly(table, *players)["status"] == "finished"
    return result(shop, table)


def test_the_others_play_on_after_a_concession_which_places_last(shop, table, ada, bo, cy):
    prompt = table.prompt(cy)
    state = table.post(cy, "concede")
    assert table.post(cy, "concede") == state
    assert (state["status"], state["prompt"], state["may"], seats(state, "conceded")) == ("playing", None, [], ["cy"])
    table.move(cy, prompt, ["keep"], expect="conceded")
    for act in ("time", "claim"):
        table.post(cy, act, expect="conceded")
    assert "cy conceded, and the others play on." in words(Visitor(ada).get(f"/matches/{table.id}/play/"))
    assert told(bo).count("live.conceded") == 1
    assert finish(shop, table, ada, bo)["places"]["cy"] == 3


def test_the_last_player_left_wins_at_once(shop, table, bo, cy):
    table.post(cy, "concede")
    assert table.post(bo, "concede")["status"] == "finished"
    assert result(shop, table)["places"] == {"ada": 1, "bo": 2, "cy": 3}


def test_closing_an_account_concedes_and_a_download_holds_no_hand(shop, table, ada, bo, cy):
    hand, download = table.state(ada)["view"]["own"]["hand"], str(cy.get("me/export/"))
    assert [card for card in hand if card in download] == []
    cy.call("PUT", "me/closure/", {"password": PASSWORD})
    assert max(finish(shop, table, ada, bo)["places"].values()) == 3


@pytest.fixture
def night(shop, olive, gardeners):
    dee = shop.person("dee")
    dee.post("leagues/spring/members/")
    night = Night(shop, olive, [*gardeners, dee])
    [paired] = night.pair()["tables"]
    return night, paired, LiveMatch(paired["match"], *gardeners, dee)


def test_forfeits_at_a_table_in_play_are_concessions(shop, night, ada, bo):
    night, paired, table = night
    table.sit()
    for _ in range(2):
        assert night.at_table(paired, "forfeit", players=["cy", "dee"], reason="Left.")["match"] == table.id
    assert "cy and dee conceded" in words(Visitor(night.staff).get(f"/events/{night.id}/desk/")).replace(
        "dee and cy", "cy and dee"
    )
    finish(shop, table, ada, bo)
    assert night.order()[2:] == ["dee", "cy"]


def test_forfeits_that_are_given_together_are_placed_by_their_points(shop, night, ada, bo, cy):
    night, paired, table = night
    table.sit().play(until=lambda state: state["score"]["cy"] != state["score"]["dee"])
    ahead_first = sorted(["cy", "dee"], key=table.state()["score"].get, reverse=True)
    night.at_table(paired, "forfeit", players=ahead_first, reason="Left.")
    assert table.state()["view"]["conceded"] == ahead_first[::-1]


def test_a_ruling_is_warned_of_the_game_that_it_would_end(table, olive, cy):
    table.post(cy, "concede")
    page = words(Visitor(olive).get(f"/matches/{table.id}/rule/"))
    assert "a ruling ends that game. cy conceded, and the others play on." in page


def test_the_table_shows_a_request_to_call_it_off(table, ada, bo):
    ada.post(f"matches/{table.id}/void/", {"reason": "The shop is closing."})
    pages = [words(Visitor(each).get(f"/matches/{table.id}/play/")) for each in (ada, bo)]
    assert ("You asked to call this match off" in pages[0], "ada asked to call this match off" in pages[1]) == (
        True,
        True,
    )


def test_a_request_for_time_says_who_has_yet_to_agree_and_when_it_is_withdrawn(table, ada, bo, cy):
    def page(person):
        return Visitor(person).get(f"/matches/{table.id}/play/").text

    table.post(ada, "time")
    assert "cy must agree too" in page(bo)
    table.post(bo, "time")
    assert ("must agree too" in page(cy), "Call time?" in page(cy)) == (False, True)
    ada.delete(f"matches/{table.id}/play/time/")
    newest, oldest = (each["text"] for each in cy.get("me/notices/")["results"] if each["kind"] == "live.time_asked")
    assert (newest.endswith("everyone at the table asks."), oldest.endswith("no longer stands.")) == (True, True)


def test_a_no_show_in_a_round_forfeits_and_the_others_get_a_new_table(night, gardeners, olive, bo, wait):
    night, _, table = night
    LiveMatch(table.id, *gardeners).sit()
    wait(minutes=4)
    assert table.post(bo, "claim")["claim"]["against"] == ["dee"]
    assert "the others get a new match" in Visitor(olive).get(f"/matches/{table.id}/").text
    rule(olive, table, uphold=True)
    again = LiveMatch(night.round(1)["tables"][0]["match"], *gardeners).sit()
    assert again.state()["status"] == "playing"


@pytest.mark.parametrize("accepts", [True, False])
def test_friends_play_without_someone_who_never_came(shop, ada, bo, cy, wait, accepts):
    table = LiveMatch(shop.match(ada, ada, bo, cy, league=None, game="plantopia"), ada, bo).sit()
    if accepts:
        cy.post(f"matches/{table.id}/accept/")
        wait(minutes=4)
        table.post(bo, "claim")
    else:
        bo.post(f"matches/{table.id}/decline/")
    assert "Play without cy" in words(Visitor(ada).get(f"/matches/{table.id}/play/"))
    [rematch] = {each.post(f"matches/{table.id}/rematch/")["id"] for each in (ada, bo)}
    state = LiveMatch(rematch, ada, bo).sit().state()
    assert (state["status"], seats(state, "seated")) == ("playing", ["ada", "bo"])
