"""A full room on one laptop: what its open phones cost while nothing happens, and what a Publish costs."""

import asyncio
import html
import json
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import perf_counter
from typing import NamedTuple
from urllib.parse import urlsplit

import psutil

from benchmarks.support.installation import on_sqlite, page_request, request, send_all
from benchmarks.support.targets import against
from plantleague.server.running import raise_open_file_limit
from tests.support.processes import serving

PHONES = 1_000
INSERTS = 1_000
POLL_SECONDS = 120
TARGET_IDLE_PERCENT = 5
TARGET_INSERTS = 2_500


class Night(NamedTuple):
    pages: list[bytes]
    token: str
    publish: bytes


class Line:
    """A kept-alive connection. A full client would take the server's cores."""

    async def open(self, address: str) -> "Line":
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", urlsplit(address).port)
        return self

    async def ask(self, message: bytes) -> tuple[dict[str, str], str]:
        self.writer.write(message)
        status, *lines = (await self.reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        headers = dict(line.split(": ", 1) for line in lines)
        content = (await self.reader.readexactly(int(headers.get("content-length", 0)))).decode()
        if int(status.split()[1]) >= 400:
            raise RuntimeError(f"The server answered {status}: {content[:300]}")
        return headers, content


class Phone:
    """It does what the front page's script does."""

    def __init__(self, page: bytes) -> None:
        self._page, self._etag = page, ""

    async def open(self, address: str) -> None:
        self._line, self._stream = await Line().open(address), await Line().open(address)
        _, content = await self._line.ask(self._page)
        [(key, etag)] = re.findall(r'name="following"\s+content="([^"]+)"\s+data-version="([^"]+)"', content)
        self._etag = html.unescape(etag)
        self._stream.writer.write(self._page.replace(b"GET / ", f"GET /api/v1/stream/?follow={key} ".encode()))
        await self._stream.reader.readuntil(b"event: ready")
        await self.look()

    async def look(self) -> str:
        asking = f"Live-Refresh: 1\r\nIf-None-Match: {self._etag}\r\n\r\n".encode()
        headers, content = await self._line.ask(self._page.removesuffix(b"\r\n") + asking)
        self._etag = headers["etag"]
        return content

    async def see_table(self) -> None:
        while True:
            await self._stream.reader.readuntil(b"event: change")
            if re.search(r"Table\s+\d", re.sub(r"<[^>]+>", " ", await self.look())):
                return


def measure() -> list[str]:
    raise_open_file_limit()
    with on_sqlite():
        night = _night()
        with serving(environment=os.environ) as address:
            [server] = psutil.Process().children()
            return asyncio.run(_lines(night, address, server))


async def _lines(night: Night, address: str, server: psutil.Process) -> list[str]:
    from plantleague.streams.events import PING_SECONDS

    inserts = [request("bare/", night.token)] * INSERTS
    send_all(address, inserts[:100])
    with _spent(server) as bare:
        send_all(address, inserts)
    bare_seconds, memory = bare() / INSERTS, server.memory_info().rss
    phones = [Phone(page) for page in night.pages]
    await asyncio.gather(*(phone.open(address) for phone in phones))
    desk, memory = await Line().open(address), server.memory_info().rss - memory

    # One ping each, and that time's share of the polls that go on beside a stream.
    polling, started = phones[: PHONES * PING_SECONDS // POLL_SECONDS], perf_counter()
    with _spent(server) as idle:
        for phone in polling:
            await asyncio.gather(phone.look(), asyncio.sleep(PING_SECONDS / len(polling)))
    idle_percent = 100 * idle() / (perf_counter() - started)

    with _spent(server) as published:
        started, seen = perf_counter(), [asyncio.create_task(phone.see_table()) for phone in phones]
        table = json.loads((await desk.ask(night.publish))[1])["tables"][-1]
        wins = {seat["player"]: number for number, seat in enumerate(table["players"])}
        for name in wins:  # They will be shown a result, perhaps before they have seen their table.
            seen[int(name.removeprefix("player")) - 1].cancel()
        seen = [each for each in seen if not each.cancelling()]
        await asyncio.wait(seen, return_when=asyncio.FIRST_COMPLETED)
        slip_started = perf_counter()
        await desk.ask(request(f"matches/{table['match']}/result/", night.token, {"wins": wins}))
        slip_seconds, waiting = perf_counter() - slip_started, sum(not each.done() for each in seen)
        await asyncio.wait_for(asyncio.gather(*seen), 60)
        seconds = perf_counter() - started
    met = "met" if idle_percent < TARGET_IDLE_PERCENT else "missed"
    return [
        f"{PHONES:,} signed-in phones on the front page, on SQLite, by the server's processor time",
        f"A bare insert: {1e3 * bare_seconds:.2f} ms",
        f"Each phone, with its two connections: {memory / PHONES / 1e3:.0f} kB",
        f"While nothing happens: {idle_percent:.1f}% of a core (under {TARGET_IDLE_PERCENT}%: {met})",
        f"From Publish until all have their table, {seconds:.1f} s later: "
        f"{against(published() / bare_seconds, at_most=TARGET_INSERTS)} a bare insert",
        f"A slip entered meanwhile: {1e3 * slip_seconds:.0f} ms, answered while {waiting:,} phones still waited",
    ]


@contextmanager
def _spent(server: psutil.Process) -> Iterator[Callable[[], float]]:
    """Gives the processor seconds, once the block has ended."""
    before = sum(server.cpu_times()[:2])
    yield lambda: after - before
    after = sum(server.cpu_times()[:2])


def _night() -> Night:
    """Round one is paired, and not yet published."""
    from django.db import transaction
    from knox.models import AuthToken

    from accounts.services import account_create
    from leagues.models import League, Member
    from tests.support import events
    from tests.support.people import InProcess, Person, Shop

    with transaction.atomic():
        owner, *users = (account_create(username=f"player{number}", password=None) for number in range(PHONES + 1))
        token = AuthToken.objects.create(owner)[1]
        shop, staff = Shop(InProcess(), drain=None), Person(InProcess(), owner.username, token)
        shop.league(staff, [])
        league = League.objects.get()
        Member.objects.bulk_create(Member(league=league, player=user.player, plays=True) for user in users)
        pages = [page_request("/", user) for user in users]
    night = events.Night(shop, staff, [user.username for user in users])
    night.post("start/")
    night.pair(publish=False)
    return Night(pages, token, request(f"events/{night.id}/rounds/1/publish/", token))
