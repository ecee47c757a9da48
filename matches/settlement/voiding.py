"""Making a match count for nothing."""

from collections.abc import Collection

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from common.refusals import Forbidden
from matches.cases import Actor, Case, case_lock, cases_lock, cases_save, flags_clear
from matches.history.timeline import rests_call_off, uses_collections
from matches.models import Match, Report, Result
from matches.positions.tables import ABANDONED_AFTER
from matches.queue import logs_wake, reranks_request_for
from matches.replay.later_results import matches_recheck
from matches.settlement.docket import result_lost, result_withdraw
from matches.setup.creation import match_mark_void
from matches.setup.wagers import stakes_ledger, stakes_release


@transaction.atomic
def match_void(*, actor: Actor, match_id: int, reason: str) -> Case:
    """An organiser voids a match. A player asks, and it is void once all have, or it is abandoned."""
    case = case_lock(match_id)
    case.require_part(actor)
    if case.match.status == Match.Status.VOID:
        return case
    if case.decided_by(actor) or _ask(case, actor, reason):
        case_void(case, by=actor.player, reason=reason)
    cases_save([case])
    return case


@transaction.atomic
def void_request_withdraw(*, actor: Actor, match_id: int) -> Case:
    case = case_lock(match_id)
    seat = case.require_seat(actor)
    case.require_not_void()
    if seat.asks_void:
        case.update(seat, asks_void=False, void_reason="")
        case.record("void_request.withdrawn", actor=actor.player)
    cases_save([case])
    return case


def matches_call_off(*, actor: Actor | None, match_ids: Collection[int], reason: str, quietly: bool = False) -> None:
    """Void matches on an organiser's word, or the service's own, which is only for those not started.

    `quietly` is for a caller that tells their players what happens instead. Whoever had wagered is told anyway.
    """
    cases = [case for case in cases_lock(match_ids).values() if case.match.status != Match.Status.VOID]
    plain = []
    # Latest first, or a card that was won in one and lost in the next would come back as a debt.
    for case in sorted(cases, key=lambda case: (case.match.order_at, case.match.pk), reverse=True):
        if actor and not case.decided_by(actor):
            message = f"You have a wager on match {case.match.pk}, so another organiser has to do this."
            raise Forbidden("own_wager", message)
        assert actor or not (case.wagered or case.settled)
        if actor and (case.wagered or (case.match.status != Match.Status.OPEN and uses_collections(case))):
            case_void(case, by=actor.player, reason=reason, quietly=quietly and not case.wagered)
        else:
            plain.append(case)
    _void_together(plain, by=actor.player if actor else None, reason=reason, quietly=quietly)
    logs_wake(seat.player_id for case in cases for seat in case.seats)


def _void_together(cases: Collection[Case], *, by: Player | None, reason: str, quietly: bool) -> None:
    """In a fixed number of queries, for matches that have touched no collection."""
    started = [case.match.pk for case in cases if case.match.status != Match.Status.OPEN]
    reranks_request_for(case.match for case in cases if case.settled)
    for case in cases:
        case.record("match.voided", actor=by, told=() if quietly else None, reason=reason, **result_lost(case))
        match_mark_void(case)
    cases_save(cases)
    Result.objects.filter(match__in=started, live=True).update(live=False, recount=True)
    flags_clear(started)


def _ask(case: Case, actor: Actor, reason: str) -> bool:
    """Record one player's wish, and return whether it is enough."""
    match, seat = case.match, case.require_seat(actor)
    # Only a playing organiser can have asked first about a league result; this is then the opponent's yes.
    seconding = any(other.asks_void for other in case.seats)
    if case.settled and match.refereed and not seconding and not case.organised_by(actor):
        raise Forbidden("not_an_organiser", "Only an organiser voids a league result. You can dispute it.")
    if not seat.asks_void or seat.void_reason != reason:
        case.update(seat, asks_void=True, void_reason=reason)
        case.record("void.asked", actor=actor.player, reason=reason)
    silent = [other.player_id for other in case.seats if not other.asks_void]
    if not (
        case.settled or match.refereed or case.started_live
    ):  # A friendly has no organiser to act for someone who has left.
        silent = list(Player.objects.filter(pk__in=silent, closed=False).values_list("id", flat=True))
    if not silent:
        return True
    # A dated match can be open for weeks, and its league's rule says what becomes of it.
    if case.settled or case.started_live or match.dated:
        return False
    if timezone.now() < (match.wagered_at or match.created_at) + ABANDONED_AFTER:
        return False
    if match.refereed and any(report.kind == Report.Kind.LOG for report in case.valid_reports):
        # The loser must not be able to wait a proved result away, nor the winner to hold a card for ever.
        _free_stakes(case, actor.player)
        return False
    return True


def case_void(case: Case, *, by: Player | None, reason: str, quietly: bool = False) -> None:
    """Of a locked case, for a caller that has decided that it is right to."""
    shifted: set[int] = set()
    if case.settled:
        shifted = result_withdraw(case, reason=reason)
        reranks_request_for([case.match])
    _free_stakes(case, by)
    case.record("match.voided", actor=by, told=() if quietly else None, reason=reason, **result_lost(case))
    match_mark_void(case)
    cases_save([case])
    flags_clear([case.match.pk])
    rests_call_off(case)
    logs_wake(seat.player_id for seat in case.seats)
    matches_recheck(shifted)


def _free_stakes(case: Case, by: Player | None) -> None:
    if any(seat.stake_held for seat in case.seats):
        ledger = stakes_ledger([case])
        stakes_release(case, ledger)
        ledger.save()
        case.record("stakes.freed", actor=by)
