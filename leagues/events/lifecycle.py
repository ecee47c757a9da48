"""Planning an event, starting it, and closing it."""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any

import msgspec
from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from changes.recording import change_record
from common.refusals import BadInput, Conflict, NotFound
from engine.games import GAMES
from engine.tournament.brackets import RESET, THIRD_PLACE
from engine.tournament.event import BRACKET, CUT, FREE_STAGES, OPEN, SWISS, Plan
from engine.tournament.formats import FORMATS
from leagues.events.dates import event_wake_set, last_dated_round, next_window, round_date, rounds_redate
from leagues.events.next_names import next_name
from leagues.events.progress import progress_of
from leagues.events.waiting_list import places_fill
from leagues.lifecycle import league_lock, require_open
from leagues.models import Division, Event, League, Round
from leagues.pinning import event_pin, event_redate, round_pin
from leagues.roll import entered_accounts
from leagues.terms import event_bans_check, house_rules_change, house_rules_tidied, league_terms
from matches.queue import reranks_request
from matches.reports.batches import matches_confirm_unanswered

_HOUSE_RULES = ("mode", "banned", "house_rules")
_DATES = ("round_days", "due_time", "skip_dates", "auto_rounds", "all_open")
COPIED = ("minutes", "plan", "scoring", "cap", "round_minutes", "fresh_cycles", "prizes", *_HOUSE_RULES, *_DATES)
MAX_NAME_CHARACTERS = 120

_MOVE_NO_TABLE = frozenset(
    {
        "clock.set",
        "time.extended",
        "round.paired",
        "round.held_up",
        "round.discarded",
        "announcement.made",
        "table.featured",
        "house_rules.changed",
    }
)


def event_numbered(event_id: int) -> Event:
    events = Event.objects.select_related("league__scope", "league__edition").defer("league__edition__data")
    if event := events.filter(pk=event_id).first():
        return event
    raise NotFound("unknown_event", f"There is no event {event_id}.")


def event_lock(event: Event) -> None:
    """Hold its league, and read both again."""
    league_lock(event.league)
    event_reread(event)


def event_reread(event: Event) -> None:
    """For whoever holds its league already."""
    league = event.league
    try:
        event.refresh_from_db()
    except Event.DoesNotExist:
        raise NotFound("unknown_event", f"{event.name} has been deleted.") from None
    event.league = league


def event_record(
    event: Event,
    kind: str,
    /,
    *,
    actor: Player | None,
    concerns: Collection[int] = (),
    told: Collection[int] | None = None,
    **facts: Any,
) -> None:
    """What changes a whole room's pages, as a clock does, reaches them by the event's topic and names nobody."""
    scope_id = event.league.scope_id
    change_record(kind, f"event:{event.pk}", actor=actor, scope_id=scope_id, concerns=concerns, told=told, **facts)
    if kind not in _MOVE_NO_TABLE:
        reranks_request([event.league.scope_id], event=event.pk)


def require_unclosed(event: Event) -> None:
    require_open(event.league)
    if event.status == Event.Status.CLOSED:
        raise Conflict("event_closed", f"{event.name} is closed. Reopen it first.")


@transaction.atomic
def event_create(*, actor: Player, league: League, name: str, starts_at: datetime, **settings: Any) -> Event:
    league_lock(league)
    require_open(league)
    event = Event(league=league, name=name, starts_at=starts_at)
    event.plan = msgspec.to_builtins(Plan(format=GAMES[league.game].default_format))
    _apply(event, settings)
    if event.status != Event.Status.PLANNED:
        event_pin(event)
    event.save()
    if event.round_days:
        event_wake_set(event)
    event_record(event, "event.created", actor=actor, name=name)
    return event


