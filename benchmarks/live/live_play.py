"""What a move at a live table costs the server, and how soon the opponent has it while a whole room plays."""

import asyncio
import json
import os
from collections import Counter
from collections.abc import Awaitable, Iterable
from random import Random
from statistics import median, quantiles
from time import perf_counter
from typing import Any

import psutil

from benchmarks.live.room import Line
from benchmarks.support.installation import on_sqlite, request
from benchmarks.support.targets import against
from plantleague.server.running import raise_open_file_limit
from tests.support.processes import serving

TABLES = int(os.environ.get("PLANTLEAGUE_BENCH_TABLES", "100"))
INSERTS = 10 * TABLES
MOVE_EVERY_SECONDS = 3
MOVES_EACH = 10
IDLE_MOVES = 30

_chance = Random(1)


class Phone:
    """A player's client, which keeps the last state that it was given."""

    def __init__(self, match: int, token: str) -> None:
        self._match, self._token, self._etag = match, token, ""
        self.state: dict[str, Any] = {}
        self.looks: asyncio.Queue[tuple[float, float]] = asyncio.Queue()
        """When each look that its stream caused began and ended."""

    async def sit_down(self, line: Line) -> None:
        await line.ask(request(f"matches/{self._match}/play/", self._token))

    def choose(self) -> list[str]:
        return _chance.sample(self.state["prompt"]["options"], self.state["prompt"]["most"])

    def next_move(self) -> bytes:
        move = {"prompt": self.state["prompt"]["id"], "choices": self.choose()}
        return request(f"matches/{self._match}/moves/", self._token, move)

    async def look(self, line: Line) -> None:
        headers, content = await line.ask(self._get(f"matches/{self._match}/play/", f"If-None-Match: {self._etag}\r\n"))
        if content:
            self._etag, self.state = headers["etag"], json.loads(content)

    async def listen(self, address: str) -> asyncio.Task[None]:
        stream, line = await Line().open(address), await Line().open(address)
        stream.writer.write(self._get("stream/"))
        await stream.reader.readuntil(b"event: ready")

        async def keep_looking() -> None:
            while await stream.reader.readuntil(b"event: change"):
                began = perf_counter()
                await self.look(line)
                self.looks.put_nowait((began, perf_counter()))

        return asyncio.create_task(keep_looking())

    def _get(self, path: str, headers: str = "") -> bytes:
        head = f"GET /api/v1/{path} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {self._token}\r\n"
        return f"{head}{headers}\r\n".encode()


class Table:
    def __init__(self, phones: Iterable[Phone]) -> None:
        self.phones = list(phones)

    @property
    def round(self) -> int | None:
        state = self.phones[0].state
        return state["round"] if state["status"] == "playing" else None

    @property
    def mover(self) -> Phone:
        return next(phone for phone in self.phones if phone.state["prompt"])

    async def start(self, line: Line) -> None:
        for act in (Phone.sit_down, Phone.look):
            for phone in self.phones:
                await act(phone, line)

    async def send(self, line: Line, move: bytes) -> None:
        """The move, and then every player's look."""
        await line.ask(move)
        for phone in self.phones:
            await phone.look(line)

    async def deliver(self, line: Line) -> float:
        """The seconds from sending a move until the opponent, woken by their stream, has the table."""
        mover, sent = self.mover, perf_counter()
        mover.state = json.loads((await line.ask(mover.next_move()))[1])
        [opponent] = (phone for phone in self.phones if phone is not mover)
        while True:
            began, ended = await asyncio.wait_for(opponent.looks.get(), 60)
            if began > sent:
                return ended - sent


class Meter:
    """The server's processor time, by what it was spent on."""

    def __init__(self, server: psutil.Process) -> None:
        self._server, self._seconds, self.counts = server, Counter[object](), Counter[object]()

    async def spend(self, name: object, work: list[Awaitable[Any]]) -> None:
        before = sum(self._server.cpu_times()[:2])
        for each in work:
            await each
        self._seconds[name] += sum(self._server.cpu_times()[:2]) - before
        self.counts[name] += len(work)

    async def play_round(self, number: int, tables: list[Table], line: Line, *, repeating: bool) -> None:
        """Its moves go under its number. Their repeats, which change nothing, go under "repeated"."""
        while moves := {table: table.mover.next_move() for table in tables if table.round == number}:
            for name in (number, "repeated") if repeating else (number,):
                await self.spend(name, [table.send(line, move) for table, move in moves.items()])

    def each(self, *names: object) -> float:
        """The mean, in seconds."""
        return sum(self._seconds[name] for name in names) / sum(self.counts[name] for name in names)


