"""Putting waiting logs back in the queue when what they wait for may have changed."""

from collections.abc import Iterable

from django.db.models import F

from matches.models import Report


def logs_wake(player_ids: Iterable[int]) -> None:
    """Call while holding these players' locks, so that no log starts to wait unseen."""
    waiting = Report.objects.filter(status=Report.Status.WAITING, match__seats__player__in=list(player_ids))
    # Filtered twice: the outer condition is the one that PostgreSQL checks again if a row has changed.
    if ids := list(waiting.values_list("id", flat=True)):
        Report.objects.filter(pk__in=ids, status=Report.Status.WAITING).update(status=Report.Status.PENDING)


def logs_wake_for_new_values() -> None:
    """Requeue the waiting logs whose edition has had values typed in since they were replayed."""
    waiting = Report.objects.filter(status=Report.Status.WAITING)
    outdated = waiting.filter(edition_revision__lt=F("match__edition__revision"))
    if ids := list(outdated.values_list("id", flat=True)):
        waiting.filter(pk__in=ids).update(status=Report.Status.PENDING)
