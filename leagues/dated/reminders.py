"""Which reminders a match needs, and when. They follow from how it stands now, so none is ever sent stale."""

from collections.abc import Collection, Iterator
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from leagues.dated.fixtures import Held
from leagues.models import Entry
from matches.models import Match

BEFORE_MEETING = timedelta(hours=1)
BEFORE_DEADLINE = timedelta(days=1)
BEFORE_CONFIRMING = timedelta(hours=12)

_OF_THE_DEADLINE = ("due", "unarranged")


class Reminder(NamedTuple):
    name: str
    about: datetime
    """It is sent once for each such time, and never after it."""
    at: datetime

    @property
    def mark(self) -> str:
        return self.about.astimezone(UTC).isoformat()


def reminder_send(held: Held, now: datetime) -> None:
    """The most pressing of those whose time has come. It says enough for the others too."""
    ripe = [each for each in _owed(held, now) if each.at <= now]
    held.fixture.reminded |= {each.name: each.mark for each in ripe}
    if not ripe:
        return
    fixture, case, name = held.fixture, held.case, ripe[0].name
    if name == "confirm":
        unheard = set(case.accounts) - {report.sender_id for report in case.valid_reports}
        held.record("reminder.confirm", told=unheard, confirm_by=case.match.confirm_by)
    elif name == "starting":
        held.record("reminder.starting", meets_at=fixture.meets_at, place=fixture.place)
    else:
        held.record("reminder.due" if name == "due" else "reminder.unarranged")


def leaving_tell(held: Held, entries: Collection[Entry]) -> None:
    """Once for each who leaves while the match stays open, so that nobody waits for their answer, or travels."""
    gone = {entry.player_id for entry in entries if not entry.is_in}
    known = held.fixture.reminded.pop("left", [])
    if gone:
        held.fixture.reminded["left"] = sorted(gone)
    if left := [seat.name for seat in held.case.seats if seat.player_id in gone.difference(known)]:
        held.record("opponent.left", told=set(held.case.accounts) - gone, left=left)


def reminders_waive(held: Held, now: datetime) -> None:
    """Its players have just been told a new deadline, and need no reminder of it in the same breath."""
    ripe = (each for each in _owed(held, now) if each.at <= now and each.name in _OF_THE_DEADLINE)
    held.fixture.reminded |= {each.name: each.mark for each in ripe}


def next_reminder_at(held: Held, now: datetime) -> datetime | None:
    return min((each.at for each in _owed(held, now) if each.at > now), default=None)


def _owed(held: Held, now: datetime) -> list[Reminder]:
    return [each for each in _true(held) if now < each.about and held.fixture.reminded.get(each.name) != each.mark]


def _true(held: Held) -> Iterator[Reminder]:
    """The most pressing first."""
    fixture, match = held.fixture, held.case.match
    if match.status == Match.Status.REPORTED and match.confirm_by and not match.settling_failed:
        half = timedelta(hours=match.confirm_hours or 0) / 2
        yield Reminder("confirm", match.confirm_by, match.confirm_by - min(BEFORE_CONFIRMING, half))
    if not (held.unplayed and match.accepted):
        return
    if fixture.meets_at:
        yield Reminder("starting", fixture.meets_at, fixture.meets_at - BEFORE_MEETING)
    halfway = held.opened_at + (fixture.due_at - held.opened_at) / 2
    last_call = max(halfway, fixture.due_at - BEFORE_DEADLINE)
    yield Reminder("due", fixture.due_at, last_call)
    if not fixture.meets_at:
        yield Reminder("unarranged", fixture.due_at, halfway)
