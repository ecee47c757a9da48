"""Taking in logs. They are stored here and replayed by the drain."""

import logging
from collections.abc import Sequence
from typing import Any, NamedTuple

import msgspec
from django.db import DatabaseError, transaction
from django.utils import timezone

from common.db.bulk import insert_all
from common.db.prepared import Among, Prepared, Slot
from common.digests import digest_of
from common.refusals import BadInput, Conflict, NotFound, Refusal
from common.text import decode_text
from engine.decoding import refuse_repeated_keys
from engine.faults import Invalid
from matches.cases import Actor, Case, case_read, cases_lock, cases_save, unknown_match
from matches.consent import report_arrive
from matches.history.playing_order import order_of_log
from matches.models import Report
from matches.queue import work_announce
from matches.reports.proof import require_play_shown
from matches.setup.wagers import offers_end

logger = logging.getLogger(__name__)

MAX_REPORTS_A_SENDER = 100
"""For one match. It keeps a faulty client from burying a match in logs."""

_SENT = Prepared(
    Report.objects.filter(Among("match", "matches"), sender=Slot("sender"))
    .order_by("id")
    .values("id", "match", "digest", "status")
)
_MATCH_OF = Prepared(Report.objects.filter(pk=Slot("log"), kind=Report.Kind.LOG).values("match"))


class Submission(NamedTuple):
    match_id: int
    body: bytes
    if_rejected: bool = True
    """Whether to replay it again if it is the sender's last log and was rejected."""


@transaction.atomic
def logs_submit(*, actor: Actor, submissions: Sequence[Submission]) -> list[Report | Refusal]:
    """Each log is stored or refused by itself. A repeat of one that still stands gets the first receipt."""
    cases = cases_lock({submission.match_id for submission in submissions})
    sent: dict[int, list[Report]] = {match_id: [] for match_id in cases}
    for report_id, match_id, digest, status in _SENT.read(matches=cases, sender=actor.player.pk):
        sent[match_id].append(Report(pk=report_id, match_id=match_id, digest=digest, status=status))
    receipts: list[Report | Refusal] = []
    for match_id, body, if_rejected in submissions:
        try:
            if match_id not in cases:
                raise unknown_match(match_id)
            receipts.append(_receive(actor, cases[match_id], body, sent[match_id], if_rejected))
        except Refusal as refusal:
            receipts.append(refusal)
        except Exception as error:
            # A log that is sent alone holds up no other, and a 500 tells its phone to try again.
            if len(submissions) == 1 or isinstance(error, DatabaseError):
                raise
            logger.exception("A log of match %s could not be read", match_id)
            receipts.append(Conflict("engine_error", "The service failed on this log, and has not kept it. Try again."))
    new = [report for reports in sent.values() for report in reports if not report.pk]
    insert_all(new)
    for report in new:
        cases[report.match_id].record("log.sent", actor=actor.player, log=report.pk)
    cases_save(cases.values())
    work_announce()
    return receipts


@transaction.atomic
def log_retry(*, actor: Actor, log_id: int) -> None:
    """Queue a log again after the engine crashed on it."""
    case = case_read(log_match_id(log_id))
    case.require_part(actor)
    crashed = Report.objects.filter(pk=log_id, status=Report.Status.REJECTED, verdict__errors__0__code="engine_error")
    if not crashed.update(status=Report.Status.PENDING, verdict=None):
        raise Conflict("not_retryable", "Only a log that was rejected with engine_error can be retried.")
    case.record("log.retried", actor=actor.player, log=log_id)
    cases_save([case])
    work_announce()


def log_match_id(log_id: int) -> int:
    for (match_id,) in _MATCH_OF.read(log=log_id):
        return int(match_id)
    raise unknown_log(log_id)


def unknown_log(log_id: int) -> NotFound:
    return NotFound("unknown_log", f"There is no log {log_id}.")


def _receive(actor: Actor, case: Case, body: bytes, sent: list[Report], if_rejected: bool) -> Report:
    seat = case.require_part(actor)
    log = _read(case, body)
    body = msgspec.json.encode(log, order="sorted")  # So that a repeat has the same bytes.
    digest = digest_of(body)
    standing = [report for report in sent if report.status != Report.Status.REJECTED or not if_rejected]
    if standing and standing[-1].digest == digest:
        return standing[-1]
    case.require_not_void()
    if seat:
        require_play_shown(case, actor, seat, log)
    if len(sent) >= MAX_REPORTS_A_SENDER:
        raise Conflict("too_many_logs", f"You have sent this match {MAX_REPORTS_A_SENDER} logs, the limit.")
    now = timezone.now()
    report = Report(
        match=case.match,
        sender=actor.player,
        kind=Report.Kind.LOG,
        body=body.decode(),
        digest=digest,
        decisive=seat is None,
        received_at=now,
        order_at=order_of_log(case, case.game.played_at(log), arrival=now),
    )
    # Last, so that a log that fails changes nothing.
    report_arrive(case, seat, actor=actor)
    offers_end(case, actor=actor.player)
    sent.append(report)
    return report


def _read(case: Case, body: bytes) -> Any:
    try:
        text = decode_text(body)
    except BadInput:
        raise BadInput.at("", "malformed", "The log is not text. Send it as JSON in UTF-8.") from None
    names = [seat.name for seat in case.seats]
    try:
        refuse_repeated_keys(text)
        log = case.game.read_log(text)
    except Invalid as invalid:
        raise BadInput.of(invalid, about=names) from None
    playing = f"This match is between {' and '.join(names)}."
    for index, name in enumerate(log.players):
        if name not in names:
            message = f"players: {name} is not playing. {playing}"
            raise BadInput.at(f"/players/{index}", "wrong_players", message, about=names)
    if len(log.players) != len(names):
        raise BadInput.at("/players", "wrong_players", f"players: someone is missing. {playing}", about=names)
    return log
