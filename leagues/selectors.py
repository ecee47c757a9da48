"""Reading what the drain has stored about a league, and what its members are called."""

from typing import Any, NamedTuple

from accounts.models import Player
from accounts.names import labels
from engine.tournament.seasons import SEASON_TIEBREAKS
from leagues.models import Event, EventTable, League, Table
from matches.models import Rerank


class Freshness(NamedTuple):
    tag: str
    """Changes whenever anything that the drain stores for the league does."""
    stale: bool


def table_is_stale(league: League) -> bool:
    return Rerank.objects.filter(scope=league.scope_id).exists()


def freshness(league: League) -> Freshness:
    # Asked first: a table that is stored between the two reads is then called stale, never the reverse.
    stale = table_is_stale(league)
    table_id, version = Table.objects.values_list("id", "version").get(league=league)
    return Freshness(f"{table_id}-{version}-{int(stale)}", stale)


def stored_rows(league: League, event: Event | None = None) -> list[dict[str, Any]]:
    tables = EventTable.objects.filter(event=event) if event else Table.objects.filter(league=league)
    return tables.values_list("rows", flat=True).first() or []


def stored_ratings(league: League) -> list[dict[str, Any]]:
    return Table.objects.filter(league=league).values_list("ratings", flat=True).first() or []


def member_labels(league: League, *, public: bool = False) -> dict[str, str]:
    return labels(Player.objects.filter(memberships__league=league), public=public)


def tiebreaks_of(league: League, event: Event | None = None) -> tuple[str, ...]:
    """Those of a table, in their order."""
    if event:
        return event.match_scoring.tiebreaks
    return tuple(SEASON_TIEBREAKS) if league.season_rules else league.match_scoring.tiebreaks
