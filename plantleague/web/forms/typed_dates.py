"""Dates and spans of dates as people type them: "2 April", "24-31 Dec", "Dec 24 to Jan 2", "2027-04-02"."""

import re
from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta
from itertools import groupby
from typing import NamedTuple

from dateutil import parser
from django.forms import ValidationError

from engine.wording import quote

MOST_DAYS = 366

_ISO = re.compile(r"\b(\d{4})-(\d\d?)-(\d\d?)\b")
_WEEKDAY = re.compile(r"\b(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\b[,.]?|\b(?:the|from)\b")
_BETWEEN_ITEMS = re.compile(r"[;\n&]|\band\b|,(?!\s*\d{4}\b(?!/))")
_BETWEEN_ENDS = re.compile("[-\N{EN DASH}\N{EM DASH}]+|\\.{2,}|\\b(?:to|until|till|through)\\b")
_DAY_ALONE = re.compile(r"(\d\d?)(?:st|nd|rd|th|\.)?")
_FIGURES = re.compile(r"(\d\d?)[./](\d\d?)(?:[./](\d{4}|\d\d)?)?")
# Leap years and long months, so that any day fits. What differs between the two readings was not typed.
_DEFAULTS = (datetime(2000, 1, 1, tzinfo=UTC), datetime(2004, 3, 2, tzinfo=UTC))


class _Typed(NamedTuple):
    text: str
    day: int
    month: int | None = None
    year: int | None = None


def read_dates(text: str, *, after: date) -> list[date]:
    """Every day that is named, in order. One with no year is the next from `after`."""
    plain = _WEEKDAY.sub(" ", _ISO.sub(r"\1/\2/\3", text.lower()))
    items = [_ends(item.strip()) for item in _BETWEEN_ITEMS.split(plain) if item.strip()]
    days: set[date] = set()
    for index, ends in enumerate(items):
        # "24, 25 and 26 Dec" names its month once, after the days, and "Dec 24, 25" before them.
        before, later = reversed(items[:index]), items[index + 1 :]
        others = (*before, *later) if items[0][0].text[0].isalpha() else (*later, *before)
        neighbours = [end for item in (ends, *others) for end in item]
        first, last = _span(_with_month(ends[0], neighbours), _with_month(ends[-1], neighbours), after)
        if (last - first).days + len(days) >= MOST_DAYS:
            raise ValidationError(f"That is more than {MOST_DAYS} days. Check the order and the years of the dates.")
        days.update(first + timedelta(step) for step in range((last - first).days + 1))
    return sorted(days)


def write_dates(days: Iterable[date]) -> str:
    """As `read_dates` reads them, with days that follow each other as one span."""
    runs = groupby(enumerate(sorted(days)), key=lambda each: each[1].toordinal() - each[0])
    spans = [[day for _, day in run] for _, run in runs]
    return ", ".join(" to ".join(f"{day.day} {day:%b %Y}" for day in sorted({run[0], run[-1]})) for run in spans)


def _ends(item: str) -> list[_Typed]:
    parts = _BETWEEN_ENDS.split(item)
    if len(parts) > 2 or not all(part.strip() for part in parts):
        raise _unreadable(item)
    return [_typed(part.strip()) for part in parts]


def _typed(text: str) -> _Typed:
    if alone := _DAY_ALONE.fullmatch(text):
        return _Typed(text, int(alone[1]))
    if figures := _FIGURES.fullmatch(text):
        month, day = sorted(map(int, figures.group(1, 2)))
        if day <= 12 and day != month:
            raise ValidationError(f"{quote(text)} can be read two ways. Write its month in letters, as in 2 April.")
        return _Typed(text, day, month, int(figures[3][-2:]) + 2000 if figures[3] else None)
    try:
        one, other = (parser.parse(text, default=default, ignoretz=True) for default in _DEFAULTS)
    except (ValueError, ArithmeticError):
        raise _unreadable(text) from None
    if (one.month, one.day) != (other.month, other.day):
        raise _unreadable(text)
    return _Typed(text, one.day, one.month, one.year if one.year == other.year else None)


def _with_month(typed: _Typed, neighbours: list[_Typed]) -> _Typed:
    if typed.month:
        return typed
    if (named := next((each for each in neighbours if each.month), None)) is None:
        raise _unreadable(typed.text)
    return typed._replace(month=named.month, year=named.year)


def _span(first: _Typed, last: _Typed, after: date) -> tuple[date, date]:
    over_new_year = int((last.month or 0) < (first.month or 0))
    if first.year:
        year = first.year
    else:
        has_passed = (last.month or 0, last.day) < (after.month, after.day)
        year = (last.year or after.year + has_passed) - over_new_year
    ends = _date(first, year), _date(last, last.year or year + over_new_year)
    if ends[1] < ends[0]:
        raise ValidationError(f"{quote(f'{first.text} to {last.text}')} ends before it begins.")
    return ends


def _date(typed: _Typed, year: int) -> date:
    try:
        return date(year, typed.month or 0, typed.day)
    except ValueError:
        raise ValidationError(f"There is no such day as {quote(typed.text)} in {year}.") from None


def _unreadable(text: str) -> ValidationError:
    return ValidationError(f"{quote(text)} is not a date. Write them like 2 April, or 24 Dec to 2 Jan.")
