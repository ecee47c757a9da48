"""The place in playing order that a report gives its match."""

from datetime import datetime

from django.utils import timezone

from matches.cases import Case


def order_of_log(case: Case, played_at: datetime | None, *, arrival: datetime) -> datetime:
    match = case.match
    if case.started_live or (match.dated and not played_at):
        return order_of_slip(case)
    # Clamped, so that neither a wrong clock nor a backdated log can slip in before a reset.
    return max(match.created_at, min(played_at, arrival)) if played_at and not match.order_fixed else match.created_at


def order_of_slip(case: Case) -> datetime:
    """It tells no time. A dated match can have waited for weeks, so its first report is the best sign of that."""
    match = case.match
    is_first = match.dated and not (match.report_id or case.started_live)
    return timezone.now() if is_first else match.order_at
