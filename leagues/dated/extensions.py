"""Giving a dated match, or a whole round, more time."""

from datetime import datetime, timedelta
from typing import Literal

from django.db import transaction
from django.utils import timezone
from django.utils.dateformat import format as date_format

from accounts.models import Player
from common.refusals import BadInput, Conflict, NotFound
from leagues.dated.fixtures import Held, fixtures_lock, fixtures_save
from leagues.dated.reminders import reminders_waive
from leagues.dated.waking import event_wake
from leagues.events.lifecycle import event_lock, event_numbered, event_record, require_unclosed
from leagues.models import Event, Fixture, Round
from matches.models import Match

FURTHEST = timedelta(days=180)
"""Beyond the round's deadline. It catches a mistyped year."""

Cause = Literal["staff", "outage", "away", "back"]


def event_of_fixture(match_id: int) -> Event:
    for event_id in Fixture.objects.filter(pk=match_id).values_list("round__event", flat=True):
        return event_numbered(event_id)
    raise Conflict("not_dated", f"Match {match_id} is not in a dated round, so it has no deadline.")


def dated_round(event: Event, number: int) -> Round:
    round_ = event.rounds.filter(number=number).first()
    if round_ is None:
        raise NotFound("unknown_round", f"{event.name} has no round {number}.")
    if not event.round_days:
        raise Conflict("not_dated", f"The rounds of {event.name} have no deadlines. Change the round's clock instead.")
    if round_.published_at is None or round_.due_at is None:
        raise Conflict("not_published", f"Round {number} gets its deadline when it is published.")
    return round_


def deadline_move(held: Held, due_at: datetime, *, cause: Cause, actor: Player | None = None, reason: str = "") -> None:
    """The caller saves it."""
    now, fixture = timezone.now(), held.fixture
    fixture.due_at, fixture.unplayed, fixture.next_at = due_at, "", now
    reminders_waive(held, now)
    held.record("deadline.moved", actor=actor, cause=cause, reason=reason)


@transaction.atomic
def match_extend(*, actor: Player, event: Event, match_id: int, due_at: datetime, reason: str = "") -> None:
    """An extension can be cut short again, as far as the round's own deadline."""
    event_lock(event)
    require_unclosed(event)
    found = fixtures_lock([match_id])
    if not found or found[0].case.match.status == Match.Status.VOID:
        message = f"Match {match_id} is void or forfeited. Let its table play after all, which gives it a new deadline."
        raise Conflict("match_void", message)
    [held] = found
    if held.case.settled:
        raise Conflict("already_settled", f"Match {match_id} has its result, and needs no more time.")
    _check(event, held.fixture.round, due_at)
    if (meets_at := held.fixture.meets_at) and due_at < meets_at:
        message = f"Its players have agreed to meet on {_local(event, meets_at)}, which is after that."
        raise BadInput.at("/due_at", "before_meeting", message)
    if due_at != held.fixture.due_at:
        held.fixture.seconds_lost = 0
        deadline_move(held, due_at, cause="staff", actor=actor, reason=reason)
        fixtures_save([held])
        event_wake(event)


@transaction.atomic
def round_extend(*, actor: Player, event: Event, number: int, due_at: datetime, reason: str = "") -> None:
    """For every match that has no result, and is due sooner. The rounds after it keep their dates."""
    event_lock(event)
    require_unclosed(event)
    round_ = dated_round(event, number)
    _check(event, round_, due_at)
    if due_at == round_.due_at:
        return
    round_.due_at = due_at
    round_.save(update_fields=["due_at"])
    event_record(event, "round.extended", actor=actor, round=number, due_at=due_at.isoformat(), reason=reason)
    unsettled = round_.fixtures.filter(match__status__in=Match.UNSETTLED).values_list("pk", flat=True)
    sooner = [each for each in fixtures_lock(list(unsettled)) if each.fixture.due_at < due_at]
    for held in sooner:
        if held.unplayed:
            deadline_move(held, due_at, cause="staff", actor=actor, reason=reason)
        else:
            # Its players have nothing to hear, unless its report is taken back.
            held.fixture.due_at, held.fixture.unplayed = due_at, ""
    fixtures_save(sooner)
    event_wake(event)


def _check(event: Event, round_: Round, due_at: datetime) -> None:
    assert round_.due_at is not None
    now, asked, own = timezone.now(), _local(event, due_at), _local(event, round_.due_at)
    if due_at <= now:
        raise BadInput.at("/due_at", "time_passed", f"{asked} has passed. A deadline has to be still to come.")
    if due_at < round_.due_at:
        message = f"Round {round_.number} is due on {own}. {asked} would take time away from its players."
        raise BadInput.at("/due_at", "not_later", message)
    if due_at > max(now, round_.due_at) + FURTHEST:
        message = f"{asked} is over {FURTHEST.days} days after the round's deadline, {own}."
        raise BadInput.at("/due_at", "too_far_ahead", message)


def _local(event: Event, moment: datetime) -> str:
    return date_format(moment.astimezone(event.league.zone), "D j M Y, H:i T")
