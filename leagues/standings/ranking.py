"""The drain's last job: storing the tables of leagues whose results have changed."""

import logging
from contextlib import nullcontext, suppress
from datetime import timedelta
from time import perf_counter
from typing import NamedTuple

import msgspec
from django.db import connection, transaction
from django.db.models import JSONField, Q, Value
from django.db.models.functions import Cast
from django.utils import timezone

from common.db.locking import Lockable, lock_if_free
from common.db.outages import is_outage
from common.db.snapshots import snapshot
from common.refusals import Conflict, NotFound
from leagues.events.lifecycle import event_lock
from leagues.events.progress import Progress, progress_of
from leagues.events.rounds.brackets import bracket_mend, reversed_tables
from leagues.lifecycle import league_lock, league_record
from leagues.models import EventTable, Table
from leagues.models.event import Checkpoint, RankingFailure
from leagues.selectors import stored_ratings
from leagues.standings.carrying import carrying_scopes
from leagues.standings.checkpoints import standings_advance
from leagues.standings.compute import Standings
from matches.models import Rerank
from matches.queue import reranks_request

logger = logging.getLogger(__name__)

SLOW_SECONDS = 0.05
REST_FACTOR = 5
"""A slow table takes at most a sixth of a worker's time, however fast its results arrive."""
REST_AFTER_FAILURE = timedelta(minutes=1)
REQUESTS_A_STATEMENT = 10_000


class _Ranked(NamedTuple):
    """A league as one snapshot had it, ready to be stored."""

    table: Table
    requests: list[int]
    standings: Standings
    columns: dict[str, Cast]
    events: list[EventTable]
    """Those that differ from what is stored."""
    past: str | None
    """The new checkpoint, if it has moved."""
    seconds: float


def tables_rerank() -> int:
    """Store each stale table that is not resting or in another worker's hands. Returns how many."""
    awake = Q(rests_until=None) | Q(rests_until__lte=timezone.now())
    due = Table.objects.filter(awake, league__scope__in=Rerank.objects.values("scope"))
    stored, outage = 0, None
    for table_id, league_id in list(due.values_list("id", "league")):
        try:
            standings = _rerank(table_id)
            stored += standings is not None
            for progress in standings.progress if standings else ():
                _bracket_follow(progress)
        except Exception as error:
            if is_outage(error):
                outage = error  # It may be only this league's lock, so the others still get their turn.
                continue
            logger.exception("Table %s could not be ranked, and stays stale", table_id)
            if Table.objects.filter(pk=table_id).update(rests_until=timezone.now() + REST_AFTER_FAILURE):
                RankingFailure.objects.update_or_create(league_id=league_id, defaults={"only_ratings": False})
    if outage:
        raise outage
    return stored


def seconds_until_rerank() -> float | None:
    """How long until the first stale table has rested, if any is resting."""
    resting = Table.objects.filter(rests_until__isnull=False, league__scope__in=Rerank.objects.values("scope"))
    until = resting.order_by("rests_until").values_list("rests_until", flat=True).first()
    return None if until is None else max((until - timezone.now()).total_seconds(), SLOW_SECONDS)


def _bracket_follow(progress: Progress) -> None:
    try:
        if reversed_tables(progress):
            # Where a later match has started this is refused, and waits for an organiser's ruling.
            with suppress(Conflict, NotFound), transaction.atomic():
                event_lock(progress.event)
                bracket_mend(progress_of(progress.event), actor=None)
    except Exception as error:
        if is_outage(error):
            raise
        logger.exception("The bracket of event %s could not be mended", progress.event.pk)


def _rerank(table_id: int) -> Standings | None:
    # A caller's own transaction, as the demo has, already sees a league that nobody else is changing.
    with nullcontext() if connection.in_atomic_block else snapshot():
        ranked = _work_out(table_id)
    return ranked.standings if ranked and _store(ranked) else None


def _work_out(table_id: int) -> _Ranked | None:
    """It writes nothing, and holds up nobody."""
    table = Table.objects.select_related("league").defer("rows", "ratings").filter(pk=table_id).first()
    if table is None or not lock_if_free(Lockable.RANKING, table_id):
        return None
    started = perf_counter()
    requests = list(Rerank.objects.filter(scope=table.league.scope_id))
    if not requests:
        return None
    standings, past = standings_advance(table.league, requests)
    columns = {"rows": _as_json(list(standings.rows))}
    if not standings.ratings_failed:
        columns["ratings"] = _as_json(standings.ratings)
    events = _changed_tables(standings)
    return _Ranked(table, [each.pk for each in requests], standings, columns, events, past, perf_counter() - started)


def _as_json(value: object) -> Cast:
    """Encoded here, since Django would do it several times more slowly, and under the lock."""
    return Cast(Value(msgspec.json.encode(value).decode()), JSONField())


def _changed_tables(standings: Standings) -> list[EventTable]:
    tables = EventTable.objects.filter(event__in=standings.events).values_list("event", "rows", "winners")
    stored = {event_id: (rows, winners) for event_id, rows, winners in tables}
    return [
        EventTable(event_id=event_id, rows=rows, winners=standings.winners[event_id])
        for event_id, rows in msgspec.to_builtins(standings.events).items()
        if stored.get(event_id, ([], [])) != (rows, standings.winners[event_id])
    ]


@transaction.atomic
def _store(ranked: _Ranked) -> bool:
    """Unless another worker has stored a table since this one's snapshot, which may be the newer of the two."""
    league = ranked.table.league
    unchanged = Table.objects.filter(pk=ranked.table.pk, version=ranked.table.version)
    if not unchanged.select_for_update(skip_locked=True, no_key=True).values("id"):
        return False
    league_lock(league)
    # Only those that the snapshot saw, and by id: on PostgreSQL a lower id can be committed later.
    for start in range(0, len(ranked.requests), REQUESTS_A_STATEMENT):
        Rerank.objects.filter(pk__in=ranked.requests[start : start + REQUESTS_A_STATEMENT]).delete()
    still_there = set(league.events.values_list("id", flat=True))
    events = [table for table in ranked.events if table.event_id in still_there]
    EventTable.objects.bulk_create(
        events, update_conflicts=True, unique_fields=["event"], update_fields=["rows", "winners"]
    )
    if ranked.past is not None:
        Checkpoint.objects.filter(league=league).delete()
        Checkpoint.objects.create(league=league, past=ranked.past)
    RankingFailure.objects.filter(league=league).delete()
    if ranked.standings.ratings_failed:
        RankingFailure.objects.create(league=league, only_ratings=True)
    rest = timedelta(seconds=REST_FACTOR * ranked.seconds)
    rests_until = timezone.now() + rest if ranked.seconds > SLOW_SECONDS else None
    later = carrying_scopes(league)
    if later and stored_ratings(league) != msgspec.to_builtins(ranked.standings.ratings):
        reranks_request(later)
    unchanged.update(**ranked.columns, version=ranked.table.version + 1, rests_until=rests_until)
    league_record(league, "standings.changed", actor=None, events=sorted(table.event_id for table in events))
    return True
