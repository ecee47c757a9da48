"""Two histories that differ only in what one player has face down look the same to everyone else, byte for byte.

Each is played from the same installation, with the same clock and the same chance, and then rolled back.
"""

import random
from contextlib import contextmanager

import pytest
import time_machine
from django.db import connection
from django.test import TestCase
from django.utils import timezone

from changes.recording import committed
from matches.reports.pending_logs import logs_replay_batch
from plantleague.api.routes import OPERATIONS
from plantleague.web.urls import PAGES
from plantleague.webhooks.models import Webhook
from plantleague.webhooks.queueing import deliveries_queue
from tests.matches.live.gardens.steps import play_plainly
from tests.plantleague.access.rights import PAGES_AND_BUTTONS, PUBLIC, ROUTES
from tests.plantleague.access.test_access import allowed
from tests.support.cast import Cast
from tests.support.events import Night
from tests.support.live import LiveMatch
from tests.support.visitors import Visitor

pytestmark = pytest.mark.slow

ONLOOKERS = ("opponent", "member", "owner", "administrator", "anonymous")
HOLDS_THE_DATABASE = {"backup_download"}
AT_THE_TABLE = ("matches/", "pairings/")
"""Every address is read, and those that act on the table are also sent to."""
PARTS = {"number": "012", "kind": "csv", "name": "standings", "code": "x", "signed": "x", "key": "x"}


def seal(table, player, plants, action):
    prompt = table.prompt(player)
    then = {"action_card": [] if action is None else [action]}
    # With a key, so that an answer is stored.
    body, key = {"prompt": prompt["id"], "choices": plants, "then": then}, {"Idempotency-Key": "seal"}
    player.post(f"matches/{table.id}/moves/", body, headers=key)


def answer_plainly(table, until):
    """Each keeps their Action, and calls the first category that is left."""
    while not until(state := table.state()):
        for player in table.players:
            if (prompt := table.prompt(player)) and not until(table.state()):
                table.move(player, prompt, ["keep"] if prompt["kind"] == "action" else prompt["options"][:1])
    return state


def mid_round(table, variant):
    """Ada's last three Plants, her Action and her answer to the question about it are still hidden."""
    ada, bo = table.players
    unseen, action, answer = [(["003", "004", "005"], None, "keep"), (["031", "005", "004"], "064", "play")][variant]
    seal(table, ada, ["001", "002", *unseen], action)
    seal(table, bo, ["011", "012", "013", "014", "015"], None)
    answer_plainly(table, lambda state: state["view"]["stage"] == "action" and state["view"]["round"]["face_down"] == 3)
    table.answer(ada, [answer])


def settled(table, variant):
    """An Action that was never played stays secret for good."""
    ada, bo = table.players
    seal(table, ada, ["001", "002", "003", "004", "005"], [None, "064"][variant])
    seal(table, bo, ["011", "012", "013", "014", "015"], None)
    answer_plainly(table, lambda state: state["status"] == "finished")
    logs_replay_batch()
    assert table.state()["ending"]["state"] == "settled"


def mid_planting(table, variant):
    """Ada has drawn and kept one card or another, which leaves her hand and the discards different."""
    play_plainly(table, *table.players, until=lambda state: state["view"]["stage"] == "planting")
    ada = table.players[0]
    prompt = table.answer(ada, ["draw"])["prompt"]
    table.move(ada, prompt, [sorted(set(prompt["options"]))[variant]])


def mid_weather(table, variant):
    play_plainly(table, *table.players, until=lambda state: state["view"]["stage"] == "weather")
    table.answer(table.players[0], [["sun", "rain"][variant]])


class Watchers:
    def __init__(self, cast, rolled_back, chance):
        self.cast, self.rolled_back, self.chance = cast, rolled_back, chance
        self.visitors = {role: Visitor(cast.people[role] if role != "anonymous" else None) for role in ONLOOKERS}

    def answers(self, *, sending):
        """By role, method and address: all that comes back."""
        seen = {}
        for role, method, path, ask in (*self._routes(), *self._pages()):
            if method == "GET" or (sending and path.lstrip("/").startswith(AT_THE_TABLE)):
                self.chance.seed(path)
                with self.rolled_back():
                    answer = ask()
                assert answer.status_code < 500, path
                seen[role, method, path] = (answer.status_code, dict(answer.headers), answer.getvalue())
        return seen

    def _routes(self):
        for operation in OPERATIONS:
            path = self.cast.address(operation.path)
            for role in allowed(ROUTES)[operation.handler.__name__].intersection(ONLOOKERS):
                person, method, body = self.cast.people[role], operation.method, operation.example
                yield role, method, path, lambda p=person, m=method, a=path, b=body: p.request(m, a, b)

    def _pages(self):
        for page in (each for each in PAGES if each.view.__name__ not in HOLDS_THE_DATABASE):
            path, name = "/" + self.cast.address(page.path, **PARTS), page.view.__name__
            roles = allowed(PAGES_AND_BUTTONS).get(name, set(ONLOOKERS))
            is_public = name in PUBLIC.split() or name.endswith("_embed")
            for role in ONLOOKERS if is_public else roles.intersection(ONLOOKERS):
                for method in {"GET", "POST"}.intersection(page.methods):
                    yield role, method, path, lambda r=role, m=method, a=path: self._visit(r, m, a)

    def _visit(self, role, method, path):
        client = self.visitors[role].client
        cookies = client.cookies.copy()
        answer = client.generic(method, path)
        client.cookies.clear()
        client.cookies.update(cookies)
        return answer


