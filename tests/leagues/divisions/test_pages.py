"""The pages that draw divisions and show their tables."""

import re

from tests.leagues.divisions.seasons import Season
from tests.support.visitors import Visitor, errors, words

DRAW = "/leagues/spring/divisions/draw/"


def test_an_organiser_previews_moves_a_player_and_confirms_just_that(spring):
    olive = Visitor(spring.staff)
    first = olive.submit(DRAW, divisions=2)
    assert "Division 2 3 players d No rating yet" in words(first)
    moved = olive.submit(DRAW, divisions=2, confirm=first.context["confirm"], **{"place:a": "2"})
    assert "Nothing was done" in words(moved)
    assert "a By hand" in words(moved)
    assert spring.players() == []
    done = olive.submit(DRAW, divisions=2, confirm=moved.context["confirm"], **{"place:a": "2"})
    assert "The divisions are drawn" in words(done)
    assert spring.players() == ["bc", "adef"]
    assert "Division 1 2 players b" in words(olive.get(DRAW))


def test_a_refused_draw_keeps_the_moves_that_were_made(spring):
    olive = Visitor(spring.staff)
    small = olive.submit(DRAW, seeding="hand", divisions=2, **{"place:a": "2"})
    assert "division 1 would have 0" in errors(small)["divisions"]
    assert "In no division b" in words(small)
    mistyped = olive.submit(DRAW, skip_dates="some day", **{"place:a": "out"})
    assert "skip_dates" in errors(mistyped)
    assert 'name="place:a" value="out"' in mistyped.text


def test_staff_place_a_latecomer_and_change_every_division_at_once(spring):
    spring.draw("ab", "cd", starts_at="2040-03-05T09:00")
    olive, lower = Visitor(spring.staff), spring.division(2)
    lower.change(prizes="A fern.")
    assert "In no division e" in words(olive.get("/leagues/spring/divisions/"))
    olive.post(f"/events/{lower.id}/place/", player="e")
    olive.submit("/leagues/spring/divisions/settings/", skip_dates="14 March 2040")
    assert spring.players() == ["ab", "cde"]
    assert (lower.get()["skip_dates"], lower.get()["prizes"]) == (["2040-03-14"], "A fern.")


def test_every_page_shows_the_divisions_with_their_marks_in_words(shop, spring, people):
    people["c"].patch("me/", {"name": "Cy Real", "nickname": "<b>Fern</b>"})
    spring.staff.patch("leagues/spring/", {"public": True})
    spring.draw("ab", "cd")
    pages = [f"/leagues/spring/{each}" for each in ("", "standings/", "divisions/", "embed/", "standings.html")]
    pages.append(f"/events/{spring.division(2).id}/standings/")

    def shown():
        shop.drain()
        return [words(Visitor().get(path)) for path in pages]

    assert not any("Going up" in page or "as it stands" in page for page in shown())
    spring.division(2).play()
    assert all("<b>Fern</b> Going up" in page and "1 goes up, marked as it stands." in page for page in shown())
    spring.division(2).post("close/")
    assert all("<b>Fern</b> Promoted" in page and "Cy Real" not in page and "stands" not in page for page in shown())
    assert "Place 1st in Division 2" in words(Visitor(people["a"]).get("/leagues/spring/players/c/"))


def test_a_correction_in_the_last_season_reaches_the_open_page_of_the_next(spring, people):
    spring.draw("abc", "def")
    played = spring.play_out()
    summer = spring.next("summer", [people[each] for each in "abcde"])
    olive = Visitor(spring.staff)
    assert re.search(r"d Promoted rated \d+ Was 1st in Division 2", words(olive.get("/leagues/summer/divisions/draw/")))
    summer.draw()
    summer.read()
    before = olive.get("/leagues/summer/")
    assert "Yet to join: f" in words(before)
    known = {"headers": {"If-None-Match": before["ETag"]}}
    assert olive.get("/leagues/summer/", **known).status_code == 304
    spring.correct(played["de"], "e")
    assert "e is in Division 2, and would now be in Division 1." in words(olive.get("/leagues/summer/", **known))
    assert "e Promoted" in words(olive.get("/leagues/summer/divisions/draw/?seeding=last_season"))


def test_a_dropouts_line_says_why_it_goes_down(shop, spring):
    spring.draw("ab", "cd")
    spring.division(1).play()
    spring.division(1).drop("a")
    shop.drain()
    assert "1 a Out, going down 3 1-0 2 b 0 0-1" in words(Visitor(spring.staff).get("/leagues/spring/"))


def test_a_carried_ratings_chart_starts_from_it(shop, spring, people):
    olive = spring.staff
    olive.slip(shop.match(olive, "a", "b"), {"a": 1, "b": 0})
    summer = spring.next("summer", people.values(), carry_ratings=True)
    olive.slip(shop.match(olive, "a", "c", league="summer"), {"a": 1, "c": 0})
    summer.ratings()
    chart = Visitor(olive).get("/leagues/summer/players/a/").context["chart"]
    assert min(level for _, level in chart.levels) > 1600


def test_a_division_is_offered_only_to_those_who_can_be_in_it(spring, people):
    spring.draw("ab", "cd")
    event = f"/events/{spring.division(1).id}/"
    assert [player for player, _ in Visitor(spring.staff).get(f"{event}desk/players/").context["others"]] == ["e", "f"]
    assert "for those who were drawn into it" in words(Visitor(people["e"]).get(f"{event}join/"))
    assert "for those who were drawn into it" not in words(Visitor(people["a"]).get(f"{event}join/"))


def test_a_first_opening_that_has_passed_is_pointed_out(spring):
    olive = Visitor(spring.staff)
    assert "opening has passed" not in words(olive.submit(DRAW))
    assert "opening has passed" in words(olive.submit(DRAW, starts_at="2020-01-06T09:00"))
    spring.draw("ab", "cd", starts_at="2020-01-06T09:00")
    assert "Division 1 Not started yet" in words(olive.get("/leagues/spring/divisions/"))
    assert "2 players are in no division." in words(olive.get("/leagues/spring/overview/"))


def test_to_do_leads_to_the_next_season_which_carries_ratings_and_follows_a_correction(spring, people):
    spring.draw("abc", "def")
    tables, olive = spring.play_out(), Visitor(spring.staff)
    assert "Every division has finished Start the next season" in words(olive.get("/leagues/spring/overview/"))
    last_rating = spring.ratings()["d"]["rating"]

    draw = olive.submit("/leagues/spring/next-season/", name="Summer", carry_ratings="on")
    path = draw.redirect_chain[-1][0]
    assert path == "/leagues/summer/divisions/draw/"
    olive.submit(path, confirm=olive.submit(path).context["confirm"])
    people["d"].post("leagues/summer/members/")
    assert Season(spring.shop, spring.staff, "summer").ratings()["d"]["rating"] == last_rating
    for page in ("overview", "divisions"):
        said = words(olive.get(f"/leagues/spring/{page}/"))
        assert "Go to Summer" in said
        assert "Start the next season" not in said

    spring.correct(tables["de"], "e")
    to_do = words(olive.get("/leagues/summer/overview/"))
    assert "e is in Division 2, and would now be in Division 1." in to_do
    assert "Drawn into Division 1, and yet to join: a" in to_do
