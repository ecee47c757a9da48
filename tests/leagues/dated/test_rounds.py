"""Rounds that last days, as staff publish them."""

from datetime import datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.changes.inboxes import latest
from tests.leagues.dated.clubs import clock_at, london, weekly
from tests.support.events import Night, pairs, seated, table_of

pytestmark = pytest.mark.locks


@pytest.fixture(autouse=True)
def move_to():
    with clock_at() as move:
        yield move


@pytest.fixture
def four(shop, ada, bo, cy):
    di = shop.collector("di")
    di.post("leagues/spring/members/")
    return [ada, bo, cy, di]


def due(detail):
    return datetime.fromisoformat(detail["due_at"])


def dates(event):
    return [(each["opens_at"][:16], each["due_at"][:16]) for each in event.get("calendar/")["rounds"]]


def test_round_days_alone_gives_each_round_a_deadline_and_no_clock(shop, olive, four):
    event = Night(shop, olive, four, format="round_robin", round_days=7)

    first, second = event.pair(), event.pair()

    assert [due(first), due(second)] == [london("2027-03-08T09:00"), london("2027-03-15T09:00")]
    assert {due(table) for table in second["tables"]} == {due(second)}
    event.post("rounds/1/clock/", action="start", minutes=50, expect="dated_round")


def test_a_night_has_no_dates_and_waits_for_its_tables(shop, olive, four):
    event = Night(shop, olive, four, format="round_robin")

    assert event.pair()["due_at"] is None
    event.pair(expect="tables_open")
    assert event.get("calendar/") == {"rounds": [], "opens_itself_at": None, "held_up": None}


@pytest.mark.parametrize("format_", ["swiss", "single_elimination"])
def test_where_results_decide_who_meets_a_late_match_holds_the_next_round_up(shop, olive, four, format_):
    event = weekly(shop, olive, four, format=format_)
    first = event.pair()

    assert "table" not in event.pair(expect="tables_open")["detail"].partition("(")[0]
    event.change(all_open=True, expect="fixtures_unknown")
    event.play(first)
    assert due(event.pair()) == london("2027-03-14T20:00")


def test_a_result_does_not_outdate_the_preview_of_known_fixtures(shop, olive, four):
    event = weekly(shop, olive, four)
    first = event.pair()
    preview = event.pair(publish=False)
    event.play(first)

    assert due(event.post("rounds/2/publish/")) == due(preview) == london("2027-03-14T20:00")


def test_all_fixtures_open_at_once_and_follow_a_new_holiday(shop, olive, four, move_to):
    event = weekly(shop, olive, four, all_open=True)
    event.pair()
    assert len(set().union(*(pairs(event.round(number)) for number in (1, 2, 3)))) == 6

    move_to("2027-03-03T12:00")
    event.change(skip_dates=["2027-03-10"])

    assert [due(table_of(event.round(number), "ada")) for number in (1, 2, 3)] == [
        london(f"2027-03-{day}T20:00") for day in ("07", "21", "28")
    ]
    assert [each["kind"] for each in four[0].get("me/notices/")["results"]].count("deadline.moved") == 1


def test_a_match_that_is_only_reported_follows_a_new_holiday_unannounced(shop, olive, four):
    event = weekly(shop, olive, four, all_open=True)
    event.pair()
    table = table_of(event.round(3), "ada")
    four[0].slip(table["match"], {player: int(player == "ada") for player in seated(table)})

    event.change(skip_dates=["2027-03-17"])

    assert due(table_of(event.round(3), "ada")) == london("2027-03-28T20:00")
    assert "deadline.moved" not in [each["kind"] for each in four[0].get("me/notices/")["results"]]


def test_planned_tables_open_early_and_their_final_waits(shop, olive):
    players = shop.people(*"abcdef")
    shop.league(olive, players, "garden", game="plantopia")
    settings = {"format": "table_schedule", "rounds": 2, "table_size": 3, "final_table": 3, "all_open": True}
    event = weekly(shop, olive, players, league="garden", **settings)

    event.pair()

    assert event.get()["round"] == 2
    event.pair(expect="tables_open")


