"""Giving back the time for which players could reach no server, which shows as a gap between its beats."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from common.db.locking import Lockable, lock
from leagues.dated.extensions import deadline_move
from leagues.dated.fixtures import Held, fixtures_lock, fixtures_save
from leagues.models import Event, Fixture, League
from leagues.models.fixture import Uptime
from matches.models import Match

BEAT = timedelta(minutes=1)
OUTAGE = timedelta(minutes=5)
"""A longer gap between beats was one."""

_HOUR = timedelta(hours=1)
_THE_ROW = 1


def up_until() -> datetime | None:
    """The latest time that players are known to have been able to report by.

    None while there may be an outage that has not been given back, when no deadline can be trusted.
    """
    at = _last_beat()
    return at if at and timezone.now() - at <= OUTAGE else None


def uptime_beat() -> None:
    """A process that serves pages calls this every few seconds. It writes once a `BEAT`, and only if anything waits."""
    last = _last_beat()
    if last and timezone.now() - last < BEAT:
        return
    if any(model.objects.filter(next_at__isnull=False).exists() for model in (Fixture, Event)):
        _beat(last)
    elif last:
        Uptime.objects.filter(at=last).delete()


def _last_beat() -> datetime | None:
    return Uptime.objects.filter(pk=_THE_ROW).values_list("at", flat=True).first()


@transaction.atomic
def _beat(last: datetime | None) -> None:
    """An outage is given back in the transaction that ends it, so nothing is judged in between."""
    now = timezone.now()
    waiting = Fixture.objects.filter(next_at__isnull=False, match__status__in=Match.UNSETTLED)
    disputed = Fixture.objects.filter(match__status=Match.Status.DISPUTED, match__confirm_by_held__isnull=False)
    was_down = last is not None and now - last > OUTAGE
    held = fixtures_lock(list((waiting | disputed).values_list("pk", flat=True))) if was_down else []
    lock(Lockable.HEARTBEAT, [_THE_ROW])
    if _last_beat() != last:
        return  # Another server has seen to it.
    if last and held:
        leagues = League.objects.filter(scope__in={each.case.match.scope_id for each in held})
        grace_hours = dict(leagues.values_list("scope", "grace_hours"))
        for each in held:
            _deadline_credit(each, last, now, grace_hours[each.case.match.scope_id])
            _silence_credit(each, last, now)
            each.fixture.next_at = now
        fixtures_save(held)
    Uptime(pk=_THE_ROW, at=now).save()


def _deadline_credit(held: Held, began: datetime, ended: datetime, grace_hours: int) -> None:
    fixture, lost = held.fixture, ended - max(began, held.opened_at)
    if lost <= timedelta() or fixture.unplayed or fixture.rule_falls_at(grace_hours) <= began:
        return
    # Once its deadline has passed, all that is lost is time to report in.
    whole_hours = lost // _HOUR * _HOUR if held.unplayed and began < fixture.due_at else timedelta()
    fixture.seconds_lost += int((lost - whole_hours).total_seconds())
    if whole_hours:
        deadline_move(held, fixture.due_at + whole_hours, cause="outage")


def _silence_credit(held: Held, began: datetime, ended: datetime) -> None:
    match = held.case.match
    for name in ("confirm_by", "confirm_by_held"):
        if (deadline := getattr(match, name)) and deadline > began:
            held.case.update(match, **{name: deadline + (ended - began)})
            held.record("confirmation.put_off", confirm_by=getattr(match, name))
