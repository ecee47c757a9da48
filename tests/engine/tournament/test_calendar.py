import random
from datetime import UTC, date, datetime, time, timedelta
from itertools import islice, pairwise
from zoneinfo import ZoneInfo

import pytest

from engine.tournament.calendar import Calendar

LONDON = ZoneInfo("Europe/London")
LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)


def local(calendar, count):
    windows = islice(calendar.windows(after=None, now=LONG_AGO), count)
    return [tuple(f"{each.astimezone(calendar.zone):%a %d %H:%M %Z}" for each in window) for window in windows]


def test_rounds_keep_their_local_times_when_the_clocks_go_back():
    calendar = Calendar(datetime(2027, 10, 25, 9, tzinfo=LONDON), LONDON, 7, time(20))

    assert local(calendar, 2) == [("Mon 25 09:00 BST", "Sun 31 20:00 GMT"), ("Mon 01 09:00 GMT", "Sun 07 20:00 GMT")]


def test_a_time_that_the_clocks_skip_comes_an_hour_later_for_that_round_alone():
    calendar = Calendar(datetime(2027, 3, 21, 1, 30, tzinfo=LONDON), LONDON, 7)

    assert local(calendar, 2) == [("Sun 21 01:30 GMT", "Sun 28 02:30 BST"), ("Sun 28 02:30 BST", "Sun 04 01:30 BST")]


@pytest.mark.parametrize(("due_time", "due"), [(time(8), "Mon 08 08:00 GMT"), (time(9, 1), "Sun 07 09:01 GMT")])
def test_a_round_is_due_at_the_last_such_time_before_the_next_opens(due_time, due):
    assert local(Calendar(datetime(2027, 3, 1, 9, tzinfo=LONDON), LONDON, 7, due_time), 1)[0][1] == due


def test_a_holiday_on_the_day_that_one_round_ends_and_another_opens_skips_only_one():
    calendar = Calendar(datetime(2027, 3, 1, 9, tzinfo=LONDON), LONDON, 7, skipped=[date(2027, 3, 8)])

    assert [opens[4:6] for opens, _ in local(calendar, 3)] == ["01", "15", "22"]


def test_starting_late_gives_the_same_windows_as_walking_from_the_first():
    for seed in range(200):
        chance = random.Random(seed)
        zone = ZoneInfo(chance.choice(["Europe/London", "America/Santiago", "Australia/Lord_Howe", "Asia/Kolkata"]))
        start = datetime(2027, chance.randint(1, 12), chance.randint(1, 28), chance.randrange(24), 30, tzinfo=zone)
        skipped = [start.date() + timedelta(days=chance.randrange(100)) for _ in range(3)]
        due_time = chance.choice([None, time(chance.randrange(24))])
        calendar = Calendar(start, zone, chance.randint(2, 14), due_time, skipped)
        windows = list(islice(calendar.windows(after=None, now=LONG_AGO), 120))
        now = start.astimezone(UTC) + timedelta(hours=chance.randrange(24 * 200))

        assert all(one.opens_at < one.due_at <= other.opens_at for one, other in pairwise(windows)), seed
        assert calendar.next_window(after=None, now=now) == next(each for each in windows if each.halfway >= now), seed
        assert calendar.next_window(after=windows[30].opens_at, now=LONG_AGO) == windows[31], seed
