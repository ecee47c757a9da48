"""Sitting down at a live table, which starts play once everyone has."""

import secrets
from datetime import datetime, timedelta

import msgspec
from django.db import transaction
from django.utils import timezone

from common.refusals import Conflict
from matches.cases import Actor, Case, case_lock, cases_save
from matches.consent import claims_drop, seat_accept
from matches.history.resets import cycle_reset
from matches.live.opening import Unreported, setup_for, table_obstacle
from matches.live.playing import seat_return
from matches.models import LiveTable
from matches.positions.card_values import values_keep
from matches.positions.folding import Opening
from matches.positions.tables import Table, clock_for, table_read
from matches.queue import logs_wake
from matches.setup.wagers import offers_end

SEAT_KEPT = timedelta(minutes=30)


@transaction.atomic
def seat_take(*, actor: Actor, match_id: int, unreported: Unreported) -> Table:
    """It accepts a challenge. Once play has started, it only takes the seat back from a stand-in."""
    case = case_lock(match_id)
    seat, now = case.require_seat(actor), timezone.now()
    case.require_not_void()
    if case.started_live:
        return seat_return(table_read(case), seat, by=actor.player)
    if obstacle := table_obstacle(case, seat, unreported):
        raise obstacle
    if not seat.sat_at:
        seat_accept(case, seat, actor=actor)
        claims_drop(case, [seat])
        _stale_seats_vacate(case, now=now)
        case.update(seat, sat_at=now)
        case.record("live.sat_down", actor=actor.player)
        if all(each.sat_at for each in case.seats):
            _start(case, actor, now=now)
        cases_save([case])
        logs_wake(each.player_id for each in case.seats)
    return table_read(case)


@transaction.atomic
def seat_leave(*, actor: Actor, match_id: int) -> Table:
    """Get up before play starts. The challenge stays accepted, and any claim of a no-show ends."""
    case = case_lock(match_id)
    seat = case.require_seat(actor)
    if case.started_live:
        raise Conflict("play_started", "Play has started. To leave the table now, concede.")
    if seat.sat_at:
        claims_drop(case)
        case.update(seat, sat_at=None)
        case.record("live.got_up", actor=actor.player)
        cases_save([case])
    return table_read(case)


@transaction.atomic
def seat_reset(*, actor: Actor, match_id: int) -> Table:
    """Take the early reset that the table offers. It counts Plants as the table does, with reports and blanks."""
    case = case_lock(match_id)
    obstacle = table_obstacle(case, case.require_seat(actor), {})
    if not (obstacle and obstacle.details.get("reset")):
        raise Conflict("reset_not_needed", "Resting Plants are not what keeps you from this table.")
    match, player = case.match, actor.player
    before = match.order_at if match.order_fixed else None
    cycle_reset(actor=player, player=player, scope=match.scope, only_when_short=False, before=before)
    case.record("live.cycle_reset", actor=actor.player)
    cases_save([case])
    return table_read(case)


def seat_kept_for(move: timedelta) -> timedelta:
    """No clock starts on someone who gave up waiting long ago."""
    return max(SEAT_KEPT, move)


def _stale_seats_vacate(case: Case, *, now: datetime) -> None:
    if seconds := clock_for(case):
        for seat in case.seats:
            if seat.sat_at and now - seat.sat_at > seat_kept_for(timedelta(seconds=seconds)):
                claims_drop(case)
                case.update(seat, sat_at=None)


def _start(case: Case, actor: Actor, *, now: datetime) -> None:
    match = case.match
    setup = msgspec.json.encode(setup_for(case, seed=secrets.token_hex(), now=now)).decode()
    opening = Opening(setup, values_keep(match.edition), now)
    LiveTable.objects.create(
        match=match,
        setup=setup,
        card_values_id=opening.card_values,
        digest=opening.digest,
        move_seconds=clock_for(case),
    )
    offers_end(case, actor=actor.player)
    for seat in case.seats:
        case.update(seat, asks_void=False, void_reason="")
    case.update(match, live_at=now, order_at=match.order_at if match.order_fixed else now)
    case.record("live.started", actor=actor.player)