def measure() -> list[str]:
    raise_open_file_limit()
    with on_sqlite():
        token, costed, timed = _tables()
        with serving(environment=os.environ) as address:
            [server] = psutil.Process().children()
            costs = asyncio.run(_costs(address, Meter(server), token, costed))
            return [f"{TABLES} live tables on SQLite", *costs, *asyncio.run(_delays(address, timed))]


async def _costs(address: str, meter: Meter, token: str, tables: list[Table]) -> list[str]:
    line = await Line().open(address)
    for table in tables:
        await table.start(line)
    for number in range(1, 6):
        await meter.spend("bare", [line.ask(request("bare/", token)) for _ in range(INSERTS // 5)])
        await meter.play_round(number, tables, line, repeating=number in (1, 5))
    bare, repeated, moved = meter.each("bare"), meter.each("repeated"), meter.each(1, 5)
    return [
        f"A bare insert: {1e3 * bare:.2f} ms of the server's processor time",
        f"A move and both players' looks: {1e3 * moved:.1f} ms",
        f"The same requests again, when nothing has changed: {1e3 * repeated:.1f} ms",
        f"The difference: {against((moved - repeated) / bare, at_most=2)} a bare insert",
        f"{meter.counts[5]} moves of round 5, with its settlements: "
        f"{against(meter.each(5) / meter.each(1), at_most=1.5)} round 1",
    ]


async def _delays(address: str, tables: list[Table]) -> list[str]:
    lines = {table: await Line().open(address) for table in tables}
    for table, line in lines.items():
        await table.start(line)
    listening = [await phone.listen(address) for table in tables for phone in table.phones]
    idle = []
    for number in range(IDLE_MOVES):
        await asyncio.sleep(0.25)
        table = tables[number % TABLES]
        idle.append(await table.deliver(lines[table]))

    async def play(table: Table, first_at: float) -> list[float]:
        delays = []
        for number in range(MOVES_EACH):
            await asyncio.sleep(first_at + number * MOVE_EVERY_SECONDS - perf_counter())
            delays.append(await table.deliver(lines[table]))
        return delays

    played = (play(table, perf_counter() + _chance.uniform(0, MOVE_EVERY_SECONDS)) for table in tables)
    busy = [delay for delays in await asyncio.gather(*played) for delay in delays]
    for task in listening:
        task.cancel()
    slow = quantiles(busy, n=20)[-1]
    return [
        f"From a move until the opponent has it, on an idle server: {1e3 * median(idle):.1f} ms",
        f"With each table moving every {MOVE_EVERY_SECONDS} s: half within {1e3 * median(busy):.1f} ms, "
        f"and 95% within {1e3 * slow:.1f} ms, {against(slow / median(idle), at_most=10)} the idle move",
    ]


def _tables() -> tuple[str, list[Table], list[Table]]:
    """A token, and two rooms of best-of-fives, each in a league of its own with the cycle on."""
    from django.db import transaction

    from benchmarks.support.seeding import BigLeague
    from leagues.terms import league_terms
    from matches.setup.creation import matches_create

    big = BigLeague("costed", 2 * TABLES)
    pairs = list(zip(big.players[::2], big.players[1::2], strict=True))

    @transaction.atomic
    def room() -> list[Table]:
        terms = league_terms(big.league, best_of=5)
        matches = matches_create(by=big.organiser, tables=pairs, scope=big.league.scope, terms=terms)
        seated = zip(matches, pairs, strict=True)
        return [Table(Phone(match.pk, big.tokens[player]) for player in pair) for match, pair in seated]

    costed = room()
    big.new_season("timed")
    return big.tokens[big.organiser], costed, room()
