"""A player's own calendar feed."""

import icalendar

from tests.leagues.arranging.fixtures import THURSDAY, TUESDAY, WEDNESDAY
from tests.leagues.dated.clubs import london
from tests.support.people import PASSWORD, Person


def entries(shop, address):
    answer = shop.anonymous.request("GET", address)
    assert answer["Content-Type"].startswith("text/calendar")
    calendar = icalendar.Calendar.from_ical(answer.content)
    assert calendar.subcomponents
    return calendar.walk("VEVENT")


def test_one_entry_follows_a_match_through_moves_and_cancellations(shop, match, olive, ada, bo):
    bo.patch("me/", {"name": "Bo; END:VEVENT, jr"})
    feed = ada.post("me/calendar/")["calendar"]
    match.propose(ada, TUESDAY)
    assert entries(shop, feed) == []

    match.agree(ada, bo, place="The Fern Shop", note="A private word")
    [first] = entries(shop, feed)
    assert (first.start, first["location"], first["sequence"]) == (london(TUESDAY), "The Fern Shop", 0)
    assert first["summary"] == "Match against Bo; END:VEVENT, jr"
    assert first["url"].endswith(match.page)
    assert b"private" not in first.to_ical()

    match.agree(bo, ada, WEDNESDAY)
    [moved] = entries(shop, feed)
    assert (moved["uid"], moved.start, moved["location"], moved["sequence"]) == (
        first["uid"],
        london(WEDNESDAY),
        "Online",
        1,
    )

    match.cancel(bo)
    assert entries(shop, feed) == []
    match.agree(bo, ada, THURSDAY)
    assert [(each["uid"], each["sequence"]) for each in entries(shop, feed)] == [(first["uid"], 2)]
    olive.void(match.id)
    assert entries(shop, feed) == []


def test_its_address_is_secret_and_can_be_replaced_or_switched_off(shop, ada):
    shop.anonymous.get("me/calendar.ics", expect="private_calendar")
    assert ada.get("me/calendar/") == {"calendar": None}
    old, new = (ada.post("me/calendar/")["calendar"] for _ in range(2))
    token = shop.anonymous.post("tokens/", {"username": "ada", "password": PASSWORD, "read_only": True})["token"]

    shop.anonymous.get(old, expect="private_calendar")
    assert (ada.get("me/calendar/")["calendar"], entries(shop, new)) == (new, [])
    assert new not in Person(shop.transport, "ada", token).request("GET", "me/calendar/").text

    ada.delete("me/calendar/")
    shop.anonymous.get(new, expect="private_calendar")
