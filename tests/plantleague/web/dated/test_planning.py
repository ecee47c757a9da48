"""Starting a weekly league, planning dated rounds and holding a tournament, from the pages."""

import pytest

from leagues.models import Event, League
from tests.leagues.dated.clubs import clock_at
from tests.support.visitors import Visitor, errors, words

WEEKLY = {"starts_at": "2027-03-01T09:00", "round_days": 7, "due_time": "20:00", "auto_rounds": "on"}


@pytest.fixture
def desk(olive):
    with clock_at("2027-02-20T12:00"):
        yield Visitor(olive)


def test_the_preset_leads_on_to_rules_players_and_divisions(desk, olive):
    chosen = {"league_name": "Ferns", "edition": "sample", "style": "weekly", "time_zone": "Europe/Berlin"}
    page = desk.submit("/new-league/", **chosen)
    assert page.redirect_chain[-1][0] == "/leagues/ferns/start/"
    assert "0 players so far" in words(page)
    assert list(errors(desk.submit("/leagues/ferns/start/", venues="x" * 81))) == ["venues"]
    desk.submit("/leagues/ferns/start/", venues=" The shop \r\n\r\nCafé <b>\r\nThe shop")
    desk.submit("/leagues/ferns/settings/", grace_hours=0)
    league = olive.get("leagues/ferns/")
    assert (league["time_zone"], league["venues"]) == ("Europe/Berlin", ["The shop", "Café <b>"])
    assert (league["unplayed"], league["drop_after"], league["grace_hours"]) == ("silent_loses", 3, 0)


def test_a_night_is_planned_with_the_dates_folded_away(desk):
    form = desk.get("/leagues/spring/new-event/").context["form"]
    assert [each.name for each in form.usual_fields()] == ["name", "starts_at", "format", "rounds", "round_minutes"]
    desk.submit("/leagues/spring/new-event/")
    assert Event.objects.values_list("round_days", "round_minutes").get() == (None, 30)


def test_dated_rounds_are_planned_and_saved_again_unchanged(desk, olive):
    page = desk.submit("/leagues/spring/new-event/", **WEEKLY, skip_dates="28-29 March")
    assert "is open for entries" in words(page)
    path = f"events/{Event.objects.get().pk}/"
    event = olive.get(path)
    assert (event["round_days"], event["due_time"], event["round_minutes"]) == (7, "20:00", None)
    assert event["skip_dates"] == ["2027-03-28", "2027-03-29"]
    form = desk.get(f"/{path}settings/").context["form"]
    assert "round_days" in [each.name for each in form.usual_fields()]
    assert "Saved" in words(desk.submit(f"/{path}settings/"))
    assert olive.get(path) == event


@pytest.mark.parametrize(
    ("typed", "field"),
    [
        ({"round_days": ""}, "round_days"),
        ({"skip_dates": "Easter"}, "skip_dates"),
        ({"starts_at": "soon", "skip_dates": "2 April"}, "starts_at"),
        ({"format": "swiss", "all_open": "on"}, "all_open"),
    ],
)
def test_a_fault_is_shown_at_its_field(desk, typed, field):
    assert list(errors(desk.submit("/leagues/spring/new-event/", **WEEKLY | typed))) == [field]


@pytest.mark.parametrize(("cards", "dates"), [("sample", {}), ("blank:plantalea", WEEKLY)])
def test_a_tournament_needs_no_league(desk, cards, dates):
    assert 'href="/new-tournament/"' in desk.get("/new-league/").text
    typed = {"name": "Fern Cup", "edition": cards, "format": "swiss", "time_zone": "Asia/Tokyo", **dates}
    page = desk.submit("/new-tournament/", **typed)
    event = Event.objects.get()
    assert page.redirect_chain[-1][0] == f"/events/{event.pk}/desk/players/"
    assert (event.league.standalone, event.round_days) == (True, dates.get("round_days"))
    assert event.starts_at.astimezone(event.league.zone).hour == (9 if dates else 19)


@pytest.mark.parametrize(("field", "typed"), [("format", "table_schedule"), ("time_zone", "Mars")])
def test_a_refused_tournament_leaves_nothing_behind(desk, field, typed):
    good = {"name": "Fern Cup", "edition": "blank:plantalea", "format": "swiss"}
    assert list(errors(desk.submit("/new-tournament/", **good | {field: typed}))) == [field]
    assert not League.objects.filter(standalone=True).exists()
