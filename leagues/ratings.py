"""A league's ratings. A rating period is an event, or else a week."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date, datetime, timedelta
from typing import NamedTuple

import msgspec

from engine.tournament.ratings import Rating, rate_periods
from engine.tournament.results import Played
from leagues.events.progress import Progress
from leagues.models import Event, League
from matches.selectors import Scored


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


class Period(NamedTuple):
    begins: datetime
    event_id: int
    name: str


def period_of_event(event: Event, league: League) -> Period:
    return Period(event.starts_at.astimezone(league.zone), event.pk, event.name)


def period_of_week(at: datetime, league: League) -> Period:
    day = at.astimezone(league.zone).date()
    monday = day - timedelta(days=day.weekday())
    return Period(datetime.combine(monday, datetime.min.time(), league.zone), 0, f"Week of {monday}")


def ratings_compute(
    league: League, results: Mapping[int, Scored], events: Sequence[Progress], names: Mapping[int, str]
) -> list[RatingRow]:
    """The highest first. Byes and forfeits have no match, and so no part in it."""
    periods = defaultdict[Period, list[Played]](list)
    event_of = {match_id: progress.event for progress in events for match_id in progress.statuses}
    for match_id, result in results.items():
        event = event_of.get(match_id)
        period = period_of_event(event, league) if event else period_of_week(result.at, league)
        periods[period].append(result.played(names))
    order, history = sorted(periods), defaultdict(list)
    latest: dict[str, Rating] = {}
    for period, (latest, matches) in zip(order, rate_periods(periods[each] for each in order), strict=True):
        for player, count in matches.items():
            rating, deviation, _ = latest[player]
            point = RatingPoint(period.name, period.begins.date(), round(rating, 2), round(deviation, 2), count)
            history[player].append(point)
    rows = [
        RatingRow(player, round(rating, 2), round(deviation, 2), round(volatility, 6), history[player])
        for player, (rating, deviation, volatility) in latest.items()
    ]
    return sorted(rows, key=lambda row: (-row.rating, row.player))
