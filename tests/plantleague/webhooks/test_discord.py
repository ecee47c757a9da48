"""What a Discord channel reads. Its stand-in is a receiver on loopback."""

import json
import random

import pytest
from django.db import transaction

from leagues.lifecycle import league_named, league_record
from plantleague.webhooks import queueing
from plantleague.webhooks.markdown import bodies, plain, plain_lines, prose
from tests.leagues.divisions.seasons import Season
from tests.plantleague.webhooks.conftest import WEBHOOKS, add, deliveries, send, stopped
from tests.support.events import Night
from tests.support.outside.receivers import answer

pytestmark = pytest.mark.locks


@pytest.fixture
def webhook(olive, receiver):
    return add(olive, receiver, format="discord")


@pytest.fixture
def posted(shop, receiver, webhook):
    """What the channel has been sent since it was last asked."""

    def read():
        shop.drain()
        send()
        contents, receiver.received = receiver.contents(), []
        return contents

    return read


def titles(contents):
    return [each.splitlines()[0].strip("*") for each in contents]


def test_a_night_reads_as_pairings_results_and_a_table_after_each_round(shop, olive, ada, bo, cy, posted, settings):
    settings.PUBLIC_URL = "http://league.example"
    ada.patch("me/", {"name": "Ada Lovelace", "nickname": "Fern"})
    olive.post("leagues/spring/members/")
    night = Night(shop, olive, [ada, bo, cy, olive])
    first, second = night.pair(["ada", "bo"], ["cy", "olive"])["tables"]
    link = f"<http://league.example/events/{night.id}/>"
    assert posted() == [f"**Pairings: Week 1, round 1**\nTable 1: bo v Fern\nTable 2: olive v cy\n{link}"]

    night.result(first, ada)
    assert posted() == ["**Results: Week 1, round 1**\nTable 1: bo 0, Fern 1. Fern won."]

    night.result(second, cy)
    _, table = posted()
    assert table.startswith("**Standings: Week 1, after round 1**\n**1.** cy: 3 (1 won, 0 drawn, 0 lost)\n**1.** Fern")

    night.play()
    assert titles(posted()) == [
        "Pairings: Week 1, round 2",
        "Results: Week 1, round 2",
        "Standings: Week 1, after round 2",
    ]
    night.post("close/")
    assert titles(posted()) == ["Final standings: Week 1", "Standings: Spring"]
    assert posted() == []


def test_a_round_that_is_a_preview_again_is_not_shown(shop, olive, ada, bo, cy, posted):
    night = Night(shop, olive, [ada, bo, cy])
    night.pair(publish=False)
    assert posted() == []
    night.post("rounds/1/publish/")
    night.post("rounds/1/undo/")
    assert posted() == ["**Week 1, round 1**\nThese pairings are withdrawn."]
    night.post("rounds/1/publish/")
    assert "\nBye: " in posted()[0]


def test_a_ladders_results_are_posted_at_once_and_its_table_hourly(olive, ada, bo, play, posted, later, receiver):
    kept, voided = play(), play()
    olive.slip(kept, {ada: 0, bo: 1}, reason="Only staff know why.")
    olive.void(voided)
    results, table = posted()
    assert results.splitlines() == [
        "**Results: Spring**",
        *["ada 1, bo 0. ada won."] * 2,
        "Corrected: ada 0, bo 1. bo won.",
        "The result between ada and bo is void.",
    ]
    play()
    assert titles([table, *posted()]) == ["Standings: Spring", "Results: Spring"]
    later(hours=1)
    assert titles(receiver.contents()) == ["Standings: Spring"]


def test_imported_results_are_not_news(olive, posted):
    file = b"round,player,opponent,wins,losses\n1,ada,bo,1,0\n2,ada,cy,1,0\n"
    olive.post(
        "leagues/spring/past-results/", form={"file": file, "name": "Last year", "starts_at": "2026-01-01T19:00"}
    )
    assert titles(posted()) == ["Final standings: Last year", "Standings: Spring"]


def test_an_announcement_pings_nobody_and_stays_text(webhook, receiver):
    with transaction.atomic():
        text = "@everyone <@&1> **Pizza**\n# at [7](https://a.example/b_c)"
        league_record(league_named("spring"), "announcement.made", actor=None, text=text)
    send()
    assert receiver.received[0].json == {
        "content": "**Announcement: Spring**\n@\u200beveryone \\<@\u200b&1\\> \\*\\*Pizza\\*\\*\n"
        "\\# at \\[7\\](https://a.example/b_c)",
        "allowed_mentions": {"parse": []},
        "flags": 4,
    }


def test_a_name_makes_no_markup_line_or_link():
    assert plain("- ||a||\n`b` https://c.example \\") == r"\- \|\|a\|\| \`b\` https\://c.example \\"


