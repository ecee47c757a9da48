"""Settling many matches at once, in a fixed number of queries."""

import logging
from collections.abc import Collection, Container, Iterable, Mapping, Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts.models import Player
from common.db.outages import is_outage
from common.refusals import Conflict, Forbidden, Refusal
from engine.game import Slip
from matches.cases import Actor, Case, case_read, cases_lock, cases_read, cases_save, unknown_match
from matches.models import Flag, Match, Report
from matches.reports.agreement import standing_report
from matches.reports.slips import slip_report
from matches.settlement.docket import Docket

logger = logging.getLogger(__name__)

SILENCE_BATCH_SIZE = 200
RETRY_AFTER = timedelta(hours=1)


@transaction.atomic
def results_accept(
    *, actor: Actor, match_ids: Collection[int], seen: Container[int] | None = None
) -> dict[int, Case | Refusal]:
    """An organiser's yes to what was reported, or only to the reports that they have `seen`.

    Each match is settled or refused by itself.
    """
    cases = cases_lock(match_ids)
    answers = {
        each: _acceptable(cases[each], actor, seen) if each in cases else unknown_match(each) for each in match_ids
    }
    accepted = [case for case in answers.values() if isinstance(case, Case) and not case.settled]
    for match_id, case in _settle_each(accepted, by=actor.player).items():
        failure = f"The service failed on match {match_id}, which is as it was. Try again, or enter its score."
        answers[match_id] = case or Conflict("engine_error", failure)
    return answers


@transaction.atomic
def matches_confirm_silent(*, up_until: datetime | None = None) -> int:
    """Settle a batch of the matches whose deadline has passed, and return how many were due. None is due afterwards.

    A dated match's deadline has passed only once a server has been `up_until` then, to take a dispute.
    """
    now = timezone.now()
    could_answer = Q(dated=False) | Q(confirm_by__lte=up_until) if up_until else Q(dated=False)
    due = Match.objects.filter(could_answer, confirm_by__lte=now).order_by("confirm_by").values_list("id", flat=True)
    match_ids = list(due[:SILENCE_BATCH_SIZE])
    cases = cases_lock(match_ids).values() if match_ids else ()
    _settle_unanswered(case for case in cases if case.match.confirm_by and case.match.confirm_by <= now)
    return len(match_ids)


def matches_confirm_unanswered(scope_id: int) -> None:
    """Bring the deadline to now, for every report in a scope that silence can confirm."""
    reported = Match.objects.filter(scope=scope_id, status=Match.Status.REPORTED, accepted=True)
    reported = reported.filter(wagered_at=None, live_at=None)
    cases = cases_lock(list(reported.values_list("id", flat=True))).values()
    _settle_unanswered(case for case in cases if case.match.status == Match.Status.REPORTED)


def slips_settle(
    *, actor: Actor, slips: Mapping[int, Slip], points: Mapping[int, dict[str, int]] | None = None
) -> None:
    """Give imported matches their results, by match id. `points` has the finer scores, where a log once told them."""
    cases = cases_lock(slips).values()
    for case in cases:
        report = slip_report(case, actor, slips[case.match.pk])
        report.outcome["points"] = (points or {}).get(case.match.pk, {})
        case.reports.append(report)
    Report.objects.bulk_create(case.reports[-1] for case in cases)
    docket = Docket(cases)
    for case in cases:
        docket.settle(case, case.reports[-1], by=actor.player, ruled=True, imported=True)
    docket.save()


def _acceptable(case: Case, actor: Actor, seen: Container[int] | None) -> Case | Refusal:
    match = case.match
    if not case.organised_by(actor):
        return Forbidden("not_an_organiser", f"Only an organiser of match {match.pk} can accept its result.")
    if case.settled:
        return case
    if not case.decided_by(actor):
        return Forbidden("own_wager", f"You have a wager on match {match.pk}, so someone else has to accept it.")
    if match.status == Match.Status.DISPUTED:
        return Conflict("ruling_needed", f"Match {match.pk} is disputed. Enter its result with a reason.")
    if match.live_finished_at:
        return Conflict("played_live", f"Match {match.pk} was finished at its live table, and settles by itself.")
    if match.status != Match.Status.REPORTED:
        return Conflict("nothing_reported", f"Match {match.pk} is {match.status}, with no result to accept.")
    if not all(seat.accepted or seat.guest for seat in case.seats):
        return Conflict("not_accepted", f"Match {match.pk} is a challenge that has not been taken up.")
    if seen is not None and match.report_id not in seen:
        return Conflict("report_replaced", f"Match {match.pk} has a new report. Look at it first.")
    return case


def _settle_unanswered(cases: Iterable[Case]) -> None:
    """One that fails is shown to its players and staff, and is tried again later."""
    failed = [match_id for match_id, case in _settle_each(cases, by=None).items() if case is None]
    put_off = cases_read(failed).values() if failed else ()
    for case in put_off:
        if not case.match.settling_failed:
            message = (
                "The service failed to confirm this report. It tries again every hour, or its score can be entered."
            )
            case.flag(Flag.Code.SETTLING_FAILED, message)
            case.record("settling.failed", actor=None, report=case.match.report_id)
        case.update(case.match, settling_failed=True, confirm_by=timezone.now() + RETRY_AFTER)
    cases_save(put_off)


def _settle_each(cases: Iterable[Case], *, by: Player | None) -> dict[int, Case | None]:
    """Together, or else one by one, in playing order. Returns them as they now are, with None for any that crashed.

    The caller's locks were taken outside the savepoints, so they outlast a failure.
    """
    ordered = sorted(cases, key=lambda case: (case.match.order_at, case.match.pk))
    if not ordered or _settled(ordered, by=by):
        return {case.match.pk: case for case in ordered}
    # Read again, since the failed attempt has changed them in memory.
    alone = (case_read(case.match.pk) for case in ordered)
    return {case.match.pk: case if _settled([case], by=by) else None for case in alone}


def _settled(cases: Sequence[Case], *, by: Player | None) -> bool:
    try:
        with transaction.atomic():
            docket = Docket(cases)
            for case in cases:
                docket.settle_or_dispute(case, standing_report(case), by=by, ruled=by is not None)
            docket.save()
    except Exception as error:
        if is_outage(error):
            raise
        logger.exception("Matches %s could not be settled", [case.match.pk for case in cases])
        return False
    return True
