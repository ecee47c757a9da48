"""Claims against a player whose time has run out, or who never sat down."""

import msgspec
from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from common.refusals import Conflict, Forbidden
from matches.cases import Actor, Case, case_lock, case_read, cases_save
from matches.consent import claims_drop
from matches.live.heartbeat import outage_credit
from matches.live.playing import require_in_play, table_advance
from matches.live.sweeping import each_alone
from matches.models import Flag, Match, Report, Seat
from matches.positions.answering import play_concede, require_not_conceded
from matches.positions.folding import Play, Step
from matches.positions.standing_in import has_just_stood_in, play_leave
from matches.positions.tables import FURTHER_DAY, Claim, Table, table_read
from matches.settlement.voiding import case_void


@transaction.atomic
def claim_make(*, actor: Actor, match_id: int) -> Table:
    """It stands at once, unless it could cost a card or overrule a log, or is of a league's no-show.

    Those go to staff, or in a friendly wait a further day. A repeat changes nothing.
    Where the game has stand-ins, a claim during play only hands the late seats to them, so it always stands.
    """
    case = _lock_to_judge(match_id)
    seat = case.require_seat(actor)
    case.require_not_void()
    table = table_read(case)
    if (claim := table.claim) and not seat.claimed_at:
        return _uphold(table, claim, by=actor.player) if _is_due(claim) else table
    if table.play and table.play.live.stands_in:
        return _stand_in(table, table.play, seat, by=actor.player)
    if table.play and table.play.absences and seat.name in table.play.present:
        return table
    against = _require_overdue(table, seat)
    for other in against:
        case.update(other, claimed_at=timezone.now())
    claim = table.claim
    assert claim is not None
    if not (case.wagered or _is_reported(case) or (claim.no_show and case.match.refereed)):
        return _uphold(table, claim, by=actor.player)
    stands_at = msgspec.to_builtins(claim.stands_at)
    case.record("live.claimed", actor=actor.player, against=claim.against, no_show=claim.no_show, stands_at=stands_at)
    if case.match.refereed:
        fault = "did not sit down" if claim.no_show else "ran out of time"
        case.flag(Flag.Code.CLAIMED, f"{seat.name} claims the match: {' and '.join(claim.against)} {fault}.")
    cases_save([case])
    return table


@transaction.atomic
def claim_decide(*, actor: Actor, match_id: int, uphold: bool, reason: str = "") -> Table:
    """Staff's answer. Upheld, it is a concession, or for a no-show a void. Refused, the clocks start afresh."""
    table, claim = claim_lock(actor, match_id)
    case, now = table.case, timezone.now()
    if uphold:
        return _uphold(table, claim, by=actor.player, reason=reason)
    claims_drop(case)
    case.record("live.claim_refused", actor=actor.player, against=claim.against, reason=reason)
    if table.play:
        return table_advance(table, table.play.after(Step(act="fresh_clocks", at=now)), by=actor.player)
    for seat in case.seats:
        case.update(seat, sat_at=seat.sat_at and now)
    cases_save([case])
    return table


def claim_lock(actor: Actor, match_id: int) -> tuple[Table, Claim]:
    """For someone who is about to rule on it."""
    case = case_lock(match_id)
    if not case.organised_by(actor):
        raise Forbidden("not_an_organiser", f"Only an organiser or a judge rules on a claim in match {match_id}.")
    if not case.decided_by(actor):
        raise Forbidden("own_wager", f"You have a wager on match {match_id}, so someone else has to rule on it.")
    table = table_read(case)
    if (claim := table.claim) is None:
        raise Conflict("no_claim", "No claim stands in this match. Its player may have come back.")
    return table, claim


def claims_uphold_due() -> None:
    """Let the claims in friendlies stand that have waited their further day."""
    old = Seat.objects.filter(claimed_at__lte=timezone.now() - FURTHER_DAY, match__status__in=Match.UNSETTLED)
    each_alone(_uphold_if_due, set(old.filter(match__refereed=False).values_list("match", flat=True)))


@transaction.atomic
def _uphold_if_due(match_id: int) -> None:
    table = table_read(_lock_to_judge(match_id))
    if (claim := table.claim) and _is_due(claim):
        _uphold(table, claim, by=None)


def _lock_to_judge(match_id: int) -> Case:
    """Read afresh once any outage has been given back, since that moves its seats' times."""
    case_lock(match_id)
    outage_credit()
    return case_read(match_id)


def _uphold(table: Table, claim: Claim, *, by: Player | None, reason: str = "") -> Table:
    case = table.case
    claims_drop(case)
    if claim.no_show:
        case_void(case, by=by, reason=reason or f"{' and '.join(claim.against)} did not sit down.")
        return table
    assert table.play is not None
    case.record("live.claim_upheld", actor=by, against=claim.against[:1], reason=reason)
    return table_advance(table, play_concede(table.play, claim.against[0]), by=by)


def _stand_in(table: Table, play: Play, seat: Seat, *, by: Player) -> Table:
    if seat.name in play.present and has_just_stood_in(play) and not table.overdue(seat):
        return table
    require_in_play(table.case)
    require_not_conceded(play, seat.name)
    if play.is_away(seat.name):
        raise Conflict("your_move", "A stand-in is playing for you. Take your seat back first.")
    late = [other.name for other in _require_overdue(table, seat)]
    table.case.record("live.stood_in", actor=by, against=late)
    return table_advance(table, play_leave(play, late), by=by)


def _require_overdue(table: Table, seat: Seat) -> list[Seat]:
    case = table.case
    if case.started_live:
        require_in_play(case)
        if table.play and table.play.prompt(seat.name):
            raise Conflict("your_move", "The table is waiting for you. Make your own move first.")
    elif case.match.status != Match.Status.OPEN or _is_reported(case):
        raise Conflict("already_reported", "This match has been reported. Answer that report instead.")
    elif not seat.sat_at:
        raise Conflict("not_seated", "Sit down first. The others' time to join you runs from then.")
    elif not case.match.accepted:
        raise Conflict("not_accepted", "This challenge has not been taken up, so there is nothing to claim.")
    if against := table.overdue(seat):
        return against
    if table.move_seconds is None:
        stands_in = table.play and table.play.live.stands_in
        way_out = "A stand-in can be called after a day" if stands_in else "It can be claimed only after 14 days"
        raise Conflict("no_clock", f"This match has no clock. {way_out} without a move.")
    raise Conflict("clock_running", "Nobody's time has run out yet. Time that the server was down does not count.")


def _is_due(claim: Claim) -> bool:
    return claim.stands_at is not None and claim.stands_at <= timezone.now()


def _is_reported(case: Case) -> bool:
    return Report.objects.filter(match=case.match).exclude(status=Report.Status.REJECTED).exists()
