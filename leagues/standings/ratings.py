"""A league's ratings. A rating period is an event, or else a week."""

from collections import defaultdict
from collections.abc import Container, Iterator, Mapping
from datetime import date, datetime, timedelta
from typing import NamedTuple

import msgspec

from engine.tournament.ratings import Rating, rate_periods
from engine.tournament.results import Played
from leagues.models import Event
from leagues.models.terms import TableTerms
from leagues.pinning import event_terms
from leagues.standings.record import Record


class RatingPoint(msgspec.Struct):
    period: str
    on: date
    rating: float
    deviation: float
    matches: int


class RatingRow(msgspec.Struct):
    player: str
    rating: float
    deviation: float
    volatility: float
    history: list[RatingPoint]


class Rated(msgspec.Struct):
    """Where some periods have left everyone, unrounded, so that later ones can go on from it."""

    latest: dict[str, Rating] = {}
    history: dict[str, list[RatingPoint]] = {}

    def rows(self, players: Container[str]) -> list[RatingRow]:
        """The highest first. A rating that was only carried over is shown if its player is one of these."""
        rows = [
            RatingRow(player, round(rating, 2), round(deviation, 2), round(volatility, 6), self.history.get(player, []))
            for player, (rating, deviation, volatility) in self.latest.items()
            if player in self.history or player in players
        ]
        return sorted(rows, key=lambda row: (-row.rating, row.player))


class Period(NamedTuple):
    begins: datetime
    event_id: int
    name: str


def period_of_event(event: Event) -> Period:
    terms = event_terms(event)
    return Period(terms.starts_at.astimezone(terms.zone), event.pk, event.name)


def by_week(record: Record, names: Mapping[int, str]) -> Iterator[tuple[Period, Played, TableTerms]]:
    """The results outside events. A week in which the league's clock changed is still one period."""
    weeks: dict[date, Period] = {}
    for result, terms in record.outside_events_with_terms():
        day = result.at.astimezone(terms.zone).date()
        monday = day - timedelta(days=day.weekday())
        if monday not in weeks:
            weeks[monday] = Period(datetime.combine(monday, datetime.min.time(), terms.zone), 0, f"Week of {monday}")
        yield weeks[monday], result.played(names), terms


def ratings_compute(record: Record, names: Mapping[int, str], before: Rated) -> Rated:
    """Byes and forfeits have no match, and so no part in it."""
    periods = defaultdict[Period, list[Played]](list)
    for progress in record.events:
        if played := [record.results[each].played(names) for each in progress.statuses if each in record.results]:
            periods[period_of_event(progress.event)] = played
    for week, result, _ in by_week(record, names):
        periods[week].append(result)
    order, latest = sorted(periods), before.latest
    history = defaultdict(list, {player: list(points) for player, points in before.history.items()})
    rated = rate_periods((periods[each] for each in order), before=latest)
    for period, (latest, matches) in zip(order, rated, strict=True):
        for player, count in matches.items():
            rating, deviation, _ = latest[player]
            point = RatingPoint(period.name, period.begins.date(), round(rating, 2), round(deviation, 2), count)
            history[player].append(point)
    return Rated(latest, history)
