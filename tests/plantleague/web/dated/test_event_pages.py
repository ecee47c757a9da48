"""An event's own pages, where its rounds last days."""

import re

import icalendar
import pytest

from plantleague.web.wording.tables import time_left
from tests.leagues.dated.clubs import london
from tests.leagues.dated.passing import RULE_FALLS
from tests.support.visitors import Visitor, words

PAGES = ("", "schedule/", "tv/", "print/", "slips/", "desk/", "desk/players/", "desk/closing/", "join/")


def said(club, page="", reader=None):
    return words(Visitor(reader or club.olive).get(f"/events/{club.event.id}/{page}"))


def test_no_page_speaks_of_a_night(club):
    club.start(auto_rounds=True, round_minutes=30)
    for page in PAGES:
        assert not re.findall(r"(?i)table \d|check(?:ed)?.in|no-shows|clock|night|Playing\b", said(club, page)), page
    for page in ("", "tv/", "print/", "slips/", "desk/", "schedule/"):
        assert "Sun 7 Mar, 20:00" in said(club, page), page
    assert "Round 2 opens by itself on Mon 8 Mar, 09:00 GMT." in said(club)
    assert "I'll be away" in said(club, reader=club.ada)


def test_a_late_match_stays_in_view_once_the_next_round_is_open(club):
    event = club.start(auto_rounds=True)
    event.result(club.table("bo"), "bo")
    club.goes_on("2027-03-08T09:01")
    for page in ("", "tv/"):
        this_week, late = said(club, page).split("Still open from round 1")
        assert "Round 2" in this_week
        assert set(re.findall(r"\b(?:ada|bo|cy|di)\b", late)[:2]) == {"ada", "di"}
    assert said(club, "print/").count("(from round 1)") == 2
    assert "Still open from" not in said(club, "?round=1")


def test_with_every_round_open_the_pages_show_this_weeks(club):
    club.start(all_open=True)
    visitor, path = Visitor(club.olive), f"/events/{club.event.id}/"
    first = visitor.get(path)
    assert first.context["round"].number == 1
    assert "Rounds 2 to 3 are open too" in words(first)
    assert "4 more are in rounds that have not begun" in said(club, "desk/")
    club.move_clock("2027-03-08T09:01")
    assert visitor.get(path, headers={"If-None-Match": first["ETag"]}).context["round"].number == 2


def test_the_next_round_is_published_early_from_the_desk(club):
    club.start(auto_rounds=True)
    assert "you can pair and publish it early" in said(club, "desk/")
    desk, path = Visitor(club.olive), f"/events/{club.event.id}/desk/"
    assert "Mon 8 Mar, 09:00 to Sun 14 Mar" in words(desk.post(f"{path}pair/", round=2, next=path))
    page = words(desk.post(f"{path}publish/", round=2, next=path))
    assert "Round 2 is open, and due on Sun 14 Mar, 20:00 GMT." in page
    assert "Extend round 1" in page


def test_staff_enter_a_result_with_no_table_number(club):
    club.start()
    desk, path = Visitor(club.olive), f"/matches/{club.match('ada')}/report/"
    assert f'href="{path}"' in desk.get(f"/events/{club.event.id}/desk/").text
    desk.submit(path, result="0")
    assert club.table("ada")["state"] == "settled"


def test_the_desk_shows_each_reader_their_own_time(club):
    club.start()
    assert "Due Sun 7 Mar, 20:00 GMT" in said(club, "desk/")
    club.olive.patch("me/", {"time_zone": "Asia/Tokyo"})
    assert "Due Mon 8 Mar, 05:00 JST" in said(club, "desk/")


def test_an_unplayed_draw_shows_no_score(club):
    club.start({"unplayed": "draw"})
    club.goes_on(RULE_FALLS)
    for page in ("", "tv/", "print/", "desk/"):
        assert "Not played: it counts as a draw" in said(club, page), page
    assert "goes first" not in said(club)


def test_the_leagues_calendar_lists_each_round(club):
    club.start(skip_dates=["2027-03-10"])
    feed = Visitor().get(club.olive.get("leagues/spring/")["calendar"])
    rounds = icalendar.Calendar.from_ical(feed.content).events
    assert [each.end for each in rounds] == [london(f"2027-03-{day}T20:00") for day in ("07", "21", "28")]
    assert rounds[1]["summary"].endswith("Week 1, round 2")
    assert len({each["uid"] for each in rounds}) == 3


@pytest.mark.parametrize(("seconds", "shown"), [(5999, "99:59"), (6000, "1 h 40 min"), (599_148, "6 days 22 h")])
def test_a_long_clock_counts_hours_and_days(seconds, shown):
    assert time_left(seconds) == shown
