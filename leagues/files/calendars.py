"""A league's events as an iCalendar feed."""

from collections.abc import Iterator, Mapping
from datetime import datetime, timedelta

import icalendar

from engine.tournament.calendar import Window
from leagues.models import Event, League

_MARGIN = timedelta(days=366)


def league_calendar(league: League, windows: Mapping[int, Mapping[int, Window]]) -> bytes:
    """`windows` has the dates of rounds, by event and number. Such an event is listed round by round."""
    calendar = icalendar.Calendar()
    for name, value in (("prodid", "-//plantleague//EN"), ("version", "2.0"), ("x-wr-calname", league.name)):
        calendar.add(name, value)
    events = league.events.order_by("starts_at", "id")
    entries = [entry for event in events for entry in _entries(event, windows.get(event.pk, {}))]
    for entry in entries:
        calendar.add_component(entry)
    if entries:
        days = [each.decoded("dtstart").date() for each in entries]
        calendar.add_missing_timezones(min(days) - _MARGIN, max(days) + _MARGIN)
    else:
        # RFC 5545 (3.6) wants at least one component, and this one shows nothing in anyone's calendar.
        made = league.created_at.date()
        calendar.add_component(icalendar.Timezone.from_tzinfo(league.zone, None, made - _MARGIN, made + _MARGIN))
    return bytes(calendar.to_ical())


def _entries(event: Event, windows: Mapping[int, Window]) -> Iterator[icalendar.Event]:
    if not windows:
        entry = _entry(event, f"{event.pk}", event.name, event.starts_at)
        entry.add("duration", timedelta(minutes=event.minutes))
        yield entry
    for number, window in windows.items():
        entry = _entry(event, f"{event.pk}r{number}", f"{event.name}, round {number}", window.opens_at)
        entry.add("dtend", window.due_at.astimezone(event.league.zone))
        entry.add("transp", "TRANSPARENT")  # Nobody is busy for the whole of it.
        yield entry


def _entry(event: Event, key: str, name: str, starts_at: datetime) -> icalendar.Event:
    league, entry = event.league, icalendar.Event()
    # The league's creation tells this installation's event 7 from another's, whatever address serves it.
    entry.add("uid", f"{key}-{league.created_at:%Y%m%d%H%M%S%f}@plantleague")
    entry.add("dtstamp", event.changed_at)
    entry.add("dtstart", starts_at.astimezone(league.zone))
    entry.add("summary", name if league.standalone else f"{league.name}: {name}")
    entry.add("description", "\n".join(filter(None, (event.format.title, event.prizes))))
    return entry
