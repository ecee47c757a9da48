"""Working out again what is stored as derived, from the facts. Nothing here writes."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from django.db.models import Q, QuerySet

from accounts.models import Player
from collection.models import Scope
from leagues.models import Event, League
from matches.models import Match
from plantleague.operations.verification.cards import cards_differences
from plantleague.operations.verification.cycles import cycles_differences
from plantleague.operations.verification.divisions import divisions_differences
from plantleague.operations.verification.fixtures import dated_events_differences, fixtures_differences
from plantleague.operations.verification.live_tables import live_tables_differences
from plantleague.operations.verification.results import results_differences
from plantleague.operations.verification.statistics import shares_differences, tallies_differences
from plantleague.operations.verification.tables import tables_differences

Check = Callable[[], Iterable[str]]
"""It says in a sentence each thing that differs."""


def checks() -> list[Check]:
    """Steps of like size, each of bounded memory. Make and run them in one snapshot."""
    begun_live = Q(live_at__isnull=False) | Q(live_table__isnull=False)
    dated = Q(dated=True) | Q(fixture__isnull=False)
    return [
        *_in_steps(results_differences, Match.objects.all(), 200),
        *_in_steps(live_tables_differences, Match.objects.filter(begun_live), 20),
        *_in_steps(fixtures_differences, Match.objects.filter(dated), 200),
        *_in_steps(dated_events_differences, Event.objects.all(), 200),
        *_in_steps(divisions_differences, League.objects.all(), 20),
        *_in_steps(cards_differences, Player.objects.all(), 100),
        *_in_steps(cycles_differences, Player.objects.all(), 20),
        *_in_steps(tables_differences, League.objects.all(), 1),
        *_in_steps(shares_differences, Match.objects.all(), 200),
        *_in_steps(tallies_differences, Scope.objects.all(), 1),
    ]


def _in_steps(check: Callable[[list[int]], Iterable[str]], rows: QuerySet[Any], size: int) -> Iterator[Check]:
    ids = list(rows.order_by("pk").values_list("pk", flat=True))
    return (partial(check, ids[start : start + size]) for start in range(0, len(ids), size))