@transaction.atomic
def event_update(*, actor: Player, event: Event, **settings: Any) -> Event:
    """Rounds that are published keep their terms."""
    event_lock(event)
    before, house_rules = event.rules, event.house_rules_today
    dates, calendar = _dates_of(event), event.round_days and event.calendar
    _apply(event, settings)
    _check_against_rounds(event, before)
    if event.rules.format != before.format and not event.rounds.exclude(published_at=None).exists():
        event.rounds.all().delete()
        event.status, event.started_at = Event.Status.PLANNED, None
    if event.status == Event.Status.RUNNING:
        event_redate(event)
    event.changed_at = timezone.now()
    event.save()
    if _dates_of(event) != dates:
        rounds_redate(event, actor=actor)
    if event.round_days and event.calendar != calendar and event.status != Event.Status.CLOSED:
        _tell_of_new_dates(event, actor)
    if _dates_of(event) != dates or (event.next_at and event.rules != before):
        event_wake_set(event)
    places_fill(event)
    event_record(event, "event.changed", actor=actor, now=msgspec.to_builtins(settings))
    if event.house_rules_today != house_rules and event.status != Event.Status.CLOSED:
        changed = house_rules_change(event.league, house_rules, event.house_rules_today)
        event_record(event, "house_rules.changed", actor=actor, concerns=entered_accounts(event), changed=changed)
    return event


@transaction.atomic
def event_copy(*, actor: Player, event: Event, name: str | None = None, starts_at: datetime | None = None) -> Event:
    """A week later on the league's own clock, unless told. Asking again gives the copy that there is."""
    event_lock(event)
    if Division.objects.filter(event=event).exists():
        raise Conflict("is_division", f"{event.name} lasts the season. Start the next season, and draw its divisions.")
    was = event.starts_at.astimezone(event.league.zone)
    starts_at = starts_at or was + timedelta(weeks=1)
    if not name:
        following = next_name(event.name, was.date(), starts_at.astimezone(event.league.zone).date())
        name = following if len(following) <= MAX_NAME_CHARACTERS else event.name
    if twin := event.league.events.filter(name=name, starts_at=starts_at).first():
        return twin
    settings = {setting: getattr(event, setting) for setting in COPIED}
    return event_create(actor=actor, league=event.league, name=name, starts_at=starts_at, **settings)


@transaction.atomic
def event_delete(*, actor: Player, event: Event) -> None:
    event_lock(event)
    if event.rounds.filter(pairings__isnull=False).exclude(published_at=None).exists():
        raise Conflict("event_started", f"{event.name} has been paired. Undo its rounds first, or strike it out.")
    event_record(event, "event.deleted", actor=actor, concerns=entered_accounts(event), name=event.name)
    event.delete()


@transaction.atomic
def event_start(*, actor: Player | None, event: Event) -> Event:
    """Publishing a first round does this too."""
    event_lock(event)
    require_unclosed(event)
    if event.status == Event.Status.RUNNING:
        return event
    if event.league.confirm_at_next_event:
        matches_confirm_unanswered(event.league.scope_id)
    event.status, event.started_at = Event.Status.RUNNING, timezone.now()
    event_pin(event)
    event.save()
    if not event.format.has_rounds:
        only = Round(event=event, number=1, stage=OPEN, published_at=event.started_at)
        round_pin(only)
        round_date(only)
        only.save()
        event_wake_set(event)
    event_record(event, "event.started", actor=actor)
    return event


@transaction.atomic
def event_close(*, actor: Player | None, event: Event) -> Event:
    """It then counts for the season. Tables that are still open stay so, and their late results count."""
    event_lock(event)
    if event.status == Event.Status.PLANNED:
        raise Conflict("event_not_running", f"{event.name} has not started. If it is off, delete it.")
    if event.status == Event.Status.RUNNING:
        event.rounds.filter(published_at=None).delete()
        event.rounds.update(ends_at=None, paused_seconds=None)
        if not event.format.has_rounds:
            # Its one round took each change as it came, and is remembered by the last.
            event.rounds.update(house_rules=msgspec.to_builtins(event.house_rules_today))
        event.status, event.next_at, event.held_up = Event.Status.CLOSED, None, ""
        event.save()
        event_record(event, "event.closed", actor=actor)
    return event


