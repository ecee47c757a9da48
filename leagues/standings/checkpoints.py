"""Ranking a league without reading its whole history again.

Its older rating periods are kept summed up. A change that reaches into them, or does not say how far it reaches,
has them read and summed up afresh.
"""

from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

import msgspec

from leagues.models import Event, League, Pairing
from leagues.models.event import Checkpoint
from leagues.standings.compute import Facts, Standings, Sums, facts_of, standings_from
from leagues.standings.ratings import Period, by_week, period_of_event
from leagues.standings.record import record_without
from matches.models import Rerank

STILL_IN_PLAY = timedelta(days=7)
"""A week or an unclosed event that began less than this before the newest period is likely to get more results."""
MOST_MATCHES_TRACED = 5000


class Past(msgspec.Struct):
    events: frozenset[int] = frozenset()
    matches: frozenset[int] = frozenset()
    """Those outside events."""
    weeks: frozenset[str] = frozenset()
    last: Period | None = None
    sums: Sums = msgspec.field(default_factory=Sums)


class _Changed(NamedTuple):
    events: set[int]
    matches: set[int]


class _Periods(NamedTuple):
    """Where each part of a record falls."""

    of_events: dict[int, Period]
    """Those that have started."""
    of_matches: dict[int, Period]

    def all(self) -> set[Period]:
        return {*self.of_events.values(), *self.of_matches.values()}


def standings_advance(league: League, requests: Sequence[Rerank]) -> tuple[Standings, str | None]:
    """The standings after these requests, with the tables of the events that were read, and any new checkpoint."""
    changed = _changed(requests)
    kept = _stored_past(league, changed) if changed else None
    facts = _facts_after(league, kept) if kept else None
    past = kept if kept and facts else Past()
    facts = facts or facts_of(league)
    periods = _periods(facts)
    older = _at_rest(facts, periods, changed)
    before = past.sums if past.last else None
    if not older:
        return standings_from(facts, before), None if past is kept else _encoded(past)

    events = {event_id for event_id, period in periods.of_events.items() if period in older}
    matches = {match_id for match_id, period in periods.of_matches.items() if period in older}
    rest = facts.record.only(set(facts.order) - events, periods.of_matches.keys() - matches)
    first = standings_from(facts._replace(record=facts.record.only(events, matches)), before)
    then = standings_from(facts._replace(record=rest), first.sums)
    weeks = {period.name for period in older if not period.event_id}
    moved = Past(past.events | events, past.matches | matches, past.weeks | weeks, max(older), first.sums)
    standings = then._replace(
        events=first.events | then.events, winners=first.winners | then.winners, progress=facts.record.events
    )
    # Ratings that failed are tried again from the start.
    return standings, _encoded(Past() if first.ratings_failed else moved)


def _changed(requests: Sequence[Rerank]) -> _Changed | None:
    """None if anything may have."""
    matches = {match_id for each in requests for match_id in each.matches or ()}
    if len(matches) > MOST_MATCHES_TRACED or not all(each.matches or each.event for each in requests):
        return None
    events = set(Pairing.objects.filter(match__in=matches).values_list("round__event", flat=True))
    return _Changed(events | {each.event for each in requests if each.event}, matches)


def _stored_past(league: League, changed: _Changed) -> Past | None:
    """If the changes have left it true."""
    text = Checkpoint.objects.filter(league=league).values_list("past", flat=True).first()
    try:
        past = msgspec.json.decode(text or "", type=Past)
    except msgspec.DecodeError:  # There is none yet, or it has another release's shape.
        return None
    return None if past.events & changed.events or past.matches & changed.matches else past


def _facts_after(league: League, past: Past) -> Facts | None:
    """None if something has been played in or before that past, since ratings depend on the order."""
    facts = facts_of(league, record_without(league, past.events, past.matches))
    periods = _periods(facts)
    too_early = past.last and any(period < past.last for period in periods.all())
    return None if too_early or any(week.name in past.weeks for week in periods.of_matches.values()) else facts


def _periods(facts: Facts) -> _Periods:
    record, names = facts.record, {player_id: name for player_id, name, _ in facts.members}
    started = (each.event for each in record.events if each.rounds or each.event.status != Event.Status.PLANNED)
    weeks = (week for week, _, _ in by_week(record, names))
    return _Periods(
        {event.pk: period_of_event(event) for event in started},
        dict(zip(record.matches_outside_events(), weeks, strict=True)),
    )


def _at_rest(facts: Facts, periods: _Periods, changed: _Changed | None) -> set[Period]:
    """Those before the first that is likely to change again. It is only a guess, and a wrong one costs only time."""
    if not (every := periods.all()):
        return set()
    newest = max(every)
    closed = {each.event.pk for each in facts.record.events if each.event.status == Event.Status.CLOSED}
    lively = [each for each in every if each.event_id not in closed and newest.begins - each.begins < STILL_IN_PLAY]
    if changed:
        lively += [each for each in every if each.event_id in changed.events - closed]
    first = min([newest, *lively])
    return {period for period in every if period < first}


def _encoded(past: Past) -> str:
    return msgspec.json.encode(past).decode()
