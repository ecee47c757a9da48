"""Results given directly: a slip, an organiser's ruling, or a correction."""

from contextlib import suppress
from typing import NamedTuple

import msgspec
from django.db import transaction

from common.digests import digest_of
from common.refusals import BadInput, Conflict, Forbidden
from engine.faults import Invalid
from engine.game import Outcome, Slip
from matches.cases import Actor, Case, case_lock, cases_save, flags_clear, read_outcome
from matches.consent import report_arrive
from matches.history.playing_order import order_of_slip
from matches.models import Match, Report
from matches.reports.agreement import agree, report_stand, standing_report
from matches.reports.confirming import report_confirm
from matches.reports.proof import require_slip_allowed
from matches.settlement.docket import Docket, RecheckFailed, SealsDiffer, audited
from matches.setup.wagers import offers_end


class Sent(NamedTuple):
    """A report that is stored already."""

    id: int
    must_be_log: bool = False


@transaction.atomic
def result_enter(*, actor: Actor, match_id: int, source: Slip | Sent, reason: str = "") -> Case:
    """Give a result as a slip, or by upholding a valid report.

    An organiser's settles the match. A player's awaits an opponent, and so does an organiser's own wager.
    """
    case = case_lock(match_id)
    case.require_part(actor)
    case.require_not_void()
    report = slip_report(case, actor, source) if isinstance(source, Slip) else _valid_report(case, source)
    if case.settled and _changes_nothing(report, standing_report(case)):
        if reason and case.decided_by(actor):
            _uphold(case, actor=actor, reason=reason)
        return case
    if report.kind == Report.Kind.SLIP:
        _require_no_table(case, actor)
        require_slip_allowed(case, actor)
    if case.decided_by(actor):
        _rule(case, report, actor=actor, reason=reason)
    elif case.settled:
        _propose_correction(case, report, actor=actor, reason=reason)
    elif isinstance(source, Slip):
        _report(case, report, actor=actor)
    elif report.sender_id != actor.player.pk:
        report_confirm(case, report, actor=actor)
    return case


def _require_no_table(case: Case, actor: Actor) -> None:
    if case.started_live and not (case.settled or case.decided_by(actor)):
        case.require_table_unfinished()
        message = "This match is being played live, so a bare score cannot end it. Play on, concede, or send its log."
        raise Conflict("table_in_play", message)


def _uphold(case: Case, *, actor: Actor, reason: str) -> None:
    """The same result again, with a reason, answers whatever was raised against it."""
    if case.match.flags.filter(cleared_at=None).exists():
        flags_clear([case.match.pk])
        case.record("result.upheld", actor=actor.player, reason=reason)
        cases_save([case])


def _rule(case: Case, report: Report, *, actor: Actor, reason: str) -> None:
    if case.settled or case.match.status == Match.Status.DISPUTED:
        _require_reason(case, reason)
    elif not report.pk and _settled_on_agreeing_log(case, report, actor=actor, reason=reason):
        return
    if not report.pk:
        report.save()
        case.reports.append(report)
    docket = Docket([case])
    try:
        if case.settled:
            docket.correct(case, report, by=actor.player, ruled=True, reason=reason)
        else:
            docket.settle(case, report, by=actor.player, ruled=True, reason=reason)
    except SealsDiffer as failure:  # Stored, and not refused, or trying logs would probe the seals unseen.
        docket.dispute(case, report, failure, by=actor.player)
    except RecheckFailed as failure:
        message = f"Log {report.pk} is no longer legal. {failure} To let it stand, enter its score instead."
        raise Conflict("log_not_legal", message, about=case.terms.players) from None
    docket.save()


def _settled_on_agreeing_log(case: Case, slip: Report, *, actor: Actor, reason: str) -> bool:
    """An undisputed log that gives the slip's score also knows the Plants."""
    for log in case.valid_reports:
        if log.kind == Report.Kind.LOG and _changes_nothing(slip, log):
            docket = Docket([case])
            with suppress(RecheckFailed):
                docket.settle(case, log, by=actor.player, ruled=True, reason=reason)
                docket.save()
                return True
    return False


