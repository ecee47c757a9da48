"""Plantopia's matches, on the same path as Plantalea's."""

import json
from random import Random

import pytest

from engine.plantopia import PLANTOPIA
from plantleague.demo.plantopia_logs import play_game
from tests.support.gardens import in_order, sheet

pytestmark = pytest.mark.locks


@pytest.fixture
def table(shop):
    """An organiser, four players, and their match."""
    olive, *players = shop.people("olive", "ada", "bo", "cy", "di")
    shop.league(olive, players, game="plantopia")
    return olive, *players, shop.match(olive, *players)


@pytest.mark.parametrize(
    ("depth", "checked"), [("score_sheet", "score_checked"), ("table", "replayed"), ("open_hand", "replayed")]
)
def test_one_other_player_confirms_a_log_of_any_depth(shop, table, depth, checked):
    olive, *players, match = table
    edition = PLANTOPIA.editions[PLANTOPIA.default_edition]
    log = shop.settle(match, *players[:2], play_game(Random(1), edition, list(map(str, players)), depth=depth))
    verdict, result = olive.get(f"logs/{log}/")["verdict"], olive.match(match)["result"]
    assert (verdict["depth"], result["checked"], result["score"]) == (depth, checked, verdict["scores"])
    assert sum(shop.points(olive).values()) == 6
    assert PLANTOPIA.judge(PLANTOPIA.read_log(json.dumps(olive.get(f"logs/{log}/export/"))), edition).outcome


def test_a_score_sheet_confirms_the_full_log_of_the_same_game(shop, table):
    olive, *players, match = table
    edition = PLANTOPIA.editions[PLANTOPIA.default_edition]
    for sender, depth in zip(players, ("score_sheet", "table"), strict=False):
        shop.replayed(sender, match, play_game(Random(1), edition, list(map(str, players)), depth=depth))
    assert olive.match(match)["result"]["checked"] == "replayed"


def test_two_players_cannot_outvote_a_third_who_disputes(shop, table):
    olive, ada, bo, cy, di, match = table
    log = shop.replayed(ada, match, in_order(ada, bo, cy, di))["id"]
    cy.post(f"logs/{log}/dispute/", {"reason": "My Violet was level 3."})
    assert "disputed by cy" in bo.post(f"logs/{log}/confirm/", expect="ruling_needed")["detail"]
    shop.replayed(bo, match, in_order(ada, bo, cy, di))
    assert olive.match(match)["status"] == "disputed"
    assert cy.post(f"logs/{log}/confirm/")["status"] == "settled"


def test_differing_sheets_are_ruled_on_corrected_and_voided(shop, table):
    olive, ada, bo, cy, di, match = table
    shop.replayed(ada, match, in_order(ada, bo, cy, di))
    log = shop.replayed(di, match, in_order(di, cy, bo, ada))["id"]
    assert olive.match(match)["difference"]["path"].startswith("/gardens/")
    olive.post(f"matches/{match}/result/", {"log": log, "reason": "The cards were still on the table."})
    assert shop.points(olive) == {"di": 3, "cy": 2, "bo": 1, "ada": 0}
    olive.slip(match, {ada: 30, bo: 30, cy: 20, di: 10}, places={"ada": 2, "bo": 1, "cy": 3, "di": 4}, reason="Again.")
    assert shop.points(olive) == {"bo": 3, "ada": 2, "cy": 1, "di": 0}
    olive.void(match)
    assert set(shop.points(olive).values()) == {0}


def test_a_challenge_to_several_counts_only_once_all_have_taken_it_up(shop, table):
    _, ada, bo, cy, *_ = table
    match = shop.match(ada, ada, bo, cy)
    shop.replayed(ada, match, in_order(ada, bo, cy))
    assert bo.post(f"matches/{match}/confirm/")["status"] == "reported"
    assert cy.post(f"matches/{match}/confirm/")["status"] == "settled"


def test_p16_leaders_who_are_level_on_everything_both_win(shop, table):
    olive, ada, bo, cy, di, match = table
    other = shop.match(olive, ada, bo, cy, di)
    shop.settle(match, ada, bo, sheet((ada, 9), (bo, 9), (cy, 5), (di, 2)))
    olive.slip(other, {ada: 40, bo: 40, cy: 31, di: 20})
    for result in (olive.match(each)["result"] for each in (match, other)):
        assert (result["places"], result["winners"]) == ({"ada": 1, "bo": 1, "cy": 3, "di": 4}, ["ada", "bo"])
    shop.drain()
    rows = olive.get("leagues/spring/standings/")["results"]
    assert [(row["points"], row["won"], row["drawn"]) for row in rows] == [(5, 2, 0), (5, 2, 0), (2, 0, 0), (0, 0, 0)]
    first, second, *_ = olive.get("leagues/spring/ratings/")["results"]
    assert first["rating"] == second["rating"]


def test_wagers_cycles_and_collections_are_refused_with_the_reason(table):
    olive, ada, *_, match = table
    for term in ("cycle", "wagers"):
        refusal = olive.patch("leagues/spring/", {term: True}, expect=400)
        assert (refusal["errors"][0]["path"], "own" in refusal["detail"]) == (f"/{term}", True)
    assert "Nobody owns" in ada.post(f"matches/{match}/wager/", {"cards": {"ada": "violet"}}, expect=409)["detail"]
    ada.get("collections/ada/?league=spring", expect="not_collectible")


def test_an_organiser_loads_a_corrected_edition_and_a_faulty_one_is_refused_by_card_and_field(shop):
    olive, ada, bo = shop.people("olive", "ada", "bo")
    shipped = olive.get("editions/plantopia-classic/")
    assert "Origame" in shipped["note"]

    def load(points, **options):
        cards = [card | {"points_per_level": points} if card["id"] == "gum-tree" else card for card in shipped["cards"]]
        file = json.dumps(shipped["data"] | {"cards": cards}).encode("utf-16")
        return olive.post("editions/", form={"slug": "ours", "game": "plantopia", "file": file}, **options)

    detail = load("many", expect=400)["detail"]
    assert ("points_per_level" in detail, "Gum Tree" in detail or "gum-tree" in detail) == (True, True)
    load(1)
    shop.league(olive, [ada, bo], game="plantopia", edition="ours")
    assert shop.replayed(ada, shop.match(olive, ada, bo), in_order(ada, bo))["verdict"]["scores"] == {
        "ada": 10,
        "bo": 18,
    }
