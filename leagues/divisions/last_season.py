"""The season that a league follows, as a draw sees it, and what has changed there since the draw."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import msgspec

from engine.tournament.divisions import Finish, Zone, next_season
from leagues.divisions.ladder import Outcome, Rung, ladder_of, outcomes_stored
from leagues.divisions.places import places_of
from leagues.models import Entry, League
from leagues.standings.carrying import merged_names

Tables = list[list[tuple[int, Zone | None, bool]]]
"""Each division's finishes, by entry id, which outlasts a guest's claiming their record."""


class Shift(NamedTuple):
    player: str
    drawn_in: Rung
    belongs_in: Rung


def tables_noted(outcomes: Sequence[Outcome]) -> Tables:
    return [[(each.entries[name].pk, zone, dropped) for name, zone, dropped in each.finishes] for each in outcomes]


def finishes_from(league: League, tables: Tables) -> list[list[Finish]]:
    """Under the usernames that these players have in `league`."""
    entries = Entry.objects.filter(pk__in=[entry_id for table in tables for entry_id, _, _ in table])
    merged = merged_names(league)
    names = {entry_id: merged.get(name, name) for entry_id, name in entries.values_list("id", "player__username")}
    return [
        [Finish(names[entry_id], zone, dropped) for entry_id, zone, dropped in table if entry_id in names]
        for table in tables
    ]


def shifts_since_draw(league: League, ladder: Sequence[Rung]) -> list[Shift]:
    """Those whom the last season's tables now put in another division than they did, and who are not in it."""
    if not (league.follows and ladder and ladder[0].division.drawn_from):
        return []
    then = msgspec.convert(ladder[0].division.drawn_from, Tables)
    now = tables_noted(outcomes_stored(ladder_of(league.follows)))
    if then == now or not now:
        return []
    places = places_of(ladder)
    was, would_be = (_tiers(finishes_from(league, tables), sorted(places), len(ladder)) for tables in (then, now))
    return [
        Shift(player, ladder[places[player] - 1], ladder[tier - 1])
        for player, tier in would_be.items()
        if tier not in (was[player], places[player])
    ]


def _tiers(last: Sequence[Sequence[Finish]], players: Sequence[str], count: int) -> Mapping[str, int]:
    divisions = next_season(last, players, count)
    return {each.player: tier for tier, division in enumerate(divisions, 1) for each in division}
