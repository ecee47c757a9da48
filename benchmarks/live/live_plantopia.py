"""What a move at a Plantopia table of five costs the server, early in a game and late in a long one."""

import asyncio
import json
import os
from random import Random

import msgspec
import psutil

from benchmarks.live.live_play import Meter, Phone, Table
from benchmarks.live.room import Line
from benchmarks.support.installation import on_sqlite, request
from benchmarks.support.targets import against
from engine.live import Prompt
from engine.plantopia import CLASSIC
from engine.plantopia.cards import TREEVOLVED_TO_END
from engine.plantopia.live.habits import by_habit
from tests.support.processes import serving

TABLES = int(os.environ.get("PLANTLEAGUE_BENCH_TABLES", "10"))
SEATS = 5
LATE_ROUND = 30
INSERTS = 50 * TABLES

_chance = Random(1)
_TREEVOLVING = {f"plant:{card.id}" for card in CLASSIC.cards if card.stage == "treevolved"}


class Gardener(Phone):
    """A casual player who never ends the game."""

    def choose(self) -> list[str]:
        prompt = msgspec.convert(self.state["prompt"], Prompt)
        if self.state["view"]["own"]["garden"]["treevolved"] == TREEVOLVED_TO_END - 1:
            options = tuple(option for option in prompt.options if option not in _TREEVOLVING)
            prompt = msgspec.structs.replace(prompt, options=options)
        return by_habit(prompt, CLASSIC, _chance)


def measure() -> list[str]:
    with on_sqlite():
        token, tables = _tables()
        with serving(environment=os.environ) as address:
            [server] = psutil.Process().children()
            costs = asyncio.run(_costs(address, Meter(server), token, tables))
            return [f"{TABLES} Plantopia tables of {SEATS} on SQLite", *costs]


async def _costs(address: str, meter: Meter, token: str, tables: list[Table]) -> list[str]:
    line = await Line().open(address)
    for table in tables:
        await table.start(line)
    for number in (1, LATE_ROUND):
        for table in tables:
            await _play_until(number, table, line)
        await meter.spend("bare", [line.ask(request("bare/", token)) for _ in range(INSERTS // 2)])
        await meter.play_round(number, tables, line, repeating=True)
    bare, repeated, moved = meter.each("bare"), meter.each("repeated"), meter.each(1, LATE_ROUND)
    return [
        f"A bare insert: {1e3 * bare:.2f} ms of the server's processor time",
        f"A move and {SEATS} players' looks: {1e3 * moved:.1f} ms",
        f"The same requests again, when nothing has changed: {1e3 * repeated:.1f} ms",
        f"The difference: {against((moved - repeated) / bare, at_most=3)} a bare insert",
        f"{meter.counts[LATE_ROUND]} moves of round {LATE_ROUND}: "
        f"{against(meter.each(LATE_ROUND) / meter.each(1), at_most=2)} round 1",
    ]


async def _play_until(number: int, table: Table, line: Line) -> None:
    """To the start of that round, with as few looks as will do."""
    while table.round < number:
        for phone in table.phones:
            await phone.look(line)
            while phone.state["prompt"] and phone.state["round"] < number:
                phone.state = json.loads((await line.ask(phone.next_move()))[1])
    for phone in table.phones:
        await phone.look(line)


def _tables() -> tuple[str, list[Table]]:
    from django.db import transaction

    from benchmarks.support.seeding import BigLeague
    from collection.editions.loading import edition_named
    from leagues.lifecycle import league_create
    from leagues.models import Member
    from leagues.terms import league_terms
    from matches.setup.creation import matches_create

    big = BigLeague("duels", SEATS * TABLES)
    groups = [big.players[first : first + SEATS] for first in range(0, len(big.players), SEATS)]
    with transaction.atomic():
        league = league_create(owner=big.organiser, slug="gardens", name="Gardens", edition=edition_named(CLASSIC.slug))
        Member.objects.bulk_create(Member(league=league, player=player, plays=True) for player in big.players)
        matches = matches_create(by=big.organiser, tables=groups, scope=league.scope, terms=league_terms(league))
    seated = zip(matches, groups, strict=True)
    return big.tokens[big.organiser], [
        Table(Gardener(match.pk, big.tokens[each]) for each in group) for match, group in seated
    ]
