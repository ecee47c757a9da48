"""The drain's last job: storing the tables of leagues whose results have changed."""

import logging
from datetime import timedelta
from time import perf_counter
from typing import Any

import msgspec
from django.db import InterfaceError, OperationalError, transaction
from django.db.models import Q
from django.utils import timezone

from engine.tournament.standings import Line, Played, rank
from leagues.models import League, Table
from matches.models import Rerank
from matches.selectors import placings_in

logger = logging.getLogger(__name__)

SLOW_SECONDS = 0.05
REST_FACTOR = 5
"""A slow table takes at most a sixth of a worker's time, however fast its results arrive."""
REST_AFTER_FAILURE = timedelta(minutes=1)


def standings_compute(league: League) -> list[dict[str, Any]]:
    results = list(placings_in(league.scope_id))
    members = list(league.members.values_list("player_id", "player__username", "plays"))
    names = {player_id: name for player_id, name, _ in members}
    played = (
        Played(tuple(Line(names[player_id], *line) for player_id, *line in lines), draws)
        for draws, lines in results
    )
    rows: list[dict[str, Any]] = msgspec.to_builtins(
        rank((name for _, name, plays in members if plays), played)
    )
    return rows


def table_is_stale(league: League) -> bool:
    return Rerank.objects.filter(scope=league.scope_id).exists()


def tables_rerank() -> int:
    """Store each stale table that is not resting or in another worker's hands. Returns how many."""
    awake = Q(rests_until=None) | Q(rests_until__lte=timezone.now())
    due = Table.objects.filter(awake, league__scope__in=Rerank.objects.values("scope"))
    stored = 0
    for table_id in list(due.values_list("id", flat=True)):
        try:
            stored += _rerank(table_id)
        except (OperationalError, InterfaceError):
            raise
        except Exception:
            logger.exception("Table %s could not be ranked, and stays stale", table_id)
            Table.objects.filter(pk=table_id).update(rests_until=timezone.now() + REST_AFTER_FAILURE)
    return stored


def seconds_until_rerank() -> float | None:
    """How long until the first stale table has rested, if any is resting."""
    resting = Table.objects.filter(
        rests_until__isnull=False, league__scope__in=Rerank.objects.values("scope")
    )
    until = resting.order_by("rests_until").values_list("rests_until", flat=True).first()
    return None if until is None else max((until - timezone.now()).total_seconds(), SLOW_SECONDS)


@transaction.atomic
def _rerank(table_id: int) -> bool:
    free = Table.objects.select_for_update(skip_locked=True, no_key=True, of=["self"])
    table = free.select_related("league").defer("rows").filter(pk=table_id).first()
    if table is None:
        return False
    started = perf_counter()
    # Cleared before the results are read, so that one which settles meanwhile leaves its own row.
    Rerank.objects.filter(scope=table.league.scope_id).delete()
    table.rows = standings_compute(table.league)
    table.version += 1
    seconds = perf_counter() - started
    slow = seconds > SLOW_SECONDS
    table.rests_until = timezone.now() + timedelta(seconds=REST_FACTOR * seconds) if slow else None
    table.save(update_fields=["rows", "version", "rests_until"])
    return True
