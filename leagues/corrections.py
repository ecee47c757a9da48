"""Changing a league's results, and seeing first what that would do."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from django.db import transaction

from engine.tournament.standings import Row
from leagues.events.brackets import Ruling, bracket_mend
from leagues.events.lifecycle import event_lock, event_numbered
from leagues.events.progress import progress_of
from leagues.lifecycle import league_lock
from leagues.models import League, Pairing
from leagues.standings import Standings, standings_compute
from matches.cases import Actor, Case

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


class Consequences(NamedTuple):
    rows: list[RowChange]
    ratings: list[RatingChange]
    tables: list[TableChange]
    cautions: list[str]


@transaction.atomic
def result_change(
    change: Callable[[], Case], *, actor: Actor, match_id: int, ruling: Ruling | None = None, reason: str = ""
) -> Case:
    """Make a change to a match, and bring its bracket, if it is in one, into step in the same transaction."""
    bracket_tables = Pairing.objects.filter(match=match_id).exclude(slot="")
    event_id = bracket_tables.values_list("round__event", flat=True).first()
    if event_id is None:
        return change()
    event = event_numbered(event_id)
    if event.league.scope_id not in actor.organises:
        return change()  # Players cannot rule on a bracket. The drain mends what needs no ruling.
    event_lock(event)
    moved_on = bracket_tables.exclude(advanced=None).exists()
    case = change()
    if moved_on:
        bracket_mend(progress_of(event), actor=actor, ruling=ruling, reason=reason)
    return case


@transaction.atomic
def rehearse(league: League | None, change: Callable[[], T]) -> tuple[T, Consequences]:
    """Really make a change, see what it does to the league, and take it back."""
    if league is None:
        outcome, consequences = change(), Consequences([], [], [], [])
    else:
        league_lock(league)
        before, outcome, after = standings_compute(league), change(), standings_compute(league)
        consequences = Consequences(
            list(_rows(league, before, after)),
            list(_ratings(before, after)),
            list(_tables(before, after)),
            sorted(_cautions(after) - _cautions(before)),
        )
    transaction.set_rollback(True)
    return outcome, consequences


def _rows(league: League, before: Standings, after: Standings) -> Iterator[RowChange]:
    def differing(title: str, old: Sequence[Row], new: Sequence[Row]) -> Iterator[RowChange]:
        was, now = ({row.player: row for row in rows} for rows in (old, new))
        for player in now | was:
            rows = was.get(player), now.get(player)
            if len({row and (row.rank, row.points) for row in rows}) > 1:
                yield RowChange(title, player, *rows)

    for progress in after.progress:
        event = progress.event
        yield from differing(event.name, before.events.get(event.pk, []), after.events[event.pk])
    if not league.standalone:
        yield from differing(league.name, before.rows, after.rows)


def _ratings(before: Standings, after: Standings) -> Iterator[RatingChange]:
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
                )


def _cautions(standings: Standings) -> set[str]:
    return {text for each in standings.progress for text in each.event.format.cautions(each.view())}
