"""Staff giving a dated match, or a whole round, more time."""

from datetime import UTC, datetime

import msgspec

from common.refusals import Forbidden
from leagues.dated.extensions import dated_round, event_of_fixture, match_extend, round_extend
from leagues.models import Event, Fixture
from matches.cases import Actor, case_read
from plantleague.access.lookups import event_for
from plantleague.access.permissions import require_staff
from plantleague.read_models.shapes import Id, Input, LocalTime, Reason, moment


class NewDeadline(Input, frozen=True):
    due_at: LocalTime
    reason: Reason = ""


class Deadline(msgspec.Struct):
    event: Id
    round: int
    due_at: datetime


def match_deadline(actor: Actor, id: int) -> Deadline:
    """For the page that extends it."""
    return _of_match(_event_of(actor, id), id)


def round_deadline(actor: Actor, id: int, number: int) -> Deadline:
    """For the page that extends it."""
    return _of_round(event_for(actor, id, require_staff), number)


def extend_match(actor: Actor, id: int, body: NewDeadline) -> Deadline:
    """Give a dated match a later deadline

    Its players are told. An extension can be shortened again, as far as the round's own deadline.
    """
    event = _event_of(actor, id)
    match_extend(actor=actor.player, event=event, match_id=id, due_at=_asked(body, event), reason=body.reason.strip())
    return _of_match(event, id)


def extend_round(actor: Actor, id: int, number: int, body: NewDeadline) -> Deadline:
    """Give a dated round a later deadline

    It applies to each of its matches that has no result and is due sooner. Later rounds keep their dates.
    """
    event = event_for(actor, id, require_staff)
    round_extend(actor=actor.player, event=event, number=number, due_at=_asked(body, event), reason=body.reason.strip())
    return _of_round(event, number)


def _event_of(actor: Actor, match_id: int) -> Event:
    if not case_read(match_id).organised_by(actor):
        raise Forbidden("not_an_organiser", "Only an organiser or a judge of its league can move a match's deadline.")
    return event_of_fixture(match_id)


def _asked(body: NewDeadline, event: Event) -> datetime:
    return moment(body.due_at, event.league.zone, path="/due_at", strict=True).astimezone(UTC)


def _of_match(event: Event, match_id: int) -> Deadline:
    number, due_at = Fixture.objects.values_list("round__number", "due_at").get(pk=match_id)
    return Deadline(event.pk, number, due_at.astimezone(event.league.zone))


def _of_round(event: Event, number: int) -> Deadline:
    due_at = dated_round(event, number).due_at
    assert due_at is not None
    return Deadline(event.pk, number, due_at.astimezone(event.league.zone))
