"""Events that pair, publish and close themselves."""

import pytest

from leagues.dated.opening import rounds_open_due
from tests.changes.inboxes import latest
from tests.leagues.dated.clubs import clock_at, weekly

pytestmark = pytest.mark.locks


@pytest.fixture(autouse=True)
def sweep_at():
    with clock_at("2027-02-20T12:00") as move_to:
        yield lambda time: (move_to(f"2027-{time}"), rounds_open_due())


def held_up_notices(olive):
    return [each for each in olive.get("me/notices/")["results"] if each["kind"] == "round.held_up"]


def test_rounds_open_on_time_and_the_event_closes_once_it_is_played(shop, olive, ada, bo, cy, sweep_at):
    event = weekly(shop, olive, [ada, bo, cy], auto_rounds=True, skip_dates=["2027-03-17"])
    assert event.get("calendar/")["opens_itself_at"] == "2027-03-01T09:00:00Z"

    for time, published in [("03-01T08:59", 0), ("03-01T09:00", 1), ("03-08T08:30", 1), ("03-08T09:00", 2)]:
        sweep_at(time)
        assert event.get()["round"] == published
    for time, published in [("03-15T09:00", 2), ("03-22T09:00", 3), ("03-29T10:00", 3)]:
        sweep_at(time)
        assert (event.get()["round"], event.get()["status"]) == (published, "running")
    for number in (1, 2, 3):
        event.play(event.round(number))
    sweep_at("03-29T10:10")

    assert event.get()["status"] == "closed"
    trail = olive.get("leagues/spring/audit/?page_size=200")["results"]
    assert {each["actor"] for each in trail if each["action"] in ("round_published", "match_created")} == {None}


def test_nothing_opens_unless_the_organiser_wants_it(shop, olive, ada, bo, sweep_at):
    event = weekly(shop, olive, [ada, bo])
    sweep_at("03-02T09:00")

    assert event.get()["round"] == 0


def test_after_weeks_off_one_round_opens_and_the_rest_follow_weekly(shop, olive, ada, bo, cy, sweep_at):
    event = weekly(shop, olive, [ada, bo, cy], auto_rounds=True)
    for time in ("03-23T12:00", "03-23T12:10"):
        sweep_at(time)

    calendar = event.get("calendar/")
    assert [(each["due_at"][5:10], each["published"]) for each in calendar["rounds"]] == [
        ("03-28", True),
        ("04-04", False),
        ("04-11", False),
    ]
    assert calendar["opens_itself_at"] == "2027-03-29T09:00:00+01:00"


def test_a_swiss_waits_for_a_late_result_and_staff_are_told_once(shop, olive, ada, bo, cy, sweep_at):
    olive.patch("leagues/spring/", {"grace_hours": 24})
    event = weekly(shop, olive, [ada, bo, cy], format="swiss", auto_rounds=True)
    for time in ("03-01T09:00", "03-08T09:00"):
        sweep_at(time)
    assert held_up_notices(olive) == []

    for time in ("03-08T21:00", "03-09T09:00"):
        sweep_at(time)
    assert (len(held_up_notices(olive)), event.get("calendar/")["held_up"]) == (1, "tables_open")

    event.play(event.round(1))
    sweep_at("03-09T09:10")
    assert (event.round(2)["due_at"], event.get("calendar/")["held_up"]) == ("2027-03-14T20:00:00Z", None)


def test_an_event_with_no_field_does_not_start_with_the_first_two_who_enter(shop, olive, ada, bo, sweep_at):
    event = weekly(shop, olive, [], auto_rounds=True)
    sweep_at("03-01T09:00")
    assert latest(olive)["kind"] == "round.held_up"

    event.admit(ada, bo)
    sweep_at("03-01T10:00")
    assert (event.get()["round"], event.get("calendar/")["opens_itself_at"]) == (0, "2027-03-08T09:00:00Z")
    sweep_at("03-08T09:00")
    assert event.get()["round"] == 1


def test_a_round_that_staff_undo_waits_for_them(shop, olive, ada, bo, cy, sweep_at):
    event = weekly(shop, olive, [ada, bo, cy], auto_rounds=True)
    sweep_at("03-01T09:00")
    event.post("rounds/1/undo/")
    sweep_at("03-01T10:00")
    assert (event.get()["round"], event.get("calendar/")["opens_itself_at"]) == (0, None)

    event.post("rounds/1/publish/")
    sweep_at("03-08T09:00")
    assert event.get()["round"] == 2


def test_a_preview_that_staff_made_by_hand_is_the_one_that_opens(shop, olive, ada, bo, cy, sweep_at):
    event = weekly(shop, olive, [ada, bo, cy], format="swiss", auto_rounds=True)
    preview = event.pair([ada, cy], [bo], publish=False)
    sweep_at("03-01T09:00")

    assert [each["id"] for each in event.round(1)["tables"]] == [each["id"] for each in preview["tables"]]
    assert event.get()["round"] == 1


def test_open_play_starts_and_closes_itself(shop, olive, ada, bo, sweep_at):
    event = weekly(shop, olive, [ada, bo], format="open", auto_rounds=True)

    for time, status in [("03-01T09:00", "running"), ("03-07T21:00", "running"), ("03-08T08:00", "closed")]:
        sweep_at(time)
        assert event.get()["status"] == status
