"""Reading an inbox, and announcing to one."""

from datetime import timedelta
from urllib.parse import urlsplit

import pytest
import time_machine
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import resolve
from django.utils import timezone

from accounts.players import player_named
from changes.feed import entries_after
from changes.kinds import KINDS
from changes.models import Notice
from leagues.lifecycle import league_named
from plantleague.read_models.inbox.notices import notice_details
from plantleague.read_models.inbox.words import WORDS
from plantleague.worker.drain import sweep
from tests.changes.inboxes import caught_up, latest, news
from tests.limits.service import fill
from tests.support.events import Night
from tests.support.visitors import Visitor, errors, words

pytestmark = pytest.mark.locks


def announce(person, text, **options):
    return person.post("leagues/spring/announcements/", {"text": text}, **options)


def unread(person):
    return person.get("me/notices/unread/")["unread"]


def test_marking_as_read_reaches_only_ones_own_and_spares_what_came_later(olive, ada, bo):
    for text in "abc":
        announce(olive, text)
    third, second, first = (each["id"] for each in ada.get("me/notices/")["results"])

    assert bo.post("me/notices/read/", {"ids": [first, second, third]}) == {"unread": 3}
    assert ada.post("me/notices/read/", {"ids": []}) == {"unread": 3}
    assert ada.post("me/notices/read/", {"up_to": second}) == {"unread": 1}
    assert [each["read"] for each in ada.get("me/notices/")["results"]] == [False, True, True]
    assert ada.post("me/notices/read/", {"ids": [third]}) == {"unread": 0}


def test_notices_are_kept_for_90_days(olive, ada):
    announce(olive, "Old.")
    for days, kept in ((89, 3), (91, 0)):
        with time_machine.travel(timezone.now() + timedelta(days=days)):
            sweep()
        assert Notice.objects.count() == kept


def test_wording_many_notices_takes_no_more_queries_than_a_few(shop, olive, ada, bo, cy):
    def queries():
        notices = list(Notice.objects.all())
        with CaptureQueriesContext(connection) as asked:
            assert len(notice_details(notices)) == len(notices)
        return len(asked)

    def play(slug):
        Night(shop, olive, [ada, bo, cy], league=slug).play()
        ada.post("trades/", {"to": "bo", "gives": {"012": 1}})
        shop.match(bo, bo, cy, league=None)

    play("spring")
    few = queries()
    for slug in ("summer", "autumn"):
        shop.league(olive, [ada, bo, cy], slug)
        play(slug)

    assert queries() == few


def test_every_kind_is_worded_from_the_facts_that_it_keeps_and_leads_to_a_page(shop, olive, ada, bo):
    night = Night(shop, olive, [ada, bo])
    [table] = night.pair()["tables"]
    trade = bo.post("trades/", {"to": "ada", "gives": {"012": 1}})["id"]
    result = {"places": {"ada": 1, "bo": 2}, "score": {"ada": 1, "bo": 0}}
    facts = {"result": result, "was_result": result, "cards": {"ada": "012", "bo": "013"}, "players": ["bo"]}
    facts |= {"event": night.id, "kind": "warning", "confirm_by": "2030-01-07T18:00:00Z", "number": "012"}
    facts |= {"flag": "disputed", "player": "bo", "against": ["ada"], "cause": "staff"}
    facts |= {"changed": {"mode": "easy", "banned": {}, "allowed": {}}}
    facts |= dict.fromkeys(("due_at", "stands_at", "meets_at", "opens_at"), facts["confirm_by"])
    facts |= {"times": [facts["confirm_by"]], "place": "", "rule": "silent_loses", "losers": ["bo"], "left": ["bo"]}
    subjects = {"trade": f"trade:{trade}", "webhook": "league:spring", "one_of_one": "claim:1"}
    notices = [
        Notice(
            pk=1,
            player=player_named("ada"),
            actor=player_named("bo"),
            kind=kind,
            scope_id=league_named("spring").scope_id,
            subject=subjects.get(kind.partition(".")[0], f"match:{table['match']}"),
            facts={name: facts.get(name, 2) for name in KINDS[kind].notice}
            | {"text": "Hello."}
            | ({"edition": "sample", "cards": ["012"]} if kind.startswith("proposals.") else {}),
        )
        for kind in WORDS
    ]

    details = notice_details(notices)

    assert len({each.text for each in details}) == len(WORDS)
    assert all(resolve(urlsplit(each.link).path) for each in details)


