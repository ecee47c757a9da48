"""What a phone is told of a match as it is now, and of the log that it sent. The words for both are chosen here."""

from typing import Any, NamedTuple

from engine.wording import listed
from matches.models import Flag, Match, Report
from plantleague.read_models.queries import agree, is_held, read_outcome, standing_report
from plantleague.web.contexts.seats import AtMatch, wager_offerers
from plantleague.web.wording.naming import named

SET_ASIDE = ("replaced", "withdrawn")
"""The codes of a rejected log that has nothing to mend."""


class Label(NamedTuple):
    label: str
    style: str
    sentence: str
    urgent: bool = False
    """Whether every page should show it."""


def news_of(at: AtMatch, log: Report | None) -> dict[str, Any]:
    news = {
        "match": at.case.match.status,
        "title": f"{at.place}: {at.title}" if at.place else at.title,
        "summary": _summary(at),
        "offer": offer_warning(at),
        "wagers": at.case.terms.wagers,
        "mayWager": bool(at.seat and at.may_wager and not at.key),
        "logRequired": at.detail.log_required,
        "clock": _clock(at),
    }
    if log is None:
        return news
    fault = fault_of(at, log)
    return news | {"id": log.pk, "status": log.status, "fault": fault, "said": _label(at, log, fault)._asdict()}


def offer_warning(at: AtMatch) -> str:
    if not (offerers := wager_offerers(at.case)):
        return ""
    who = listed(["you" if at.seat and name == at.seat.name else at.names[name] for name in offerers])
    return f"A wager is offered by {who}, but not agreed. Sending the log ends the offer, and no card changes hands."


def fault_of(at: AtMatch, log: Report) -> dict[str, str] | None:
    if log.status not in (Report.Status.WAITING, Report.Status.REJECTED):
        return None
    fault = log.verdict["errors"][0]
    return {**fault, "message": named(fault["message"], at.names)}


def _clock(at: AtMatch) -> dict[str, int] | None:
    """The data of a `.clock` element, which stays the same while the clock runs."""
    if at.clock is None:
        return None
    return {"ends": int(at.clock.ends_at.timestamp())} if at.clock.ends_at else {"left": at.clock.seconds_left}


def _summary(at: AtMatch) -> str:
    """Of the match alone. An open one needs no words."""
    if at.case.match.live_finished_at and at.case.match.status in Match.UNSETTLED:
        return "This match was played to its end at the live table, and takes no other log."
    match at.case.match.status:
        case Match.Status.SETTLED:
            return f"This match is already settled. {_told(at, standing_report(at.case))}"
        case Match.Status.DISPUTED:
            return f"This match is disputed, {_way_out(at)}."
        case Match.Status.REPORTED:
            shown = next(each for each in at.detail.reported if each.id == at.case.match.report_id)
            who = "You" if shown.sender == at.actor.player.username else at.words.called(shown.sender)
            return f"{who} reported: {at.told(shown)} It counts once it is confirmed."
    return ""


def _label(at: AtMatch, log: Report, fault: dict[str, str] | None) -> Label:
    status = at.case.match.status
    if status == Match.Status.VOID:
        return Label("Called off", "void", "This match was called off, and counts for nothing.")
    if log.status == Report.Status.PENDING:
        return Label("Received", "pending", "The server has it, and is checking it.")
    if fault and fault["code"] in SET_ASIDE:
        return Label(fault["code"].capitalize(), "void", f"{fault['message']} {_summary(at)}".strip())
    if status == Match.Status.SETTLED:
        return _beside_result(at, log, fault)
    if fault and log.status == Report.Status.REJECTED:
        return Label("Needs mending", "rejected", fault["message"], urgent=True)
    if fault and is_held(log.verdict):
        return Label("Held", "disputed", fault["message"], urgent=True)
    if fault:
        return Label("Received", "waiting", fault["message"])
    if status == Match.Status.DISPUTED:
        differs = any(not agree(log, other) for other in at.case.valid_reports)
        why = "Another report differs" if differs else "The match is disputed"
        if any(flag.code == Flag.Code.SEALS_DIFFER for flag in at.detail.flags):
            why = "A log differs from what was sealed at the live table"
        return Label("Disputed", "disputed", f"It is legal. {_told(at, log)} {why}, {_way_out(at)}.")
    when = "an organiser confirms it" if at.key else "it is confirmed"
    return Label("Received", "valid", f"It is legal. {_told(at, log)} It counts once {when}.")


def _beside_result(at: AtMatch, log: Report, fault: dict[str, str] | None) -> Label:
    result, flags = standing_report(at.case), {flag.code for flag in at.detail.flags}
    told = _told(at, result)
    remedy = "an organiser corrects it" if at.case.match.refereed else "all of you agree to change it"
    if fault:
        held = is_held(log.verdict) and Flag.Code.VALUES_DIFFER in flags
        sentence = f"The match was settled without this log. {told} {fault['message'] if held else ''}"
        return Label("Not used", "void", sentence.strip(), urgent=held)
    if not agree(log, result):
        sentence = f"It is legal, but the match is settled on another account. {told}"
        if Flag.Code.REPORTS_DIFFER in flags:
            return Label("Differs", "disputed", f"{sentence} That counts unless {remedy}.", urgent=True)
        return Label("Not used", "void", sentence)
    if flags:
        return Label("Questioned", "disputed", f"{told} That has been questioned, but counts unless {remedy}.")
    return Label("Received", "valid", f"It is legal. The result stands. {told}")


def _way_out(at: AtMatch) -> str:
    return "so staff will rule" if at.case.match.refereed else "so it waits for the players to agree"


def _told(at: AtMatch, report: Report) -> str:
    return str(at.told(read_outcome(report.outcome)))