def test_the_calendar_lists_the_rounds_to_come_on_the_leagues_clock(shop, olive, four):
    event = weekly(shop, olive, four, starts_at="2027-03-15T09:00", skip_dates=["2027-04-02", "2027-03-29"])

    assert dates(event) == [
        ("2027-03-15T09:00", "2027-03-21T20:00"),
        ("2027-03-22T09:00", "2027-03-28T20:00"),
        ("2027-04-05T09:00", "2027-04-11T20:00"),
    ]
    assert event.get()["skip_dates"] == ["2027-03-29", "2027-04-02"]


@pytest.mark.parametrize(("published", "deadline"), [("03-03", "03-07"), ("03-06", "03-14"), ("04-13", "04-18")])
def test_a_round_that_is_published_late_keeps_at_least_half_its_time(shop, olive, four, move_to, published, deadline):
    event = weekly(shop, olive, four)
    move_to(f"2027-{published}T12:00")

    assert due(event.pair()) == london(f"2027-{deadline}T20:00")


def test_a_match_that_is_played_after_all_has_time_to_be_played(shop, olive, four, move_to):
    event = weekly(shop, olive, four)
    table = table_of(event.pair(), "ada")
    olive.post(f"pairings/{table['id']}/forfeit/", {"players": ["ada"]})
    move_to("2027-03-20T12:30")

    olive.post(f"pairings/{table['id']}/forfeit/", {"players": [], "reason": "She was ill."})

    assert due(table_of(event.round(1), "ada")) == london("2027-03-22T12:00")
    assert latest(four[0])["kind"] == "match.paired"


def test_a_round_that_is_undone_gives_its_dates_back(shop, olive, four):
    event = weekly(shop, olive, four)
    event.pair()
    event.post("rounds/1/undo/")

    assert due(event.post("rounds/1/publish/")) == london("2027-03-07T20:00")


def test_open_play_has_one_deadline_and_shares_the_first_call(shop, olive, ada, bo, move_to):
    event = weekly(shop, olive, [ada, bo], format="open")
    event.post("start/")
    for _ in range(2):
        shop.match(ada, ada, bo, event=event.id)

    tables = event.round(1)["tables"]
    assert {seated(table)[0] for table in tables} == {"ada", "bo"}
    assert {due(table) for table in tables} == {london("2027-03-07T20:00")}
    move_to("2027-03-07T20:01")
    ada.post("matches/", {"players": [ada, bo], "event": event.id}, expect="deadline_passed")


@pytest.mark.parametrize(
    ("settings", "code"),
    [
        ({"starts_at": "2027-03-28T01:30"}, "skipped_time"),
        ({"round_days": 0}, "malformed"),
        ({"round_days": 91}, "malformed"),
        ({"due_time": "24:00"}, "malformed"),
        ({"skip_dates": ["2027-02-30"]}, "malformed"),
    ],
)
def test_bad_dates_are_refused(olive, settings, code):
    olive.patch("leagues/spring/", {"time_zone": "Europe/London"})

    olive.post("events/", {"league": "spring", "name": "Weekly", "round_days": 7} | settings, expect=code)


def test_opening_a_round_takes_no_more_queries_for_a_larger_field(shop, olive):
    def queries(size):
        shop.league(olive, [], f"of-{size}")
        names = "\n".join(["name", *(f"Guest {number}" for number in range(size))]).encode()
        olive.post(f"leagues/of-{size}/roster/", form={"file": names})
        guests = [each["player"] for each in olive.get(f"leagues/of-{size}/members/?page_size=200")["results"]]
        event = weekly(shop, olive, [each for each in guests if each != "olive"], league=f"of-{size}")
        with CaptureQueriesContext(connection) as asked:
            assert len(event.pair()["tables"]) == size // 2
        return len(asked)

    assert queries(6) == queries(190)


def test_an_unplayed_draw_counts_at_once_though_its_round_has_no_other_result(club):
    event = club.start({"unplayed": "draw"})
    club.bo.post(f"events/{event.id}/entries/bo/away/", {"round": 1})
    club.goes_on("2027-03-08T08:01")
    assert event.points() == {"ada": 1, "di": 1, "bo": 0, "cy": 0}
