"""Nobody loses by time in which they could not reach a server."""

import pytest

from leagues.dated.uptime import uptime_beat
from leagues.models.fixture import Uptime
from plantleague.worker.drain import sweep
from tests.leagues.dated.passing import RULE_FALLS, told

pytestmark = pytest.mark.locks


def test_three_days_over_a_deadline_are_given_back_once_with_no_stale_reminder(club):
    club.start({"unplayed": "both_lose"}, all_open=True)
    club.goes_on("2027-03-05T12:00")
    club.bo.slip(club.match("bo"), {"bo": 1, "cy": 0})
    before = told(club.ada, "reminder")
    club.move_clock("2027-03-08T12:10")
    sweep()  # A worker is up before any server.
    assert (club.table("ada")["state"], club.table("bo")["state"]) == ("open", "reported")
    club.is_down("2027-03-08T12:10")
    club.is_down("2027-03-08T12:12")
    assert [club.due("ada", number) for number in (1, 2, 3)] == [
        "2027-03-10T20:00",
        "2027-03-14T23:00",  # Its week had begun three hours before the end.
        "2027-03-21T20:00",
    ]
    assert told(club.ada, "deadline")[0] == (
        "The deadline of your match against di was moved to Wed 10 Mar, 20:00 GMT. "
        "That gives back the time for which the site was down."
    )
    assert (len(told(club.ada, "reminder")), told(club.cy, "reminder.confirm")) == (len(before), [])
    assert "by Wed 10 Mar, 12:" in told(club.cy, "confirmation")[0]
    club.goes_on("2027-03-10T12:00")
    assert club.table("bo")["state"] == "reported"
    club.goes_on("2027-03-11T08:05")
    assert (club.table("ada")["state"], club.table("bo")["state"]) == ("open", "settled")
    club.goes_on("2027-03-11T08:15")
    assert club.forfeits("ada") == {"ada", "di"}


@pytest.mark.parametrize(
    ("began", "ended", "falls"),
    [("03-03T10:00", "03-03T10:40", "08:4"), ("03-08T05:00", "03-08T07:10", "10:1")],
    ids=["under an hour", "in the grace"],
)
def test_some_outages_only_put_the_rule_off(club, began, ended, falls):
    club.start({"unplayed": "both_lose"})
    club.goes_on(f"2027-{began}")
    club.is_down(f"2027-{ended}")
    club.goes_on(f"2027-03-08T{falls[:3]}05")
    assert (club.due("ada"), told(club.ada, "deadline")) == ("2027-03-07T20:00", [])
    club.goes_on(f"2027-03-08T{falls}5")
    assert club.forfeits("ada") == {"ada", "di"}


def test_the_rule_waits_for_a_beat_after_its_time(club):
    club.start({"unplayed": "both_lose"})
    club.goes_on("2027-03-08T07:58")
    club.move_clock(RULE_FALLS)
    sweep()
    assert club.forfeits("ada") == set()
    club.is_down("2027-03-08T08:02:30")
    assert club.forfeits("ada") == {"ada", "di"}


def test_uptime_is_kept_only_while_something_waits(club):
    uptime_beat()
    assert not Uptime.objects.exists()
    event = club.start()
    assert Uptime.objects.exists()
    event.play(event.round(1))
    club.goes_on("2027-03-01T09:10")
    club.is_down("2027-03-01T09:12")
    assert not Uptime.objects.exists()
