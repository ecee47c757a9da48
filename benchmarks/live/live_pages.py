"""What pages that update themselves cost the server, in bare inserts."""

import os
from collections.abc import Iterator, Sequence
from http.client import HTTPConnection
from statistics import median
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import psutil
from django.db import connection, transaction
from django.test import Client

from benchmarks.support.installation import analyse, on_sqlite
from benchmarks.support.targets import against
from tests.support.people import InProcess, Person
from tests.support.processes import serving

PLAYERS = 1024
PHONES = 300
"""Those whose pages are fetched. Each costs the same, so the figure is scaled to a thousand."""
LOOKS = 200
REDRAWS = 5


class Ask(NamedTuple):
    path: str
    headers: dict[str, str]
    method: str = "GET"
    expected: int = 200


class Server:
    def __init__(self, address: str) -> None:
        self._port = urlsplit(address).port
        [self._process] = psutil.Process().children()

    def spend(self, asks: Sequence[Ask]) -> tuple[float, str]:
        """The server's processor time for each, and the last one's ETag."""
        line = HTTPConnection("127.0.0.1", self._port)
        before = sum(self._process.cpu_times()[:2])
        for ask in asks:
            line.request(ask.method, ask.path, headers=ask.headers)
            answer = line.getresponse()
            answer.read()
            if answer.status != ask.expected:
                raise RuntimeError(f"{ask.path} answered {answer.status}")
        line.close()
        return (sum(self._process.cpu_times()[:2]) - before) / len(asks), answer.getheader("ETag", "")


def measure() -> Iterator[str]:
    with on_sqlite():
        from plantleague.worker.drain import drain

        night, players = full_room()
        desk = browser_of(night.staff.name)
        phones = [browser_of(name) for name in players[:PHONES]]
        tables = night.pair()["tables"]
        drain()
        analyse()
        with serving(environment=os.environ) as address:
            server = Server(address)
            inserts = [Ask("/api/v1/bare/", {"Authorization": f"Bearer {night.staff.token}"}, "POST", 201)] * LOOKS
            server.spend([*inserts[:20], Ask("/", desk)])
            bare = server.spend(inserts * 2)[0]
            yield f"Live pages of {PLAYERS:,} players on {connection.display_name}, in the server's processor time"
            yield f"A bare insert: {bare * 1000:.2f} ms"
            each = server.spend([Ask("/", phone) for phone in phones])[0]
            yield f"A front page after Publish: {each * 1000:.1f} ms, {against(each / bare, at_most=2.5)}"
            first = server.spend([Ask(f"/events/{night.id}/desk/", desk)])[0]
            for name, ask in _pages(night.id, tables[0]["match"], desk, phones[0], players[0]).items():
                known = {"If-None-Match": server.spend([ask])[1]}
                each = server.spend([Ask(ask.path, ask.headers | known, expected=304)] * LOOKS)[0]
                yield f"An unchanged look at {name}: {against(each / bare, at_most=1)}"
            redraws = []
            for table in tables[:REDRAWS]:
                night.result(table, table["players"][0]["player"])
                drain()
                redraws.append(server.spend([Ask(f"/events/{night.id}/desk/", desk)])[0])
            each = median(redraws)
            yield f"The desk with no row kept: {first * 1000:.0f} ms, or {first / bare:.0f} bare inserts"
            yield f"The desk after a slip: {each * 1000:.0f} ms, or {each / bare:.0f} bare inserts"


def full_room() -> tuple[Any, list[str]]:
    """An event that everyone has checked in to, and their usernames."""
    from knox.models import AuthToken

    from accounts.services import account_create
    from leagues.models import Entry, League, Member
    from tests.support.events import Night

    with transaction.atomic():
        organiser = account_create(username="organiser", password=None)
        players = [account_create(username=f"player{index}", password=None).player for index in range(PLAYERS)]
    staff = Person(InProcess(), "organiser", AuthToken.objects.create(organiser)[1])
    staff.post("leagues/", {"slug": "spring", "name": "Spring", "game": "plantalea"})
    league = League.objects.get()
    Member.objects.bulk_create(Member(league=league, player=player, plays=True) for player in players)
    night = Night(None, staff)
    Entry.objects.bulk_create(
        Entry(event_id=night.id, player=player, status=Entry.Status.REGISTERED, checked_in=True) for player in players
    )
    return night, [player.username for player in players]


def browser_of(username: str) -> dict[str, str]:
    from accounts.models import User

    browser = Client()
    browser.force_login(User.objects.get(username=username))
    cookies = f"sessionid={browser.session.session_key}; csrftoken={'a' * 32}"
    return {"Cookie": cookies, "Live-Refresh": "1", "Accept-Encoding": "gzip"}


def _pages(event: int, match: int, desk: dict[str, str], phone: dict[str, str], player: str) -> dict[str, Ask]:
    return {
        "the front page": Ask("/", phone),
        "a match": Ask(f"/matches/{match}/", desk),
        "trades": Ask(f"/collections/{player}/trades/", phone),
        "the standings": Ask("/leagues/spring/standings/", phone),
        "the TV": Ask(f"/events/{event}/tv/", desk),
        "the desk": Ask(f"/events/{event}/desk/", desk),
    }
