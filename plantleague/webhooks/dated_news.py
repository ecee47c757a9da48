"""Reminders and deadlines, for a channel. Those that come together share a message, and no place or note is in it."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime

from django.utils import timezone

from changes.models import FeedEntry
from engine.wording import listed
from leagues.models import Event, Fixture, League
from matches.models import Match
from plantleague.webhooks.markdown import heading, plain

_TITLES = {
    "reminder.unarranged": "Not arranged yet",
    "reminder.starting": "Starting soon",
    "reminder.due": "Due soon",
    "reminder.confirm": "To be confirmed",
    "deadline.moved": "New deadlines",
    "deadline.missed": "Not played",
}
REMINDERS = tuple(kind for kind in _TITLES if kind.startswith("reminder."))
DEADLINES = tuple(kind for kind in _TITLES if kind.startswith("deadline."))


def local_time(moment: datetime) -> str:
    """Discord shows it on each reader's own clock."""
    return f"<t:{int(moment.timestamp())}:f>"


def dated_news(league: League, entries: Sequence[FeedEntry], names: Mapping[str, str]) -> Iterator[str]:
    """Under a heading for each kind and event. A webhook can be days behind, so stale reminders are left out."""
    events = dict(Event.objects.filter(league=league).values_list("id", "name"))
    fixtures = Fixture.objects.select_related("match").in_bulk([each.data["match"] for each in entries])
    title = None
    for entry in sorted(entries, key=lambda each: (each.kind, each.data["event"])):
        fixture = fixtures.get(entry.data["match"])
        if fixture is None or (entry.kind in REMINDERS and not _still_useful(entry, fixture)):
            continue
        if title != (title := f"{_TITLES[entry.kind]}: {events[entry.data['event']]}"):
            yield heading(title)
        players = " v ".join(plain(names.get(each, each)) for each in entry.data["players"])
        yield f"Round {entry.data['round']}, {players}: {_news(entry, names)}"


def _time_of(entry: FeedEntry) -> datetime:
    return datetime.fromisoformat(entry.data.get("meets_at") or entry.data.get("confirm_by") or entry.data["due_at"])


def _still_useful(entry: FeedEntry, fixture: Fixture) -> bool:
    wanted = Match.Status.REPORTED if entry.kind == "reminder.confirm" else Match.Status.OPEN
    return fixture.match.status == wanted and _time_of(entry) > timezone.now()


def _news(entry: FeedEntry, names: Mapping[str, str]) -> str:
    if entry.kind != "deadline.missed":
        lead = {"reminder.starting": "at", "reminder.confirm": "confirm by"}.get(entry.kind, "play by")
        return f"{lead} {local_time(_time_of(entry))}"
    if losers := [plain(names.get(each, each)) for each in entry.data["losers"]]:
        return f"{listed(losers)} {'forfeits' if len(losers) == 1 else 'forfeit'}"
    return {"draw": "a draw", "lapsed": "void"}.get(entry.data["rule"], "staff will decide")
