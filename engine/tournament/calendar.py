"""When rounds that last days open and fall due. They keep their local times across a change of the clocks."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from itertools import count
from typing import NamedTuple


class Window(NamedTuple):
    """In UTC, so that times in the hour that a clock repeats compare truly."""

    opens_at: datetime
    due_at: datetime

    @property
    def halfway(self) -> datetime:
        return self.opens_at + (self.due_at - self.opens_at) / 2


@dataclass(frozen=True)
class Calendar:
    starts_at: datetime
    zone: tzinfo
    days: int
    due_time: time | None = None
    """Unless given, a round is due at the time of day at which it opened."""
    skipped: Collection[date] = ()
    """The round that holds one of these is left out whole, so that later rounds keep their weekdays."""

    def windows(self, *, after: datetime | None, now: datetime) -> Iterator[Window]:
        """Those for the rounds that follow the one that opened `after`. None is more than half gone."""
        start = self.starts_at.astimezone(self.zone)
        due_time = self.due_time or start.time()
        gone = max(0, (max(now, after or now) - start).days // self.days - 1)
        for index in count(gone):
            first_day = start.date() + timedelta(days=index * self.days)
            if any(0 <= (day - first_day).days < self.days for day in self.skipped):
                continue
            last_day = first_day + timedelta(days=self.days - (due_time > start.time()))
            window = Window(self._at(first_day, start.time()), self._at(last_day, due_time))
            if (after is None or window.opens_at > after) and now <= window.halfway:
                yield window

    def next_window(self, *, after: datetime | None, now: datetime) -> Window:
        return next(self.windows(after=after, now=now))

    def _at(self, day: date, local: time) -> datetime:
        """A time that the clocks skip comes an hour later, and one that they repeat is the first."""
        return datetime.combine(day, local.replace(fold=0), self.zone).astimezone(UTC)
