"""Work for the drain. The rows are the queue; the signal only says that it is worth looking."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import F, QuerySet
from django.dispatch import Signal

from matches.models import Report, Rerank

work_queued = Signal()


def work_announce() -> None:
    transaction.on_commit(lambda: work_queued.send(None))


def reranks_request(scope_ids: Iterable[int]) -> None:
    if Rerank.objects.bulk_create(Rerank(scope_id=scope_id) for scope_id in set(scope_ids)):
        work_announce()


def logs_wake(player_ids: Iterable[int]) -> None:
    """Call while holding these players' locks, so that no log starts to wait unseen."""
    _requeue(_waiting().filter(match__seats__player__in=list(player_ids)))


def logs_wake_for_new_values() -> None:
    """Requeue the waiting logs whose edition has had values typed in since they were replayed."""
    _requeue(_waiting().filter(edition_revision__lt=F("match__edition__revision")))


def _waiting() -> QuerySet[Report]:
    return Report.objects.filter(status=Report.Status.WAITING)


def _requeue(logs: QuerySet[Report]) -> None:
    # Filtered twice: the outer condition is the one that PostgreSQL checks again if a row has changed.
    if ids := list(logs.values_list("id", flat=True)):
        _waiting().filter(pk__in=ids).update(status=Report.Status.PENDING)
        work_announce()