def test_no_message_is_too_long_and_nothing_is_cut():
    chance = random.Random(13)
    for _ in range(100):
        alphabet = chance.sample(["*", "@", "\N{SEEDLING}", " ", "\n", "-", "\\", "https://"], 2)
        text = "".join(chance.choices(["x", *alphabet], [1, 20, 5], k=chance.randrange(5000)))
        for lines in (prose(text), plain_lines(text)):
            contents = [json.loads(body)["content"] for body in bodies(lines)]
            assert all(each.strip() and len(each.encode("utf-16-le")) <= 2 * 2000 for each in contents)
            assert "".join(contents).count("x") == text.count("x")


def test_a_rate_limit_is_waited_out_and_the_backlog_shares_a_message(webhook, receiver, play, later):
    receiver.replies = [answer(429, {"Retry-After": 600})]
    play()
    send()
    for _ in range(2):
        play()
        later(seconds=200)
    assert len(receiver.received) == 1
    later(seconds=200)
    assert [each.count("ada won") for each in receiver.contents()] == [1, 1, 2]


def test_a_refused_message_is_not_repeated_and_a_deleted_webhook_is_left_alone(olive, webhook, receiver, play, later):
    receiver.replies = [answer(400), answer(404)]
    for _ in range(3):
        play()
        later(minutes=1)
    assert (len(receiver.received), stopped(olive, webhook)) == (2, "gone")


def test_what_cannot_be_worded_is_listed_as_failed_and_blocks_nothing(
    olive, webhook, play, posted, monkeypatch, caplog
):
    with monkeypatch.context() as patched:
        patched.setattr(queueing, "discord_messages", lambda *_: 1 / 0)
        play()
        assert posted() == []
    assert "could not be written" in caplog.text
    caplog.clear()
    play()
    posted()
    assert [each["status"] for each in deliveries(olive, webhook)] == ["failed", "delivered", "delivered"]


def test_a_test_is_readable(olive, webhook, posted):
    olive.post(f"{WEBHOOKS}{webhook['id']}/test/")
    assert posted() == ["**Spring**\nThis is a test. The league's news will be posted here."]


def test_a_pasted_discord_address_chooses_the_format(olive):
    pasted = {"url": "https://discord.com/api/webhooks/12/hush-hush"}
    olive.post(WEBHOOKS, {**pasted, "format": "standard"}, expect="wrong_format")
    olive.post(WEBHOOKS, {**pasted, "kinds": ["clock.set"]}, expect="unknown_kind")
    added = olive.post(WEBHOOKS, pasted)
    assert (added["format"], added["host"]) == ("discord", "discord.com")


def test_standings_are_final_only_once_the_last_table_is_in(shop, olive, ada, bo, cy, posted):
    olive.post("leagues/spring/members/")
    night = Night(shop, olive, [ada, bo, cy, olive], name="Week 1")
    first, second = night.pair(["ada", "bo"], ["cy", "olive"])["tables"]
    night.result(first, ada)
    posted()
    night.post("close/")
    assert titles(posted()) == ["Standings: Week 1, with 1 table still open", "Standings: Spring"]
    olive.post("leagues/spring/announcements/", {"text": "Last table, please."})
    assert len(posted()) == 1
    night.result(second, cy)
    assert titles(posted()) == ["Results: Week 1, round 1", "Final standings: Week 1"]


def test_a_final_that_a_correction_changes_or_takes_away_is_posted(shop, olive, ada, bo, cy, posted):
    night = Night(shop, olive, [ada, bo, cy], format="single_elimination")
    night.seed(ada, bo, cy)
    [semi] = (table for table in night.play(winner=min)["tables"] if table["match"])
    night.pair()
    posted()

    night.result(semi, cy, reason="Misread.")
    [changed] = (each for each in posted() if each.startswith("**Changed pairings: Week 1, round 2**"))
    assert sorted(changed.splitlines()[1].removeprefix("Table 1: ").split(" v ")) == ["ada", "cy"]

    olive.void(semi["match"])
    assert "**Week 1, round 2**\nTable 1 is withdrawn." in posted()


def test_a_division_posts_its_own_table_with_its_marks_and_the_league_posts_none(shop, olive, posted):
    olive.post("leagues/spring/members/")
    season = Season(shop, olive)
    season.draw(["ada", "bo"], ["cy", "olive"])
    season.division(1).play()
    season.division(1).post("close/")
    (table,) = (each for each in posted() if "tandings" in each)
    assert "**1.** ada: 3 (1 won, 0 drawn, 0 lost)\n**2.** bo: 0 (0 won, 0 drawn, 1 lost), relegation place" in table
