"""Drawing divisions, who can be in them, and their tables."""

import pytest

from tests.leagues.divisions.seasons import Season, drawn, notices
from tests.support.events import Night

pytestmark = pytest.mark.locks


def test_a_preview_changes_nothing_and_only_what_it_showed_is_drawn(shop, spring, people):
    olive = spring.staff
    olive.slip(shop.match(olive, "f", "c"), {"f": 1, "c": 0})
    preview = spring.draw(divisions=2, dry_run=True, expect=200)
    assert drawn(preview) == ["fca", "bde"]
    assert spring.players() == []
    assert notices(people["f"]) == []

    olive.slip(shop.match(olive, "e", "d"), {"e": 1, "d": 0})
    spring.draw(divisions=2, basis=preview["basis"], expect="preview_outdated")
    preview = spring.draw(divisions=2, dry_run=True)
    assert drawn(spring.draw(divisions=2, basis=preview["basis"], expect=201)) == drawn(preview) == ["efc", "dab"]
    assert notices(people["f"]) == ["You are drawn into Division 1 in Spring."]
    event = spring.division(2).get()
    assert (event["format"], event["round_days"], event["auto_rounds"]) == ("round_robin", 7, True)


def test_drawing_again_keeps_the_events_and_tells_only_those_who_move(spring, people):
    first = spring.draw("ab", "cd", "ef", round_days=14)
    assert spring.draw("ab", "cd", "ef") == first
    spring.division(3).entry("e", paid=True)
    spring.division(1).pair(publish=False)

    again = spring.draw(seeding="hand", divisions=2, placed={"e": 1, "f": None})
    assert [each["event"] for each in again["divisions"]] == [each["event"] for each in first["divisions"][:2]]
    assert spring.players() == ["abe", "cd"]
    assert [each["player"] for each in spring.read()["unplaced"]] == ["f"]
    assert [len(notices(people[each])) for each in "aef"] == [1, 2, 2]
    assert [each["paid"] for each in spring.division(1).get("entries/")["results"] if each["player"] == "e"] == [True]

    spring.draw("ab", "cd", "ef")
    assert spring.division(3).get()["round_days"] == 14
    spring.division(2).pair()
    spring.draw("abc", "def", expect="divisions_started")
    spring.division(2).post("rounds/1/undo/")
    spring.draw("abc", "def")
    assert spring.players() == ["abc", "def"]


def test_a_draw_that_cannot_be_played_is_refused(spring):
    spring.draw(divisions=4, expect="division_too_small")
    spring.draw(divisions=3, promoted=2, expect="too_many_promoted")
    spring.draw(divisions=2, placed={"a": 3}, expect="unknown_division")
    spring.draw(placed={"olive": 1}, expect="not_a_member")
    spring.draw(seeding="last_season", expect="no_last_season")
    spring.draw(cap=4, expect="malformed")
    spring.draw(format="tables", expect="unknown_format")
    spring.staff.patch(spring.path, {"round_days": 3}, expect="no_divisions")
    assert spring.staff.get("events/?league=spring")["results"] == []


def test_a_player_is_in_one_division_and_only_staff_place_them(spring, people):
    spring.draw("ab", "cd")
    top = spring.division(1)
    people["e"].post(f"events/{top.id}/entries/", {}, expect="by_draw")
    top.admit("c", expect="in_another_division")
    top.admit("e")
    top.post("copy/", expect="is_division")
    top.post("seed/", size=2, expect="is_division")
    top.pair()
    top.admit("f")  # To the seat that an odd number leaves free.
    assert spring.players() == ["abef", "cd"]


def test_a_guest_and_an_account_in_two_divisions_are_not_merged_until_one_is_dropped(spring):
    olive = spring.staff
    sam = olive.post("leagues/spring/guests/", {"name": "Sam"})["player"]
    spring.draw(["a", "b", sam], "cde")
    olive.post(f"leagues/spring/guests/{sam}/merge/", {"into": "e"}, expect="in_another_division")
    spring.division(2).drop("e")
    merge = olive.post(f"leagues/spring/guests/{sam}/merge/", {"into": "e"})["id"]
    assert spring.players() == ["abe", "cd"]
    olive.post(f"leagues/spring/merges/{merge}/undo/", {})
    assert spring.players() == [f"ab{sam}", "cd"]


def test_a_holiday_is_set_for_every_division_at_once(spring):
    spring.draw("abc", "def", starts_at="2040-03-05T09:00")
    changed = spring.staff.patch(spring.path, {"skip_dates": ["2040-03-14"], "promoted": 2})
    assert [(each["promoted"], each["relegated"]) for each in changed["results"]] == [(0, 2), (2, 0)]
    assert [spring.division(tier).get()["skip_dates"] for tier in (1, 2)] == [["2040-03-14"]] * 2
    spring.staff.patch(spring.path, {"promoted": 4}, expect="too_many_promoted")


def test_tables_are_marked_once_they_have_results_and_seeds_part_level_players(spring):
    spring.draw("ab", "fedc")
    assert spring.zones() == {}
    lower = spring.division(2)
    lower.play(winner=lambda players: max(players, key="fedc".index))
    level = [row["player"] for row in lower.standings() if row["rank"] == 1]
    assert len(level) == 2
    assert spring.zones() == {max(level): "promotion"}
    assert [(row["player"], row["zone"]) for row in lower.standings()[:2]] == [
        (max(level), "promotion"),
        (min(level), None),
    ]
    lower.drop(max(level))
    assert spring.zones() == {min(level): "promotion"}


def test_the_others_close_up_when_a_division_goes(spring):
    spring.draw("ab", "cd", "ef")
    spring.play_out()
    assert spring.zones() == {"b": "relegation", "c": "promotion", "d": "relegation", "e": "promotion"}
    spring.division(1).post("strike/", reason="It was a trial.")
    assert spring.zones() == {"d": "relegation", "e": "promotion"}
    assert [each["tier"] for each in spring.read()["results"]] == [1, 2]


def test_the_public_sees_public_names_and_no_news_for_staff(shop, spring, people):
    people["a"].patch("me/", {"name": "Ada Real", "nickname": "Fern"})
    spring.draw("ab", "cd")
    shop.anonymous.get(spring.path, expect=401)
    spring.staff.patch("leagues/spring/", {"public": True})
    shown = spring.read(shop.anonymous)
    assert [row["name"] for row in shown["results"][0]["table"]] == ["b", "Fern"]
    assert "a" not in {row["player"] for row in shown["results"][0]["table"]}
    assert shown["unplaced"] == []


def test_plantopia_plans_its_tables_in_advance(shop, spring, people):
    shop.league(spring.staff, people.values(), slug="garden", game="plantopia")
    event = Season(shop, spring.staff, "garden").draw(divisions=2)["divisions"][0]["event"]
    assert Night(shop, spring.staff, id=event).get()["format"] == "table_schedule"
