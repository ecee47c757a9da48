"""Whose word settles or voids a match. Each function gives the states that the match may be in afterwards."""

from datetime import timedelta
from itertools import permutations

from tests.simulation.model.matches import UNSETTLED, VOID
from tests.simulation.model.tables import ABANDONED_AFTER

RETRIES = timedelta(minutes=2)
"""The model takes a request's time from its last try, and the product from the one that took effect."""


def after_confirming(match, person, report):
    if report is None or report.status != "valid" or report.sender == person or match.state == VOID:
        return {match.state}
    if match.settled:
        return _takes_effect(match, report) if report.corrects else {match.state}
    if match.played_out:
        return {UNSETTLED}
    if person not in match.players:
        return {UNSETTLED} if match.disputed else _takes_effect(match, report)
    bystanders = set(match.players) - {person, report.sender}
    contradicts = {each.sender for each in match.standing if not _agree(match, each.account, report.account)}
    if bystanders & (match.objectors | contradicts) or bystanders - match.accepted:
        return {UNSETTLED}
    return _takes_effect(match, report)


def refuses_slip(match, person):
    """The code, where a live table or the need for proof stands in a slip's way."""
    if match.state == UNSETTLED and match.table and not match.decided_by(person):
        return "played_live" if match.played_out else "table_in_play"
    return "log_required" if match.needs_log(person) else None


def refuses_log(match, person, log):
    if match.state == VOID:
        return "match_void"
    shows_play = log["game"] != "plantalea" or log["rounds"] or log.get("ending", {}).get("player") == person
    return "log_required" if match.needs_log(person) and not shows_play else None


def after_slip(match, person, account):
    verdict = match.verdict(account)
    if match.state == VOID:
        return {VOID}
    if match.decided_by(person):
        return {verdict}
    if refuses_slip(match, person):
        return {match.state}
    others = [report for report in match.standing if report.sender != person]
    if match.settled or not others or not all(_agree(match, report.account, account) for report in others):
        return {match.state}
    if len(match.players) > 2 or match.disputed:
        return {UNSETTLED, verdict}
    if all(report.account is account for report in others):
        return {verdict}
    return {UNSETTLED, verdict}  # The two may note different Plants, or a log may fail its second check.


def after_ruling_for(match, person, report):
    """A log is named as the result."""
    if match.state == VOID or report.status != "valid":
        return {match.state}
    if match.decided_by(person):
        overruled = {match.verdict(report.account)} if match.disputed or match.settled else set()
        return _takes_effect(match, report) | overruled
    return {match.state} if match.settled else after_confirming(match, person, report)


def after_bulk_acceptance(match, person):
    if match.state != UNSETTLED or match.disputed or match.played_out:
        return {match.state}
    if not (match.decided_by(person) and match.taken_up):
        return {UNSETTLED}
    return _takes_effect(match, match.standing[0]) if match.standing else {UNSETTLED}


def ask_void(match, person, now):
    """Returns the code of the refusal, if there is one, and the state."""
    if match.state == VOID or match.decided_by(person):
        return None, VOID
    if match.settled and match.terms.league and person not in match.terms.judges and not match.asks_void:
        return "not_an_organiser", match.state
    match.asks_void.add(person)
    if len(match.asks_void) == len(match.players):
        return None, VOID
    if match.settled or match.table or match.fixture:
        return None, match.state
    if now < (match.wagered_at or match.created_at) + ABANDONED_AFTER:
        return None, match.state
    if match.terms.league and any(report.account.kind == "log" for report in match.standing):
        if match.held:
            match.cards.happened("stakes", "freed")
        match.release()
        return None, UNSETTLED
    return None, VOID


def lifts_dispute(match, person):
    """Whether this player's withdrawal is sure to leave nothing that holds the match."""
    others = [report for report in match.standing if report.sender != person]
    may_have_failed = (match.checks_cards or match.table) and any(
        report.account.kind == "log" for report in match.reports
    )
    alone = len(match.standing) == 1 or others == [match.before_dispute[0]]
    return match.objectors <= {person} and alone and not may_have_failed


def withdraw_dispute(match, person):
    """The reports that are left may agree, and settle the match."""
    match.objectors.discard(person)
    for report in match.standing:
        if report.sender == person and len(match.standing) > 1 and report is not match.result:
            report.may_be_withdrawn = True
    if match.state != UNSETTLED:
        return {match.state}
    match.disputed = False
    return {UNSETTLED} | _backed(match, match.standing)


def after_replay(match, *, finished):
    """Given which logs have been found valid. A drain that has `finished` leaves nothing agreed unsettled."""
    if match.state != UNSETTLED:
        return {match.state}
    possible = _backed(match, [report for report in match.reports if report.was_valid])
    if match.played_out:
        return possible if finished or match.table.log.was_valid else possible | {UNSETTLED}
    if finished and not match.disputed and len(match.players) == 2 and _backed(match, match.standing):
        return possible
    return possible | {UNSETTLED}


def silence_confirms(match):
    if match.state != UNSETTLED or match.stakes or match.disputed or match.table:
        return False
    return match.terms.confirm_hours and match.taken_up and match.standing


def after_silence(match, now, *, finished):
    if not silence_confirms(match):
        return {match.state}
    deadline = match.quiet_since + timedelta(hours=match.terms.confirm_hours)
    if now < deadline - RETRIES:
        return {UNSETTLED}
    return _takes_effect(match, match.standing[0]) | (set() if finished and now >= deadline else {UNSETTLED})


def give_silence_back(match, began, ended):
    """Of a dated match, after an outage. A dispute holds the deadline for which it may be withdrawn."""
    had_time_left = began - timedelta(hours=match.terms.confirm_hours)
    report, since = match.before_dispute
    if silence_confirms(match) and match.quiet_since > had_time_left:
        match.quiet_since += ended - began
        match.note_calm()
    elif match.disputed and report and since > had_time_left:
        match.before_dispute = report, since + (ended - began)


def _takes_effect(match, report):
    """A log is checked again, against cards that may have changed since, and against a live table's seals."""
    if report.account.breaks_seals and not match.settled:
        return {UNSETTLED}
    may_fail = report.account.kind == "log" and (match.checks_cards or match.table)
    return {match.verdict(report.account)} | ({match.state} if may_fail else set())


def _backed(match, reports):
    reports = [report for report in reports if not report.account.breaks_seals]
    verdicts = {match.verdict(report.account) for report in reports if report.sender not in match.players}
    if match.taken_up and not match.played_out:
        for one, other in permutations(reports, 2):
            if one.sender != other.sender and _agree(match, one.account, other.account):
                verdicts.add(match.verdict(one.account))
    return verdicts


def _agree(match, one, other):
    if one.kind == other.kind == "log":
        return _moves(one.body) == _moves(other.body)
    return match.verdict(one) == match.verdict(other)


def _moves(log):
    return {key: value for key, value in log.items() if key not in ("players", "played_at")}
