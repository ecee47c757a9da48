"""Reading a league's divisions, and who goes up and down as their tables stand."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import msgspec
from django.db.models import F

from engine.tournament.divisions import Finish, Zone, finishes
from leagues.events.progress import progress_of_all
from leagues.models import Adjustment, Division, Entry, Event, EventTable, League

Rows = Sequence[dict[str, Any]]


class Rung(NamedTuple):
    """A division among those that there are now. If one is deleted, the others close up."""

    division: Division
    tier: int
    promoted: int
    relegated: int

    @property
    def event(self) -> Event:
        return self.division.event


class Outcome(NamedTuple):
    rung: Rung
    rows: Rows
    entries: dict[str, Entry]
    """By username, in the order of their seeds."""
    finishes: list[Finish]

    @property
    def zones(self) -> dict[str, Zone]:
        return {each.player: each.zone for each in self.finishes if each.zone}


def ladder_of(league: League) -> list[Rung]:
    """From the top down."""
    divisions = list(Division.objects.filter(event__league=league).select_related("event").order_by("tier", "event"))
    for division in divisions:
        division.event.league = league
    return [
        Rung(each, tier, each.promoted * (tier > 1), each.relegated * (tier < len(divisions)))
        for tier, each in enumerate(divisions, 1)
    ]


def outcomes_stored(ladder: Sequence[Rung]) -> list[Outcome]:
    """By the tables that readers are shown."""
    tables = EventTable.objects.filter(event__in=[rung.event for rung in ladder])
    return _outcomes(ladder, dict(tables.values_list("event", "rows")))


def outcomes_now(ladder: Sequence[Rung]) -> list[Outcome]:
    """By the results themselves, which the stored tables may not have caught up with."""
    played = progress_of_all([rung.event for rung in ladder])
    tables = {each.event.pk: msgspec.to_builtins(each.event.format.standings(each.view())) for each in played}
    return _outcomes(ladder, tables)


def zones_of(league: League, event: Event | None = None) -> dict[str, Zone]:
    """By username, in one division or in them all."""
    ladder = [rung for rung in ladder_of(league) if event in (None, rung.event)]
    return {player: zone for each in outcomes_stored(ladder) for player, zone in each.zones.items()}


def _outcomes(ladder: Sequence[Rung], tables: Mapping[int, Rows]) -> list[Outcome]:
    events = [rung.event for rung in ladder]
    entries = defaultdict[int, dict[str, Entry]](dict)
    seeded = Entry.objects.filter(event__in=events).order_by(F("seed").asc(nulls_last=True), "id")
    for entry in seeded.select_related("player"):
        entries[entry.event_id][entry.player.username] = entry
    barred = Adjustment.objects.filter(event__in=events, kind=Adjustment.Kind.DISQUALIFICATION, withdrawn=False)
    disqualified = set(barred.values_list("event", "player"))

    def outcome(rung: Rung) -> Outcome:
        rows, own = tables.get(rung.event.pk, []), entries[rung.event.pk]
        has_results = any(row["played"] for row in rows)
        order = finishes(
            {row["player"]: row["rank"] for row in rows},
            list(own),
            {name for name, each in own.items() if not each.is_in or (each.event_id, each.player_id) in disqualified},
            promoted=rung.promoted * has_results,
            relegated=rung.relegated * has_results,
        )
        return Outcome(rung, rows, own, order)

    return [outcome(rung) for rung in ladder]
