"""A league's tables and ratings, worked out from its results alone."""

import logging
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import msgspec

from engine.tournament import event as engine
from engine.tournament.event_table import event_batches, sat_down
from engine.tournament.seasons import EventTable, season_rank
from engine.tournament.standings import Batch, Row, Totals, rank_batches, totals_of
from leagues.events.progress import Progress
from leagues.models import Event, League
from leagues.models.terms import TableTerms
from leagues.pinning import event_terms, table_terms
from leagues.standings.carrying import ratings_carried
from leagues.standings.ratings import Rated, RatingRow, ratings_compute
from leagues.standings.record import Record, record_of

logger = logging.getLogger(__name__)


class Sums(msgspec.Struct):
    """What some events and weeks add up to: all that a league's table and ratings need of them."""

    totals: Totals | None = None
    finishes: list[EventTable] = []
    """In place of `totals`, where events make the table."""
    rated: Rated | None = msgspec.field(default_factory=Rated)
    """None if the ratings could not be worked out."""


class Standings(NamedTuple):
    """Level players stand by username here. `selectors.rows_as_shown` puts them in the order of the names shown."""

    rows: Sequence[Row]
    events: dict[int, list[Row]]
    winners: dict[int, list[str]]
    ratings: list[RatingRow]
    ratings_failed: bool
    progress: list[Progress]
    sums: Sums


class Facts(NamedTuple):
    """All that a league's tables depend on, so that they can be worked out with no lock and no query."""

    league: League
    terms: TableTerms
    record: Record
    adjustments: list[tuple[int, int | None, int]]
    """Each one's player, event and points."""
    members: list[tuple[int, str, bool]]
    """Each one's player, their username and whether they play."""
    order: list[int]
    """All its events, the earliest first, even where the record has only some."""
    carried: Rated
    """The ratings that it starts from."""


def facts_of(league: League, record: Record | None = None) -> Facts:
    return Facts(
        league,
        table_terms(league),
        record or record_of(league),
        list(league.adjustments.filter(withdrawn=False).values_list("player", "event", "points")),
        list(league.members.values_list("player", "player__username", "plays")),
        list(league.events.order_by("starts_at", "id").values_list("id", flat=True)),
        ratings_carried(league),
    )


def standings_compute(league: League) -> Standings:
    return standings_from(facts_of(league))


def standings_from(facts: Facts, before: Sums | None = None) -> Standings:
    """`before` sums up the rating periods that come before the record's. Only the record's events get tables."""
    league, terms, record, adjusted, members, order, carried = facts
    before, sums = before or Sums(rated=carried), Sums(rated=None)
    names = {player_id: name for player_id, name, _ in members}
    players = [name for _, name, plays in members if plays]
    views = {progress.event: progress.view() for progress in record.events}
    tables = {event.pk: event.format.standings(view) for event, view in views.items()}
    winners = {event.pk: event.format.winners(view, tables[event.pk]) for event, view in views.items()}
    adjustments = Counter[str]()
    for player_id, event_id, points in adjusted:
        # In a season, an event's own adjustments have already had their effect on its table.
        adjustments[names[player_id]] += 0 if terms.season and event_id else points
    counting = [(event, view) for event, view in views.items() if not event.is_final]
    rows: Sequence[Row]
    if terms.season:
        finishes = before.finishes + [
            EventTable(event.pk, _earning(view, tables[event.pk]), event_terms(event).season or terms.season)
            for event, view in counting
            if view.finished
        ]
        place = {event_id: index for index, event_id in enumerate(order)}
        sums.finishes = sorted(finishes, key=lambda finish: place[finish.event])
        rows = season_rank(players, sums.finishes, terms.season.best, adjustments)
    else:
        batches = [Batch(then.scoring, [each.played(names)]) for each, then in record.outside_events_with_terms()]
        batches += [batch for event, view in counting for batch in league_batches(event, view)]
        sums.totals = totals_of((), batches, before.totals)
        rows = rank_batches(players, (), terms.scoring, adjustments=adjustments, before=sums.totals)
    try:
        sums.rated = ratings_compute(record, names, before.rated) if before.rated else None
    except Exception:
        logger.exception("The ratings of league %s could not be worked out", league.pk)
    ratings = sums.rated.rows(set(players)) if sums.rated else []
    return Standings(rows, tables, winners, ratings, sums.rated is None, record.events, sums)


def league_batches(event: Event, view: engine.Event) -> Iterator[Batch]:
    """What counts in an event's own table counts in a league's table of matches: byes do, and a top cut does not."""
    scoring = event_terms(event).scoring
    absentees = frozenset({each.name for each in view.entrants} - sat_down(view) if view.finished else ())
    return (Batch(scoring, batch.results, absentees) for batch in event_batches(view))


def _earning(view: engine.Event, rows: Sequence[Row]) -> list[Row]:
    """Without their tie-breaks, which a season does not look at."""
    able = sat_down(view).difference(view.disqualified)
    return [msgspec.structs.replace(row, tiebreaks={}) for row in rows if row.player in able]