def test_an_invitation_names_its_private_league_only_while_it_stands(shop, olive, ada):
    shop.league(olive, [], "secret-garden", access="private")
    for player in ("bo", "ada"):
        olive.post("leagues/secret-garden/invitations/", {"player": player})
    assert (latest(ada)["text"], latest(ada)["link"]) == (
        "olive invites you to Secret-Garden.",
        "/leagues/secret-garden/join/",
    )

    olive.delete("leagues/secret-garden/invitations/ada/")
    assert (latest(ada)["text"], latest(ada)["link"]) == ("olive invites you to a league.", "/")


def test_the_front_page_shows_how_the_last_match_ended(shop, olive, ada, bo):
    assert "Your last match" not in words(Visitor(bo).get("/"))
    match = shop.match(olive, ada, bo)

    olive.slip(match, {ada: 1, bo: 0})
    assert "Your last match Result: ada 1, bo 0. ada won." in words(Visitor(bo).get("/"))

    olive.void(match)
    assert "Your last match Your match against ada is void." in words(Visitor(bo).get("/"))


def test_an_announcement_reaches_members_and_the_feed_but_no_leaver(shop, olive, ada, bo, cy):
    olive.slip(shop.match(olive, ada, bo), {ada: 1, bo: 0})
    olive.post("leagues/spring/guests/", {"name": "Sam"})
    bo.delete("leagues/spring/members/bo/")
    caught_up(ada, bo)

    assert announce(olive, " Doors open\r\nat {six}. ") == {"told": 2}

    assert news(ada) == news(cy) == ["olive, to Spring: Doors open\nat {six}."]
    assert (news(bo), news(olive), latest(ada)["link"]) == ([], [], "/leagues/spring/news/")
    entry = entries_after(league_named("spring").scope_id, None, most=100)[0][-1]
    assert (entry.kind, entry.data) == ("announcement.made", {"league": "spring", "text": "Doors open\nat {six}."})
    assert Visitor(bo).get("/leagues/spring/news/").status_code == 403
    announce(olive, " \n", expect="text_required")


def test_an_events_announcement_reaches_those_who_are_in_it_or_waiting(shop, olive, ada, bo, cy):
    guest = olive.post("leagues/spring/guests/", {"name": "Sam"})["player"]
    night = Night(shop, olive, [guest, ada, bo], cap=2)
    caught_up(ada, bo)
    announce(olive, "For the league.")

    page = Visitor(olive).post(f"/events/{night.id}/announce/", text="Pizza is here.")

    assert "2 members got a notice" in words(page)
    assert ("Pizza is here." in words(page), "For the league." in words(page)) == (True, False)
    assert news(ada)[1:] == news(bo)[1:] == ["olive, to Week 1: Pizza is here."]
    assert news(cy)[1:] == []


def test_an_announcement_stays_text_and_a_long_one_is_given_back(olive, ada):
    markup = "<script>alert(1)</script> {{ me }}"
    Visitor(olive).post("/leagues/spring/announce/", text=markup)
    for path in ("/inbox/", "/leagues/spring/news/"):
        page = Visitor(ada).get(path)
        assert (markup in words(page), "<script>alert" in page.text) == (True, False)

    refused = Visitor(olive).post("/leagues/spring/announce/", text="x" * 1001)
    assert "at most 1,000 characters" in errors(refused)["text"]
    assert "x" * 1001 in refused.text


def test_the_badge_counts_and_opening_a_notice_reads_it(olive, ada):
    for text in "abc":
        announce(olive, text)
    visitor, newest = Visitor(ada), latest(ada)
    assert "Inbox 3 unread" in words(visitor.get("/account/"))

    opened = visitor.post("/inbox/read/", notice=newest["id"], next=newest["link"])
    assert (opened.request["PATH_INFO"], "Inbox 2 unread" in words(opened)) == ("/leagues/spring/news/", True)

    assert "unread" not in words(visitor.post("/inbox/read/", up_to=newest["id"], next="/inbox/"))


def test_the_badge_stops_counting_at_100(olive, ada):
    announce(olive, "a")
    Notice.objects.exclude(player__username="ada").delete()
    fill(Notice, 101)

    assert unread(ada) == 100
    assert "Inbox 99+ unread" in words(Visitor(ada).get("/inbox/"))