@contextmanager
def wakings():
    """The topics of each commit, which are all that a stream is told."""
    heard = []

    def hear(changes, **_):
        heard.append(sorted({topic for change in changes for topic in change.topics}))

    committed.connect(hear)
    with TestCase.captureOnCommitCallbacks(execute=True):
        yield heard
    committed.disconnect(hear)


def stored():
    """Every row, and so each audit entry, notice, entry of the feed and webhook's body."""
    for webhook in Webhook.objects.all():
        deliveries_queue(webhook)
    with connection.cursor() as cursor:
        rows = {}
        for table in connection.introspection.table_names():
            cursor.execute(f'SELECT * FROM "{table}"')
            rows[table] = cursor.fetchall()
    return rows


def differing(first, second):
    return {key for key in first.keys() | second.keys() if first.get(key) != second.get(key)}


@pytest.fixture
def chance(monkeypatch):
    """Behind every token, form key and mark, and the game's seed."""
    seeded = random.Random()
    for source in ("random._urandom", "os.urandom"):
        monkeypatch.setattr(source, seeded.randbytes)
    return seeded


@pytest.fixture
def compare(shop, rolled_back, chance):
    """Gives what seats Ada and Bo in a new league, and then compares the two variants of a history."""
    cast = Cast(shop)
    owner, ada, bo = (cast.people[role] for role in ("owner", "sender", "opponent"))

    def comparison(league):
        owner.patch(f"leagues/{league}/", {"public": True, "spectators": True})
        night = Night(shop, owner, [ada, bo], league=league)
        [paired] = night.pair()["tables"]
        cast.parts |= {"events": night.id, "pairings": paired["id"], "matches": paired["match"], "t": paired["match"]}
        table, watchers = LiveMatch(paired["match"], ada, bo), Watchers(cast, rolled_back, chance)

        def observed(history, variant, sending):
            with rolled_back():
                chance.seed(1)
                with wakings() as heard:
                    history(table.sit(), variant)
                cast.parts["logs"] = next((log["id"] for log in ada.match(table.id)["logs"]), cast.parts["logs"])
                return heard, stored(), watchers.answers(sending=sending)

        def differences(history, *, sending):
            """The tables that differ, and what a member is shown. Nothing that anyone else is told may differ."""
            with time_machine.travel(timezone.now(), tick=False):
                (heard, rows, answers), other = (observed(history, variant, sending) for variant in (0, 1))
            assert heard == other[0] != []
            assert differing(answers, other[2]) == set()
            return differing(rows, other[1]), answers["member", "GET", f"matches/{table.id}/play/"][2]

        return differences

    return cast, comparison


def test_nobody_else_can_tell_what_is_face_down(compare, subtests):
    _, comparison = compare
    differences = comparison("spring-league")
    for history in (mid_round, settled):
        with subtests.test(history.__name__):
            tables, shown = differences(history, sending=history is mid_round)
            # The moves themselves, and the answer that is kept, sealed, for Ada's own repeat.
            assert tables == {"matches_move", "plantleague_receipt"}
            assert b'"001"' in shown


def test_nobody_else_can_tell_what_is_in_a_hand(shop, compare, subtests):
    """Only while it is read: a concession would end this game of two, and its log shows every hand."""
    cast, comparison = compare
    members = [cast.people[role] for role in ("sender", "opponent", "member")]
    shop.league(cast.people["owner"], members, "gardens", game="plantopia")
    cast.parts["leagues"] = "gardens"
    differences = comparison("gardens")
    for history in (mid_planting, mid_weather):
        with subtests.test(history.__name__):
            tables, shown = differences(history, sending=False)
            assert (tables, b'"gardens":{' in shown) == ({"matches_move"}, True)
