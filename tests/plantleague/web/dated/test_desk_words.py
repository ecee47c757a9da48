"""What the desk says of a dated round, whose matches have no table numbers."""

import html
import re

from tests.leagues.dated.clubs import weekly
from tests.support.events import seated, table_of
from tests.support.visitors import Visitor, errors, words


def test_play_after_all_leads_to_a_form_that_does_that(club):
    event, desk = club.start(), Visitor(club.olive)
    event.at_table(club.table("ada"), "forfeit", players=["ada", "di"])
    link = re.search(r'href="([^"]+)">Play after all', desk.get(f"/events/{event.id}/desk/").text)[1]
    assert errors(desk.submit(html.unescape(link))) == {"reason": "The match ada v di has a result, so give a reason."}
    assert "ada and di have a new match." in words(desk.submit(html.unescape(link), reason="They were snowed in."))
    assert club.forfeits("ada") == set()


def test_undoing_and_swapping_say_that_agreed_times_are_lost(club):
    event, desk = club.start(auto_rounds=True), Visitor(club.olive)
    undoing = words(desk.get(f"/events/{event.id}/desk/undo/"))
    assert "with any times that were agreed for them. No round opens by itself until you publish one." in undoing
    swapped = desk.post(f"/events/{event.id}/desk/swap/", round=1, players=["ada", "bo"])
    assert "bo plays di in round 1. Their players are told, and have to agree new times." in words(swapped)


def test_a_correction_names_the_bracket_match_that_it_changes_by_its_players(club):
    club.shop.league(club.olive, club.players, best_of=1)
    event = weekly(club.shop, club.olive, club.players, format="single_elimination")
    event.seed(*club.players)
    first = table_of(event.play(), "ada")
    event.pair()
    page = Visitor(club.olive).submit(f"/matches/{first['match']}/rule/", outcome="score", score="0 1", reason="Oops.")
    assert re.search(r"round 2, (ada v bo|bo v ada) becomes (di v bo|bo v di)\.", words(page))


def test_refusals_name_a_match_by_its_players(club):
    event = club.start(format="swiss")
    table = club.table("ada")
    called = " v ".join(seated(table))
    seating = event.post("rounds/1/tables/", players=seated(table), expect=409)
    assert f"is in the match {called} in round 1 already." in seating["detail"]
    event.result(table, "ada")
    undoing = Visitor(club.olive).get(f"/events/{event.id}/desk/undo/")
    assert f"The match {called} has a report, so it is too late to undo the round." in words(undoing)
