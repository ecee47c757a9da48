"""Settling many matches at once, in a fixed number of queries."""

from collections.abc import Collection, Iterable, Mapping

from django.db import transaction
from django.utils import timezone

from common.bulk import insert_all
from common.refusals import Conflict, Forbidden, Refusal
from engine.game import Slip
from matches.cases import Actor, Case, cases_lock, unknown_match
from matches.models import Match
from matches.reporting import standing_report
from matches.results import slip_report
from matches.settlement import Docket

SILENCE_BATCH_SIZE = 200


@transaction.atomic
def results_accept(*, actor: Actor, match_ids: Collection[int]) -> dict[int, Case | Refusal]:
    """An organiser's yes to what was reported. Each match is settled or refused by itself."""
    cases = cases_lock(match_ids)
    answers = {each: _acceptable(cases[each], actor) if each in cases else unknown_match(each) for each in match_ids}
    _settle_reported((c for c in answers.values() if isinstance(c, Case) and not c.settled), actor=actor)
    return answers


@transaction.atomic
def matches_confirm_silent() -> int:
    """Settle a batch of the matches whose deadline has passed, and return how many were due."""
    now = timezone.now()
    due = Match.objects.filter(confirm_by__lte=now).order_by("confirm_by").values_list("id", flat=True)
    match_ids = list(due[:SILENCE_BATCH_SIZE])
    cases = cases_lock(match_ids).values() if match_ids else ()
    _settle_reported(case for case in cases if case.match.confirm_by and case.match.confirm_by <= now)
    return len(match_ids)


def matches_confirm_unanswered(scope_id: int) -> None:
    """Bring the deadline to now, for every report in a scope that silence can confirm."""
    reported = Match.objects.filter(scope=scope_id, status=Match.Status.REPORTED, accepted=True, wagered_at=None)
    cases = cases_lock(list(reported.values_list("id", flat=True))).values()
    _settle_reported(case for case in cases if case.match.status == Match.Status.REPORTED)


def slips_settle(*, actor: Actor, slips: Mapping[int, Slip]) -> None:
    """Give open matches their results, by match id."""
    cases = cases_lock(slips).values()
    for case in cases:
        case.reports.append(slip_report(case, actor, slips[case.match.pk]))
    insert_all(case.reports[-1] for case in cases)
    docket = Docket(cases)
    for case in cases:
        docket.settle(case, case.reports[-1], by=actor.player, ruled=True)
    docket.save()


def _acceptable(case: Case, actor: Actor) -> Case | Refusal:
    match = case.match
    if not case.organised_by(actor):
        return Forbidden("not_an_organiser", f"Only an organiser of match {match.pk} can accept its result.")
    if case.settled:
        return case
    if not case.decided_by(actor):
        return Forbidden("own_wager", f"You have a wager on match {match.pk}, so someone else has to accept it.")
    if match.status == Match.Status.DISPUTED:
        return Conflict("ruling_needed", f"Match {match.pk} is disputed. Enter its result with a reason.")
    if match.status != Match.Status.REPORTED:
        return Conflict("nothing_reported", f"Match {match.pk} is {match.status}, with no result to accept.")
    if not all(seat.accepted or seat.guest for seat in case.seats):
        return Conflict("not_accepted", f"Match {match.pk} is a challenge that has not been taken up.")
    return case


def _settle_reported(cases: Iterable[Case], *, actor: Actor | None = None) -> None:
    ordered = sorted(cases, key=lambda case: (case.match.order_at, case.match.pk))
    docket = Docket(ordered)
    for case in ordered:
        by = actor.player if actor else None
        docket.settle_or_dispute(case, standing_report(case), by=by, ruled=actor is not None)
    docket.save()
