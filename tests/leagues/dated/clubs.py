"""A dated event on a clock that the test moves."""

from contextlib import contextmanager
from datetime import datetime
from zoneinfo import ZoneInfo

import time_machine

from tests.support.events import Night

LONDON = ZoneInfo("Europe/London")
FIRST_MONDAY = "2027-03-01T09:00"
"""The clocks go forward on the fourth Sunday after it, the 28th."""


def london(text):
    return datetime.fromisoformat(text).replace(tzinfo=LONDON)


@contextmanager
def clock_at(text=FIRST_MONDAY):
    """Gives a function that moves it to another time in London."""
    with time_machine.travel(london(text).timestamp()) as clock:
        yield lambda later: clock.move_to(london(later).timestamp())


def weekly(shop, staff, players, *, league="spring", **settings):
    """A round robin whose rounds open on Mondays at 09:00 and are due on Sundays at 20:00, in London."""
    staff.patch(f"leagues/{league}/", {"time_zone": "Europe/London"})
    usual = {"format": "round_robin", "starts_at": FIRST_MONDAY, "round_days": 7, "due_time": "20:00"}
    return Night(shop, staff, players, league=league, **usual | settings)
