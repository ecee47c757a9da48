"""The feed, as a bot reads it."""

import random
import re
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
import time_machine
from django.db import connection, transaction
from django.utils import timezone

from changes.feed import KEPT_FOR, feeds_expire
from changes.kinds import KINDS
from changes.models import Feed
from common.db.rehearsal import rehearsal
from tests.changes.readers import FEED, Reader, record
from tests.guards.asking import asks
from tests.limits.stated import DOCS
from tests.support.races import COMMIT, interrupted

pytestmark = pytest.mark.locks


def test_a_member_reads_it_from_the_start_and_then_only_what_is_new(shop, olive, ada, bo):
    start = ada.get(FEED)
    assert [(each["id"], each["kind"]) for each in start["results"]] == [(n, "member.joined") for n in (1, 2, 3)]
    match = shop.match(olive, ada, bo)
    olive.slip(match, {ada: 1, bo: 0}, reason="Only staff know why.")

    news = ada.get(f"{FEED}?after={start['cursor']}")

    [settled] = news["results"]
    result = {"places": {"ada": 1, "bo": 2}, "score": {"ada": 1, "bo": 0}}
    assert (settled["kind"], settled["data"]) == ("match.settled", {"match": match, "result": result})
    assert ada.get(f"{FEED}?after={news['cursor']}") == {"results": [], "cursor": news["cursor"]}


def test_even_an_open_leagues_is_only_for_members(shop, olive):
    stranger = shop.person("stranger")
    assert stranger.get("leagues/spring/")["access"] == "open"
    stranger.get(FEED, expect="private_league")


def test_a_cursor_that_cannot_be_followed_says_why(ada):
    ada.get(f"{FEED}?after=4", expect="cursor_unknown")
    ada.get(f"{FEED}?after=soon", expect=400)
    with time_machine.travel(timezone.now() + KEPT_FOR + timedelta(hours=1)):
        feeds_expire()
    ada.get(f"{FEED}?after=2", expect="cursor_too_old")
    assert ada.get(f"{FEED}?after=3") == ada.get(FEED) == {"results": [], "cursor": 3}


@pytest.mark.postgres
def test_a_change_that_commits_after_a_later_one_is_not_missed(ada):
    reader = Reader(ada)

    def overtake():
        record("second")
        reader.read()

    assert interrupted(lambda: record("first"), overtake, before=COMMIT) == [None, None]
    reader.read()
    assert reader.seen == ["second", "first"]


@pytest.mark.postgres
def test_a_league_is_deleted_while_its_feed_is_read(olive, ada):
    ada.get(FEED)
    record("last")
    read, delete = asks(ada, FEED, method="GET"), asks(olive, "leagues/spring/", method="DELETE")
    assert interrupted(read, delete, before="UPDATE changes_feedentry") == ["ok", "ok"]
    assert not Feed.objects.exists()


@pytest.mark.postgres
def test_under_concurrent_commits_each_reader_sees_every_change_once_and_no_preview(ada, bo):
    def write(writer):
        chance = random.Random(writer)
        for number in range(30):
            previewed = number % 3 == 0
            with rehearsal() if previewed else transaction.atomic():
                record("preview" if previewed else f"{writer}-{number}")
                time.sleep(chance.random() / 50)  # So that ids commit out of order.
        connection.close()

    def follow(reader):
        while not all(each.done() for each in writing):
            reader.read(size=7)
        while reader.read():
            pass
        connection.close()
        return reader.seen

    readers = Reader(ada), Reader(bo)
    with ThreadPoolExecutor(6) as pool:
        writing = [pool.submit(write, writer) for writer in range(4)]
        one, other = pool.map(follow, readers)

    assert sorted(one) == sorted(f"{writer}-{number}" for writer in range(4) for number in range(30) if number % 3)
    assert one == other


def test_the_manual_lists_each_kind_with_its_facts():
    rows = (DOCS / "reference/feed.md").read_text(encoding="utf-8").partition("## Kinds")[2].splitlines()
    cells = [row.split("|")[1:3] for row in rows if row.startswith("| `")]
    listed = {name: facts for names, facts in cells for name in re.findall(r"`(.+?)`", names)}
    in_feed = {name: kind.feed for name, kind in KINDS.items() if kind.feed is not None}
    assert listed.keys() == in_feed.keys()
    assert [(name, fact) for name, facts in in_feed.items() for fact in facts if f"`{fact}`" not in listed[name]] == []
