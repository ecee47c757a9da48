"""Work for the drain. The rows are the queue; the signal only says that it is worth looking."""

from collections.abc import Iterable
from datetime import datetime

from django.db import transaction
from django.db.models import F, QuerySet
from django.dispatch import Signal

from collection.ledger import given_away
from collection.models import RestsOutdated
from common.bulk import insert_all
from common.prepared import Among, Prepared
from matches.models import Report, Rerank, Seat

work_queued = Signal()

_MATCHES_OF = Seat.objects.filter(Among("player", "players")).values("match")
_WAITING_OF = Prepared(Report.objects.filter(match__in=_MATCHES_OF, status=Report.Status.WAITING).values("id"))


def work_announce() -> None:
    transaction.on_commit(lambda: work_queued.send(None))


def reranks_request(scope_ids: Iterable[int]) -> None:
    if reranks := [Rerank(scope_id=scope_id) for scope_id in set(scope_ids)]:
        insert_all(reranks)
        work_announce()


def rests_outdate(scope_id: int, card_set_id: int, player_ids: Iterable[int], *, since: datetime) -> None:
    """These players' cycles have changed from this time on. Call while holding their locks."""
    givers = [player_id for player_id in player_ids if given_away(player_id, card_set_id, since=since).exists()]
    if givers:
        insert_all(RestsOutdated(scope_id=scope_id, player_id=player_id, since=since) for player_id in givers)
        work_announce()


def logs_wake(player_ids: Iterable[int]) -> None:
    """Call while holding these players' locks, so that no log starts to wait unseen."""
    _requeue([log_id for (log_id,) in _WAITING_OF.read(players=list(player_ids))])


def logs_wake_for_new_values() -> None:
    """Requeue the waiting logs whose edition has had values typed in since they were replayed."""
    outdated = _waiting().filter(edition_revision__lt=F("match__edition__revision"))
    _requeue(list(outdated.values_list("id", flat=True)))


def _waiting() -> QuerySet[Report]:
    return Report.objects.filter(status=Report.Status.WAITING)


def _requeue(ids: list[int]) -> None:
    # Filtered twice: the outer condition is the one that PostgreSQL checks again if a row has changed.
    if ids:
        _waiting().filter(pk__in=ids).update(status=Report.Status.PENDING)
        work_announce()