def _propose_correction(case: Case, report: Report, *, actor: Actor, reason: str) -> None:
    needs_organiser = case.match.refereed and not case.organised_by(actor)
    sent = {each.digest for each in case.valid_reports if each.sender_id == actor.player.pk}
    is_repeat = report.digest in sent and agree(report, standing_report(case))
    if is_repeat and (needs_organiser or report.kind == Report.Kind.SLIP):
        return  # A repeat of the slip that settled the match on an opponent's log, whatever Plants it noted.
    if needs_organiser:
        raise Forbidden("not_an_organiser", "Only an organiser corrects a league result. You can dispute it.")
    _require_reason(case, reason)
    copied = ("kind", "body", "digest", "order_at", "status", "verdict", "outcome", "moves")
    proposal = Report(
        match=case.match,
        sender=actor.player,
        correction_reason=reason,
        **{name: getattr(report, name) for name in copied},
    )
    _report(case, proposal, actor=actor)


def _report(case: Case, report: Report, *, actor: Actor) -> None:
    own = [each for each in case.valid_reports if each.sender_id == actor.player.pk]
    if any(
        bool(each.correction_reason) == bool(report.correction_reason) and _changes_nothing(report, each)
        for each in own
    ):
        return
    report_arrive(case, case.require_seat(actor), actor=actor)
    offers_end(case, actor=actor.player)
    report.save()
    case.reports.append(report)
    case.record("result.reported", actor=actor.player, report=report.pk, result=audited(report))
    docket = Docket([case])
    report_stand(docket, case, report)
    docket.save()


def _changes_nothing(new: Report, old: Report) -> bool:
    """A slip that repeats a result with some or none of its Plants must not erase the Plants already known."""
    if new.kind == Report.Kind.LOG:
        return old.kind == Report.Kind.LOG and agree(new, old)
    noted, known = read_outcome(new.outcome), read_outcome(old.outcome)
    if not agree(new, old) or noted.conceded not in (None, known.conceded):
        return False
    return all(
        not plants or sorted(plants) == sorted(same_round)
        for player, rounds in noted.used.items()
        for plants, same_round in zip(rounds, known.used[player], strict=True)
    )


def _require_reason(case: Case, reason: str) -> None:
    if not reason:
        what = "Correcting a result" if case.settled else "A ruling on a disputed match"
        raise BadInput.at("/reason", "reason_required", f"{what} needs a reason.")


def slip_outcome(case: Case, slip: Slip) -> Outcome:
    case.require_known_rules()
    try:
        outcome = case.game.judge_slip(slip, case.terms, case.edition)
    except Invalid as invalid:
        raise BadInput.of(invalid, about=case.terms.players) from None
    if why := case.draw_refused(outcome):
        raise BadInput.at("/wins", "draw_in_bracket", why)
    return outcome


def slip_report(case: Case, actor: Actor, slip: Slip) -> Report:
    outcome = slip_outcome(case, slip)
    body = msgspec.json.encode(slip, order="sorted")
    return Report(
        match=case.match,
        sender=actor.player,
        kind=Report.Kind.SLIP,
        body=body.decode(),
        digest=digest_of(body),
        order_at=order_of_slip(case),
        status=Report.Status.VALID,
        outcome=msgspec.to_builtins(outcome),
    )


def _valid_report(case: Case, sent: Sent) -> Report:
    for report in case.valid_reports:
        if report.pk == sent.id and (report.kind == Report.Kind.LOG or not sent.must_be_log):
            return report
    if sent.must_be_log:
        raise Conflict("log_not_valid", f"Log {sent.id} is not a valid log of this match.")
    raise Conflict("report_replaced", f"Report {sent.id} no longer stands in this match. Look at those that do.")
