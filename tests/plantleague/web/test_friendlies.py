import pytest

from engine.games import GAMES
from tests.support.visitors import Visitor, errors, words

GARDENS = GAMES["plantopia"].default_edition


def test_a_friendly_reaches_the_opponent_and_can_be_wagered(ada, bo):
    sent = Visitor(ada).post("/new-friendly/", players=" BO ", edition="sample", best_of="3", cycle="on")
    assert "Your challenge is sent." in words(sent)
    [match] = bo.get("matches/")["results"]
    assert [match[key] for key in ("league", "best_of", "cycle", "wagers", "accepted")] == [None, 3, True, True, False]
    assert "You against ada" in words(Visitor(bo).get("/"))


def test_a_table_of_three_may_name_its_own_host(ada, bo, cy):
    Visitor(ada).post("/new-friendly/", players="Ada, bo,cy", edition=GARDENS, best_of="1")
    assert [each["game"] for each in cy.get("matches/")["results"]] == ["plantopia"]


@pytest.mark.parametrize(
    ("fields", "blamed"),
    [
        ({"players": "nobody"}, "players"),
        ({"players": "ada"}, "players"),
        ({"players": "bo, cy"}, "players"),
        ({"edition": GARDENS, "best_of": "3"}, "best_of"),
        ({"edition": GARDENS, "cycle": "on"}, "cycle"),
    ],
)
def test_what_cannot_be_played_is_refused_beside_its_field(ada, bo, cy, fields, blamed):
    answer = Visitor(ada).post("/new-friendly/", **{"players": "bo", "edition": "sample", "best_of": "1"} | fields)
    assert (list(errors(answer)), ada.get("matches/")["results"]) == ([blamed], [])
