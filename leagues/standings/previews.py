"""Seeing what a change would do to a league's tables, ratings and pairings."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from django.db import transaction

from common.db.rehearsal import rehearsal
from engine.tournament.standings import Row
from leagues.lifecycle import league_lock
from leagues.models import League
from leagues.standings.compute import Facts, Standings, facts_of, standings_from

T = TypeVar("T")


class RowChange(NamedTuple):
    table: str
    player: str
    before: Row | None
    after: Row | None


class RatingChange(NamedTuple):
    player: str
    before: float | None
    after: float | None


class TableChange(NamedTuple):
    event: str
    round: int
    table: int | None
    before: list[str]
    after: list[str]
    dated: bool


class Consequences(NamedTuple):
    rows: list[RowChange]
    ratings: list[RatingChange]
    tables: list[TableChange]
    cautions: list[str]


def rehearse(league: League | None, change: Callable[[], T]) -> tuple[T, Consequences]:
    """Really make a change, take it back, and only then rank the league as it was and as it would be."""
    with rehearsal():
        if league is None:
            return change(), Consequences([], [], [], [])
        league_lock(league)
        # The change comes first, so that one which is refused has cost no reading.
        with transaction.atomic():
            outcome, would_be = change(), _facts(league)
            transaction.set_rollback(True)
        was = _facts(league)
    before, after = standings_from(was), standings_from(would_be)
    return outcome, Consequences(
        list(_rows(league, before, after)),
        list(_ratings(before, after)),
        list(_tables(before, after)),
        sorted(_cautions(after) - _cautions(before)),
    )


def _facts(league: League) -> Facts:
    """With a league of their own, since the change can alter the one that it was given."""
    return facts_of(League.objects.get(pk=league.pk))


def _rows(league: League, before: Standings, after: Standings) -> Iterator[RowChange]:
    def differing(title: str, old: Sequence[Row], new: Sequence[Row]) -> Iterator[RowChange]:
        was, now = ({row.player: row for row in rows} for rows in (old, new))
        for player in now | was:
            rows = was.get(player), now.get(player)
            if len({row and (row.rank, row.points) for row in rows}) > 1:
                yield RowChange(title, player, *rows)

    for event_id, name in {each.event.pk: each.event.name for each in (*before.progress, *after.progress)}.items():
        yield from differing(name, before.events.get(event_id, []), after.events.get(event_id, []))
    if not league.standalone:
        yield from differing(league.name, before.rows, after.rows)


def _ratings(before: Standings, after: Standings) -> Iterator[RatingChange]:
    if before.ratings_failed or after.ratings_failed:
        return
    was, now = ({row.player: row.rating for row in each.ratings} for each in (before, after))
    for player in now | was:
        if round(was.get(player, 0)) != round(now.get(player, 0)):
            yield RatingChange(player, was.get(player), now.get(player))


def _tables(before: Standings, after: Standings) -> Iterator[TableChange]:
    now = {pairing.pk: (progress, pairing) for progress in after.progress for _, pairing in progress.published()}
    for progress in before.progress:
        for round_, pairing in progress.published():
            later, same = now.get(pairing.pk, (progress, None))
            if same is None or set(same.entries) != set(pairing.entries):
                players = list(later.table(same).players) if same else []
                yield TableChange(
                    progress.event.name,
                    round_.number,
                    pairing.table,
                    list(progress.table(pairing).players),
                    players,
                    round_.due_at is not None,
                )


def _cautions(standings: Standings) -> set[str]:
    return {text for each in standings.progress for text in each.event.format.cautions(each.view())}
