"""Reading what the drain has stored about a league, and what its members are called."""

from collections.abc import Collection, Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.names import labels
from collection.cycles.availability import matches_still_resting
from collection.models import CycleEvent
from common.alphabet import alphabetical
from engine.tournament.divisions import Zone
from engine.tournament.event import CUT
from engine.tournament.scoring import Scoring
from engine.tournament.seasons import SEASON_TIEBREAKS
from engine.tournament.standings import BY_NAME
from leagues.models import Event, EventTable, League, Member, Table
from leagues.models.event import RankingFailure
from leagues.pinning import table_terms
from leagues.roll import listed_players
from matches.models import Match, Rerank

_ZONE_ORDER = (Zone.PROMOTION, None, Zone.RELEGATION)


class Freshness(NamedTuple):
    tag: str
    """Changes whenever anything that the drain stores for the league does."""
    stale: bool


def table_is_stale(league: League) -> bool:
    return Rerank.objects.filter(scope=league.scope_id).exists()


def tables_unrankable() -> int:
    """How many leagues have a table that is stale because working it out crashes."""
    return RankingFailure.objects.filter(only_ratings=False, league__scope__in=Rerank.objects.values("scope")).count()


def ratings_failed(league: League) -> bool:
    return RankingFailure.objects.filter(league=league, only_ratings=True).exists()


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


def stored_winners(event: Event) -> list[str]:
    """Who has won: nobody until someone has, and several if they share first place."""
    return EventTable.objects.filter(event=event).values_list("winners", flat=True).first() or []


def rows_as_shown(
    rows: Sequence[dict[str, Any]], names: Mapping[str, str], zones: Mapping[str, Zone] | None = None
) -> list[dict[str, Any]]:
    """A table with its level players in the order of these names, which differ from reader to reader.

    In a division, those of them who go up come first, and those who go down last.
    """
    if zones:
        rows = [{**row, "zone": zones.get(row["player"])} for row in rows]
    ordered: list[dict[str, Any]] = []
    level = []
    for row in rows:
        level.append(row)
        if row["decided_by"] != BY_NAME:
            *above, last = _by_name(level, names)
            ordered += [*({**each, "decided_by": BY_NAME} for each in above), {**last, "decided_by": row["decided_by"]}]
            level = []
    return ordered


def ratings_as_shown(rows: Sequence[dict[str, Any]], names: Mapping[str, str]) -> list[dict[str, Any]]:
    return [row for _, level in groupby(rows, key=lambda row: row["rating"]) for row in _by_name(list(level), names)]


def member_labels(league: League, *, public: bool = False) -> dict[str, str]:
    return labels(listed_players(league), public=public)


def tiebreaks_of(league: League, event: Event | None = None) -> tuple[str, ...]:
    """Those of a table, in their order."""
    if event:
        return round_scorings(event)[-1].tiebreaks
    terms = table_terms(league)
    return tuple(SEASON_TIEBREAKS) if terms.season else terms.scoring.tiebreaks


def round_scorings(event: Event) -> list[Scoring]:
    """Of each round that counts in its figures, or else of the first to come."""
    rounds = event.rounds.exclude(published_at=None).exclude(stage=CUT).order_by("number")
    return [each.pinned.scoring if each.pinned else event.match_scoring for each in rounds] or [event.match_scoring]


def _by_name(rows: list[dict[str, Any]], names: Mapping[str, str]) -> list[dict[str, Any]]:
    if len(rows) == 1:
        return rows
    return sorted(
        rows,
        key=lambda row: (_ZONE_ORDER.index(row.get("zone")), alphabetical(names.get(row["player"], row["player"]))),
    )


def moves_hidden(*, among: Collection[int] | None = None) -> Q:
    """A filter on matches: those whose moves would show a later opponent which Plants rest, in a league that minds.

    With the season closed or the cycle turned off, no reset would ever come, and no opponent has anything to gain.
    If only a few matches are being filtered, naming them as `among` spares PostgreSQL from working out every other.
    """
    minding = League.objects.filter(hide_moves=True, cycle=True, closed=False).values("scope")
    awaited = awaited_resets() if among is None else awaited_resets().filter(match_id__in=among)
    telling = Q(status__in=Match.UNSETTLED) | Exists(awaited.filter(match_id=OuterRef("pk")))
    return Q(telling, cycle=True, scope__in=minding)


def awaited_resets() -> QuerySet[CycleEvent]:
    """The parts in settled matches that keep their moves hidden. Someone who has left holds nothing up."""
    playing = Member.objects.filter(league__scope=OuterRef("scope"), player=OuterRef("player"), plays=True)
    return matches_still_resting().filter(Exists(playing))
