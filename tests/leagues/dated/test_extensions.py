"""Staff giving a match or a round more time."""

import pytest

from tests.leagues.dated.passing import RULE_FALLS, told
from tests.support.visitors import Visitor, errors, words

pytestmark = pytest.mark.locks


def extend(club, player, due_at, *, by=None, expect=None, **more):
    return (by or club.olive).post(f"matches/{club.match(player)}/deadline/", {"due_at": due_at, **more}, expect=expect)


def test_an_overdue_match_is_extended_and_falls_due_again(club):
    club.start()
    club.goes_on(RULE_FALLS)
    assert extend(club, "ada", "2027-03-10T20:00", reason="Flu.")["due_at"] == "2027-03-10T20:00:00Z"
    moved = "The deadline of your match against di was moved to Wed 10 Mar, 20:00 GMT. Reason: Flu."
    club.goes_on("2027-03-08T09:00")
    assert (told(club.ada, "deadline.moved"), told(club.ada, "reminder")) == ([moved], [])
    club.goes_on("2027-03-09T21:00")
    club.goes_on("2027-03-11T09:00")
    assert (len(told(club.ada, "reminder.due")), len(told(club.ada, "deadline.missed"))) == (1, 2)


def test_bad_extensions_are_refused_with_the_reason(club, shop):
    event = club.start()
    extend(club, "ada", "2027-03-10T20:00", by=club.ada, expect=403)
    for due_at, code in {
        "2027-02-28T20:00": "time_passed",
        "2027-03-05T20:00": "not_later",
        "2027-03-28T01:30": "skipped_time",
        "2028-03-10T20:00": "too_far_ahead",
        "Sunday": "bad_time",
    }.items():
        extend(club, "ada", due_at, expect=code)
        event.post("rounds/1/deadline/", due_at=due_at, expect=code)
    extend(club, "ada", "2027-03-20T20:00")
    club.agree(club.ada, club.di, "2027-03-15T19:00")
    extend(club, "ada", "2027-03-10T20:00", expect="before_meeting")
    event.result(club.table("bo"), "bo")
    extend(club, "bo", "2027-03-10T20:00", expect="already_settled")
    later = {"due_at": "2027-03-10T20:00"}
    club.olive.post(f"matches/{shop.match(club.olive, club.ada, club.bo)}/deadline/", later, expect="not_dated")
    event.post("rounds/2/deadline/", **later, expect="unknown_round")


def test_a_round_is_extended_from_its_page_and_a_longer_extension_stays(club):
    event = club.start({"unplayed": "both_lose"})
    staff = Visitor(club.olive)
    done = staff.submit(f"/matches/{club.match('ada')}/deadline/", due_at="2027-03-30T20:00")
    assert "is now due on Tue 30 Mar, 20:00 BST." in words(done)
    assert "due at: Tue 30 Mar, 20:00" in words(staff.get("/leagues/spring/audit/"))
    page = f"/events/{event.id}/rounds/1/deadline/"
    refused = staff.submit(page, due_at="2027-03-28T01:30", reason="Snow.")
    assert ("clocks go forward" in errors(refused)["due_at"], "Snow." in refused.text) == (True, True)
    staff.submit(page, due_at="2027-03-10T20:00")
    club.goes_on(RULE_FALLS)
    assert (club.due("ada"), club.due("bo")) == ("2027-03-30T20:00", "2027-03-10T20:00")
