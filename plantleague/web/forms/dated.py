"""The fields of rounds that last days: an event's calendar, and a league's rules for them."""

from datetime import date, datetime, timedelta
from typing import Any

from django import forms
from django.utils import timezone

from leagues.models import Event, League
from plantleague.web.forms.base import Data, Form, choice, number, text, tick
from plantleague.web.forms.typed_dates import read_dates, write_dates

DATED_HEADING = "Rounds that last days"


class CalendarFields(Form):
    """Start it from `calendar_initial`, and send `calendar_chosen` as an event's settings."""

    starts_at = text("First round opens", 40, type="datetime-local")
    round_days = number("Days a round", 1, 90, help_text="7 is a match a week.")
    due_time = forms.TimeField(
        label="Due at",
        required=False,
        widget=forms.TimeInput({"type": "time"}, format="%H:%M"),
        help_text="On a round's last day. Empty is as the next one opens.",
    )
    skip_dates = text(
        "Holidays",
        2000,
        required=False,
        help_text="A round that would hold one is put off. Such as 2 April, 24 Dec to 2 Jan.",
    )
    auto_rounds = tick("Rounds open by themselves", "Each is paired and published on its day.")
    all_open = tick("Open every round at once", "Where fixtures are known. Each round keeps its own deadline.")

    def clean_skip_dates(self) -> list[date]:
        try:
            opening = datetime.fromisoformat(self.cleaned_data.get("starts_at", "")).date()
        except ValueError:
            opening = timezone.localdate()  # The handler refuses that field.
        return read_dates(self.cleaned_data["skip_dates"], after=max(opening, timezone.localdate()))

    def clean(self) -> Data:
        data = self.cleaned_data
        if data.get("round_days", 0) is None and any(map(data.get, CALENDAR_FIELDS)):
            self.add_error("round_days", "Say how many days a round lasts, or clear the settings below.")
        return super().clean() or data

    def calendar_chosen(self) -> Data:
        data = self.cleaned_data
        return {name: data[name] for name in ("starts_at", *CALENDAR_FIELDS)} | {
            "due_time": None if data["due_time"] is None else f"{data['due_time']:%H:%M}",
            "skip_dates": [day.isoformat() for day in data["skip_dates"]],
        }


CALENDAR_FIELDS = ("round_days", "due_time", "skip_dates", "auto_rounds", "all_open")


def calendar_initial(event: Event) -> Data:
    return {name: getattr(event, name) for name in CALENDAR_FIELDS} | {
        "starts_at": f"{event.starts_at.astimezone(event.league.zone):%Y-%m-%dT%H:%M}",
        "skip_dates": write_dates(map(date.fromisoformat, event.skip_dates)),
    }


def weekly_event(league: League, **more: Any) -> Event:
    """Unsaved, for a form to start from: a round each Monday morning from the next, due on Sunday evening."""
    today = timezone.localtime(timezone=league.zone).replace(hour=9, minute=0, second=0, microsecond=0)
    monday = today + timedelta(days=7 - today.weekday())
    due_time = monday.time().replace(hour=20)
    return Event(league=league, starts_at=monday, round_days=7, due_time=due_time, auto_rounds=True, **more)


class DeadlineFields(Form):
    venues = forms.CharField(
        label="Venues",
        max_length=4000,
        required=False,
        widget=forms.Textarea({"rows": 3}),
        help_text="One a line. Players choose one of them, or play online.",
    )
    unplayed = choice(
        "A match that is not played in time",
        {
            League.Unplayed.STAFF.value: "Waits for staff",
            League.Unplayed.BOTH_LOSE.value: "Is a loss for both",
            League.Unplayed.DRAW.value: "Is a draw",
            League.Unplayed.SILENT_LOSES.value: "Is a loss for whoever never answered",
        },
    )
    grace_hours = number("Hours to report in, after a deadline", 0, 24 * 7)
    away_rounds = number("Rounds that a player may be away for", 0, 100, help_text="In each event or division.")
    drop_after = number("No-shows that drop a player", 1, 100, help_text="Empty is never.")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["unplayed"].required = False

    def clean_venues(self) -> list[str]:
        return list(dict.fromkeys(filter(None, map(str.strip, self.cleaned_data["venues"].splitlines()))))

    def deadlines_chosen(self) -> Data:
        """Nothing from a page that was drawn before it had these fields. An empty number stays as it is."""
        data = self.cleaned_data
        if not data["unplayed"]:
            return {}
        return {name: data[name] for name in DEADLINE_FIELDS if data[name] is not None or name == "drop_after"}


DEADLINE_FIELDS = tuple(DeadlineFields.base_fields)


def deadlines_initial(league: League) -> Data:
    return {name: getattr(league, name) for name in DEADLINE_FIELDS} | {"venues": "\n".join(league.venues)}
