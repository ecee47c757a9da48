"""After history changes, finding the later results that it makes illegal. They are flagged, never undone."""

from collections.abc import Collection

from django.utils import timezone

from common.bulk import insert_all
from matches.cases import cases_read
from matches.checking import log_check
from matches.history import History
from matches.models import Flag, Report


def matches_recheck(match_ids: Collection[int]) -> None:
    """Only flags are written, so the locks of these matches' other players are not needed."""
    if not match_ids:
        return
    logs = [
        (case, report)
        for case in cases_read(match_ids).values()
        for report in case.reports
        if case.settled and report.pk == case.match.report_id and report.kind == Report.Kind.LOG
    ]
    if not logs:
        return
    history = History([case for case, _ in logs], until=max(report.order_at for _, report in logs))
    flags = [
        Flag(
            match=case.match,
            code=Flag.Code.NOW_ILLEGAL,
            message=f"An earlier result has changed, and this log is no longer legal. {check.message}",
        )
        for case, report in logs
        if (check := log_check(case, report, history)).status == Report.Status.REJECTED
    ]
    outdated = Flag.objects.filter(match__in=match_ids, code=Flag.Code.NOW_ILLEGAL, cleared_at=None)
    outdated.update(cleared_at=timezone.now())
    insert_all(flags)
