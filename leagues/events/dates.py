"""An event's place in its calendar: which window its next round takes, and when the sweep should look."""

from datetime import datetime, timedelta

from django.db.models import Max
from django.utils import timezone

from accounts.models import Player
from changes.recording import Change, changes_save
from engine.tournament.calendar import Window
from leagues.models import Event, Fixture, Round
from matches.cases import cases_lock
from matches.models import Match


def last_dated_round(event: Event) -> Round | None:
    return event.rounds.exclude(opens_at=None).order_by("-number").first()


def next_window(event: Event, last: Round | None) -> Window:
    """Of a dated event, whose latest dated round is `last`."""
    return event.calendar.next_window(after=last.opens_at if last else None, now=timezone.now())


def round_date(round_: Round) -> None:
    """As it is published. The caller saves `opens_at` and `due_at`."""
    event = round_.event
    if event.round_days:
        round_.opens_at, round_.due_at = next_window(event, last_dated_round(event))


def a_round_later(event: Event, due_at: datetime) -> datetime:
    """The first deadline of the calendar that comes after this one."""
    if not event.round_days:
        return due_at + timedelta(weeks=1)
    windows = event.calendar.windows(after=None, now=due_at - timedelta(days=event.round_days))
    return next(window.due_at for window in windows if window.due_at > due_at)


def event_wake_set(event: Event) -> None:
    """Have the sweep look when its next round opens, or before that when its last one might end it."""
    event.next_at, event.held_up = None, ""
    if event.round_days and event.auto_rounds and event.status != Event.Status.CLOSED:
        last = last_dated_round(event)
        event.next_at = next_window(event, last).opens_at
        if last and last.due_at and (ends_at := last.due_at + event.league.grace) > timezone.now():
            event.next_at = min(event.next_at, ends_at)
    event.save(update_fields=["next_at", "held_up"])


def rounds_redate(event: Event, *, actor: Player) -> None:
    """Rounds that were published ahead of their dates follow a change of the calendar, such as a new holiday."""
    now = timezone.now()
    ahead = list(event.rounds.filter(opens_at__gt=now).order_by("number"))
    if not (ahead and event.round_days):
        return
    begun = event.rounds.filter(opens_at__lte=now).aggregate(at=Max("opens_at"))["at"]
    moved: dict[int, tuple[Round, timedelta]] = {}
    for round_, window in zip(ahead, event.calendar.windows(after=begun, now=now), strict=False):
        assert round_.due_at is not None
        if window.due_at != round_.due_at:
            moved[round_.pk] = round_, window.due_at - round_.due_at
        round_.opens_at, round_.due_at = window
    Round.objects.bulk_update(ahead, ["opens_at", "due_at"])
    _fixtures_follow(event, moved, actor)


def _fixtures_follow(event: Event, moved: dict[int, tuple[Round, timedelta]], actor: Player) -> None:
    """Each player hears of the first of their matches that moves, and not of a whole season's."""
    waiting = Fixture.objects.filter(round__in=moved, match__status__in=Match.UNSETTLED)
    cases = cases_lock(list(waiting.values_list("match", flat=True)))
    fixtures, told, changes = list(waiting.order_by("round__number")), set[int](), list[Change]()
    for fixture in fixtures:
        (round_, shift), case = moved[fixture.round_id], cases[fixture.match_id]
        fixture.due_at, fixture.next_at = fixture.due_at + shift, timezone.now()
        if case.match.status != Match.Status.OPEN:
            continue  # Its players have nothing to hear, unless its report is taken back.
        case.record(
            "deadline.moved",
            actor=actor,
            told=set(case.accounts) - told,
            event=event.pk,
            round=round_.number,
            players=[seat.name for seat in case.seats],
            due_at=fixture.due_at.isoformat(),
            cause="calendar",
        )
        told.update(case.accounts)
        changes += case.new_changes
    Fixture.objects.bulk_update(fixtures, ["due_at", "next_at"])
    changes_save(changes)
