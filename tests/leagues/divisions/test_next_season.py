"""A season that is drawn from the last, and the ratings that it takes over."""

import pytest

from engine.tournament.ratings import Rating, rate
from leagues.models.event import Checkpoint
from tests.leagues.divisions.seasons import Season, drawn, notices
from tests.support.events import Night, stored_equals_rebuild
from tests.support.people import PASSWORD, Person

pytestmark = pytest.mark.locks


@pytest.fixture
def played(spring):
    spring.draw("abc", "def", round_days=10)
    return spring.play_out()


def moves(draw):
    return {each["player"]: each["move"] for division in draw["divisions"] for each in division["players"]}


def held(season):
    return ["".join(each["player"] for each in division["held"]) for division in season.read()["results"]]


def test_it_is_proposed_from_the_last_with_a_leaver_and_a_newcomer(shop, spring, played, people):
    summer = spring.next("summer", [people["b"], shop.person("z")])
    assert drawn(summer.draw(dry_run=True)) == ["abd", "cefz"]
    spring.staff.delete("leagues/summer/invitations/a/")
    draw = summer.draw()
    assert drawn(draw) == ["bde", "cfz"]
    assert moves(draw) == {"b": "stays", "d": "promoted", "e": "fills_gap", "c": "relegated", "f": "stays", "z": "new"}
    assert summer.division(1).get()["round_days"] == 10
    assert notices(people["d"])[0] == (
        "You are promoted to Division 1 in Summer. Join before it starts to take your place."
    )


def test_a_place_is_held_until_the_division_starts(spring, played, people):
    summer = spring.next("summer", [people["a"]])
    summer.draw()
    assert (summer.players(), held(summer)) == (["a", ""], ["bd", "cef"])
    assert summer.read(people["a"])["results"][0]["held"] == []
    people["d"].post("leagues/summer/members/")
    people["e"].post(f"events/{summer.division(2).id}/entries/", {})
    people["c"].delete("leagues/summer/invitations/c/")
    assert (summer.players(), held(summer)) == (["ad", "e"], ["b", "f"])

    summer.division(1).pair()
    people["b"].post("leagues/summer/members/")
    assert (summer.players(), held(summer)) == (["ad", "e"], ["", "f"])
    assert [each["player"] for each in summer.read()["unplaced"]] == ["b"]


def test_staff_are_shown_a_correction_that_changes_who_goes_up(spring, played, people):
    summer = spring.next("summer", people.values())
    summer.draw()
    spring.correct(played["ab"], "b")
    assert summer.read()["misplaced"] == []
    spring.correct(played["de"], "e")
    shown = [(each["player"], each["drawn_in"], each["belongs_in"]) for each in summer.read()["misplaced"]]
    assert shown == [("e", "Division 2", "Division 1"), ("d", "Division 1", "Division 2")]
    assert summer.read(people["e"])["misplaced"] == []
    summer.draw()
    assert (summer.players(), summer.read()["misplaced"]) == (["abe", "cdf"], [])


def test_a_private_last_season_is_hidden_from_an_organiser_of_the_next(shop, spring, played, people):
    zoe = shop.person("zoe")
    summer = spring.next("summer", [*people.values(), zoe])
    spring.staff.patch("leagues/spring/", {"access": "private"})
    spring.staff.patch("leagues/summer/members/zoe/", {"role": "organiser"})
    summer.draw()
    spring.correct(played["de"], "e")
    hers = Season(shop, zoe, "summer")
    assert (summer.read()["follows"], hers.read()["follows"], hers.read()["misplaced"]) == ("spring", None, [])
    token = spring.staff.post("tokens/", {"username": "olive", "password": PASSWORD, "league": "summer"})["token"]
    assert summer.read(Person(shop.transport, "bot", token))["follows"] is None
    hers.draw(seeding="last_season", expect="no_last_season")
    everyone = [each for division in hers.draw(dry_run=True)["divisions"] for each in division["players"]]
    assert {(each["rating"], each["last_division"]) for each in everyone} == {(None, None)}


def test_a_guest_who_is_merged_in_the_new_season_keeps_their_promotion_and_rating(spring, people):
    olive = spring.staff
    guest = olive.post("leagues/spring/guests/", {"name": "Al"})["player"]
    spring.draw("bc", [guest, "e"])
    for tier, winner in ((1, "b"), (2, guest)):
        spring.division(tier).play(winner=lambda _, winner=winner: winner)
    summer = spring.next("summer", [people["f"]], carry_ratings=True)
    summer.ratings()
    olive.post(f"leagues/summer/guests/{guest}/merge/", {"into": "f"})
    assert summer.ratings()["f"]["rating"] == spring.ratings()[guest]["rating"]
    draw = summer.draw(dry_run=True)
    assert (moves(draw)["f"], draw["unfinished"]) == ("promoted", ["Division 1", "Division 2"])


def test_ratings_start_afresh_unless_they_are_carried(spring, played, people):
    assert spring.next("afresh", people.values()).ratings() == {}
    was, now = spring.ratings(), spring.next("summer", [people["a"]], carry_ratings=True).ratings()
    assert now == {"a": was["a"] | {"history": []}}


def test_carried_ratings_follow_a_correction_through_checkpoints_and_later_seasons(shop, spring, played, people):
    def expected():
        d, e = (Rating(*map(spring.ratings()[each].get, Rating._fields)) for each in "de")
        return round(rate(d, [(e, 1)]).rating, 2)

    summer = spring.next("summer", [people[each] for each in "cde"], carry_ratings=True)
    for week in (1, 2):
        night = Night(shop, spring.staff, "de", league="summer", starts_at=f"2025-0{week}-01T19:00")
        night.play()
        night.post("close/")
        shop.drain()
    assert '"last":[' in Checkpoint.objects.get(league__slug="summer").past
    autumn = summer.next("autumn", [people["d"], people["f"]], carry_ratings=True)
    before = expected()
    assert summer.ratings()["d"]["history"][0]["rating"] == before

    spring.correct(played["de"], "e")
    spring.correct(played["df"], "f")
    assert summer.ratings()["d"]["history"][0]["rating"] == expected() != before
    assert autumn.ratings()["d"]["rating"] == summer.ratings()["d"]["rating"]
    assert autumn.ratings()["f"]["rating"] == spring.ratings()["f"]["rating"], "They sat the summer out"
    stored_equals_rebuild("summer")


def test_deleting_an_unplayed_season_joins_those_on_either_side(spring, played, people):
    summer = spring.next("summer", carry_ratings=True)
    autumn = summer.next("autumn", [people["a"]], carry_ratings=True)
    spring.staff.delete("leagues/summer/")
    assert autumn.read()["follows"] == "spring"
    assert autumn.ratings()["a"]["rating"] == spring.ratings()["a"]["rating"]
