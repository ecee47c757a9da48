"""Each reminder comes once, in its time, and only while it is true."""

import pytest

from changes.models import FeedEntry, Notice
from leagues.models import League
from plantleague.mail.groups import DEFAULT_GROUPS, is_chosen, is_fresh
from plantleague.webhooks.discord import discord_messages
from plantleague.webhooks.models import Webhook
from tests.leagues.dated.clubs import london
from tests.leagues.dated.passing import RULE_FALLS, told

pytestmark = pytest.mark.locks

BY = "Sun 7 Mar, 20:00 GMT"


def test_a_week_of_reminders_though_every_fixture_is_open(club):
    club.start(all_open=True)
    assert told(club.ada, "match.paired")[0] == f"You play di in round 1 of Week 1. Play by {BY}."
    club.goes_on("2027-03-04T14:00")
    assert told(club.ada, "reminder") == []
    club.goes_on("2027-03-04T15:00")
    club.goes_on("2027-03-05T15:00")
    unarranged = f"Nothing is arranged yet for your match against di. Agree a time, and play by {BY}."
    assert told(club.ada, "reminder") == [unarranged]
    club.goes_on("2027-03-06T20:01")
    club.goes_on("2027-03-07T10:00")
    due = f"Your match against di is due by {BY}. Play it and report the result, or ask staff for more time."
    assert told(club.ada, "reminder") == [unarranged, due]
    club.event.result(club.table("ada"), "ada")
    assert told(club.ada, "reminder.due") == [f"Your match against di was due by {BY}."]


def test_an_agreed_time_is_announced_on_each_players_clock_and_again_if_it_moves(club):
    club.start()
    club.di.patch("me/", {"time_zone": "America/New_York"})
    club.agree(club.ada, club.di, "2027-03-05T19:00Z")
    club.goes_on("2027-03-05T18:01")
    club.goes_on("2027-03-05T18:30")
    assert told(club.di, "reminder") == ["Your match against ada starts soon: Fri 5 Mar, 14:00 EST, online."]
    club.agree(club.ada, club.di, "2027-03-06T12:00Z")
    club.goes_on("2027-03-06T11:30")
    assert told(club.ada, "reminder") == [
        "Your match against di was set for Fri 5 Mar, 19:00 GMT, online.",
        "Your match against di starts soon: Sat 6 Mar, 12:00 GMT, online.",
    ]


def test_only_whoever_has_not_reported_is_reminded_to_confirm(club):
    club.start()
    club.ada.slip(club.match("ada"), {"ada": 1, "di": 0})
    club.goes_on("2027-03-02T20:00")
    assert told(club.di, "reminder") == []
    club.goes_on("2027-03-02T21:30")
    asked = "Confirm or dispute the result of your match against ada by Wed 3 Mar, 09:00 GMT, or it stands."
    assert (told(club.di, "reminder"), told(club.ada, "reminder")) == ([asked], [])
    club.goes_on("2027-03-03T09:30")
    assert club.table("ada")["state"] == "settled"


def test_a_late_sweep_sends_one_reminder_or_none(club):
    club.start()
    club.agree(club.bo, club.cy, "2027-03-03T19:00")
    club.goes_on("2027-03-07T10:00")
    assert (
        list(Notice.objects.filter(kind__startswith="reminder").values_list("kind", flat=True)) == ["reminder.due"] * 4
    )


def test_they_are_mailed_by_default_and_never_after_their_time(club):
    club.start()
    club.agree(club.ada, club.di, "2027-03-02T19:00")
    club.goes_on("2027-03-02T18:01")
    notices = {each.kind: each for each in Notice.objects.filter(player__username="di").exclude(kind="players.entered")}
    assert {"match.paired", "arrangement.proposed", "reminder.starting"} <= set(notices)
    assert all(is_chosen(each, DEFAULT_GROUPS) and not is_chosen(each, []) for each in notices.values())
    assert is_chosen(notices["match.paired"], ["pairings"])
    fresh = [is_fresh(notices["reminder.starting"], london(f"2027-03-02T{time}")) for time in ("18:59", "19:01")]
    assert fresh == [True, False]


def test_a_channel_gets_one_message_for_a_whole_round(club):
    def posted():
        entries = list(FeedEntry.objects.order_by("id"))
        FeedEntry.objects.all().delete()
        webhook = Webhook(league=League.objects.get(), format="discord", kinds=None)
        return [each.body for each in discord_messages(webhook, entries) if each.kind != "standings.changed"]

    club.start({"unplayed": "both_lose"})
    [pairings] = posted()
    stamp = f"<t:{int(london('2027-03-07T20:00').timestamp())}:f>"
    assert (f"Play by {stamp}" in pairings, "Table" in pairings) == (True, False)
    club.goes_on("2027-03-05T09:00")
    [reminders] = posted()
    assert ("Not arranged yet: Week 1" in reminders, reminders.count(f"play by {stamp}")) == (True, 2)
    club.goes_on("2027-03-07T09:00")
    club.goes_on(RULE_FALLS)
    [missed] = posted()
    assert ("Due soon" in missed, missed.count(" forfeit")) == (False, 2)
