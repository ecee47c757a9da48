from itertools import combinations
from random import Random

import pytest

from engine.plantopia import PLANTOPIA
from plantleague.demo.plantopia_logs import play_game
from tests.support.events import seated, stored_equals_rebuild
from tests.support.gardens import in_order

pytestmark = pytest.mark.locks

PLANTOPIA_LEAGUE = {"game": "plantopia"}
LETTERS = "ABCDEFGHIJKLM"


def score(night, round_):
    """Each table finishes in alphabetical order."""
    for table in round_["tables"]:
        night.staff.send(table["match"], in_order(*sorted(seated(table))))
    night.shop.drain()
    return round_


def sizes(round_):
    return sorted((len(table["players"]) for table in round_["tables"]), reverse=True)


@pytest.mark.parametrize(
    ("players", "boxes", "expected"),
    [
        (5, None, [5]),
        (6, None, [3, 3]),
        (9, None, [3, 3, 3]),
        (9, 2, [5, 4]),
        (11, None, [4, 4, 3]),
        (13, None, [4, 3, 3, 3]),
    ],
)
def test_p15_nobody_sits_out_and_a_seat_is_worth_the_same_at_any_table(club, players, boxes, expected):
    night = club(LETTERS[:players], league=PLANTOPIA_LEAGUE, boxes=boxes)
    first = score(night, night.pair())
    points = night.points()
    assert sizes(first) == expected
    assert {sum(map(points.get, seated(table))) / len(seated(table)) for table in first["tables"]} == {1.5}


def test_too_few_boxes_and_a_format_that_the_game_lacks_are_refused(club, shop):
    night = club(LETTERS[:11], league=PLANTOPIA_LEAGUE, boxes=2)
    night.pair(expect="too_few_boxes")
    shop.league(night.staff, [], "duels")
    night.staff.post("events/", {"league": "duels", "name": "Pods", "format": "tables"}, expect="unknown_format")


def test_eleven_players_play_three_rounds_to_their_standings(club, shop):
    night = club(LETTERS[:11], league=PLANTOPIA_LEAGUE | {"season": {}}, rounds=3, boxes=3)
    rng, edition = Random(4), PLANTOPIA.editions[PLANTOPIA.default_edition]
    expected = dict.fromkeys(LETTERS[:11], 0)
    for depth in ("score_sheet", "table", "open_hand"):
        round_ = night.pair()
        assert sizes(round_) == [4, 4, 3]
        for table in round_["tables"]:
            players = seated(table)
            sender, confirmer = (night.people[name] for name in players[:2])
            shop.settle(table["match"], sender, confirmer, play_game(rng, edition, players, depth=depth))
            places = sender.match(table["match"])["result"]["places"]
            for one, other in combinations(players, 2):
                share = (places[one] < places[other]) + (places[one] == places[other]) / 2
                expected[one] += 3 * share / (len(players) - 1)
                expected[other] += 3 * (1 - share) / (len(players) - 1)
    night.pair(expect="event_over")
    night.post("close/")
    assert night.points() == expected
    assert shop.points(night.staff)[night.order()[0]] == 11
    assert len(stored_equals_rebuild().ratings) == 11


def test_a_schedule_is_known_in_advance_has_no_repeats_and_is_followed(club):
    night = club(LETTERS[:9], league=PLANTOPIA_LEAGUE, format="table_schedule", table_size=3, rounds=4)
    planned = [set(map(frozenset, each["tables"])) for each in night.get("schedule/")["rounds"]]
    played = [score(night, night.pair()) for _ in range(4)]
    assert [{frozenset(seated(table)) for table in each["tables"]} for each in played] == planned
    assert not any(table["rematch"] for each in played for table in each["tables"])


def test_a_schedule_is_planned_again_when_someone_leaves(club):
    night = club(LETTERS[:9], league=PLANTOPIA_LEAGUE, format="table_schedule", table_size=3, rounds=3)
    score(night, night.pair())
    night.drop("A")
    planned = [set(map(frozenset, each["tables"])) for each in night.get("schedule/")["rounds"]]
    assert [{frozenset(seated(table)) for table in score(night, night.pair())["tables"]} for _ in range(2)] == planned
    assert set().union(*planned[0]) == set("BCDEFGHI")


def test_a_final_table_decides_the_top_places_and_can_share_them(club):
    night = club(LETTERS[:6], league=PLANTOPIA_LEAGUE, rounds=1, final_table=3)
    score(night, night.pair(list("ABC"), list("DEF")))
    before = night.points()
    [final] = night.pair()["tables"]
    first, second, third = seated(final)
    assert [first, second, third] == night.order()[:3]
    night.staff.slip(final["match"], {first: 20, second: 40, third: 40})
    assert [(row["rank"], row["player"]) for row in night.standings()][:3] == [(1, second), (1, third), (3, first)]
    assert night.points() == before


def test_the_others_play_on_when_one_at_a_table_forfeits(club):
    night = club("ABCD", league=PLANTOPIA_LEAGUE)
    table = night.at_table(night.pair()["tables"][0], "forfeit", players=["A"])
    night.staff.send(table["match"], in_order(*"BCD"))
    assert night.points() == {"B": 3, "C": 2, "D": 1, "A": 0}