@transaction.atomic
def event_reopen(*, actor: Player, event: Event) -> Event:
    event_lock(event)
    require_open(event.league)
    if event.status == Event.Status.CLOSED:
        event.status = Event.Status.RUNNING
        event.save()
        event_record(event, "event.reopened", actor=actor)
    return event


def formats_for(league: League) -> list[str]:
    return [name for name, each in FORMATS.items() if each.suits(GAMES[league.game].seats)]


def _tell_of_new_dates(event: Event, actor: Player) -> None:
    """Where rounds were published ahead, their matches' own notices give the new deadlines."""
    if not event.rounds.filter(opens_at__gt=timezone.now()).exists():
        progress = progress_of(event)
        has_next = not progress.rounds or event.format.has_round_to_pair(progress.view(provisional=True))
        if has_next:
            opens_at = next_window(event, last_dated_round(event)).opens_at
            told = opens_at.isoformat() if opens_at > timezone.now() else None
            event_record(event, "event.redated", actor=actor, concerns=entered_accounts(event), opens_at=told)


def _dates_of(event: Event) -> list[Any]:
    return [getattr(event, name) for name in ("starts_at", *_DATES)]


def _apply(event: Event, settings: dict[str, Any]) -> None:
    for name, value in house_rules_tidied(event.league, settings).items():
        if name in Plan.__struct_fields__:
            event.plan = {**event.plan, name: value}
        else:
            setattr(event, name, value)
    plan = event.rules
    suitable = formats_for(event.league)
    if plan.format not in suitable:
        raise BadInput.at("/format", "unknown_format", f"The format is one of {', '.join(suitable)}.")
    if settings.get("all_open") and event.round_days and not event.format.plans_ahead:
        message = f"In this format ({event.format.title}) results decide who meets, so its rounds open one at a time."
        raise BadInput.at("/all_open", "fixtures_unknown", message)
    lengths = {
        "mode": GAMES[event.league.game].series_lengths[0],
        "best_of": plan.best_of,
        "cut_best_of": plan.cut_best_of,
    }
    for name, length in lengths.items():
        try:
            league_terms(event.league, best_of=length or event.best_of_in(), rules=event.house_rules_today).check()
        except BadInput as refusal:
            raise BadInput.at(f"/{name}", refusal.code, refusal.message) from None
    if event.status != Event.Status.CLOSED:
        event_bans_check(event, lead="The league's bans count too. " if event.league.banned else "")


def _check_against_rounds(event: Event, before: Plan) -> None:
    plan = event.rules
    stages = list(event.rounds.exclude(published_at=None).values_list("stage", flat=True))
    if not stages:
        return
    changed = {name for name in Plan.__struct_fields__ if getattr(plan, name) != getattr(before, name)}
    # A Swiss can gain or lose its cut, as long as that has not begun.
    only_swiss = set(stages) == {SWISS} and plan.format.startswith(SWISS)
    fixed = ["format"] * (not only_swiss) + ["rounds", "cut", "final_table"] * (CUT in stages)
    for name in fixed:
        if name in changed:
            raise Conflict("event_started", f'Rounds have been played with this "{name}". Undo them to change it.')
    if plan.rounds and plan.rounds < (paired := sum(stage in FREE_STAGES for stage in stages)):
        raise Conflict("event_started", f"{paired} rounds have been paired. Undo one to have fewer.")
    for name, slot in (("third_place", THIRD_PLACE), ("final_reset", RESET)):
        if event.status == Event.Status.CLOSED and {BRACKET, CUT} & set(stages) and name in changed:
            raise Conflict("event_closed", f'{event.name} is closed, and "{name}" shapes its bracket. Reopen it first.')
        if not getattr(plan, name) and event.rounds.filter(pairings__slot=slot).exclude(published_at=None).exists():
            raise Conflict("event_started", f'The match for "{name}" has been paired. Undo its round first.')
