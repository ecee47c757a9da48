"""An inbox after its notices are written: counting them, marking them as read, and dropping the old."""

from collections.abc import Collection
from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts.models import Player
from changes.models import Notice
from changes.recording import change_record
from common.db.prepared import Prepared, Slot

KEPT_FOR = timedelta(days=90)
EXPIRED_AT_ONCE = 1000
MOST_COUNTED = 100

_ENDINGS = ("match.settled", "result.corrected", "match.voided", "table.forfeited", "event.struck_out")
_ENDS_A_MATCH = Q(kind__in=_ENDINGS) | (Q(kind="deadline.missed") & ~Q(facts__rule="staff"))
"""A missed deadline ends it too, unless it is left to staff."""

# Prepared, since every phone in the room asks at the moment that a round is published.
_UNREAD = Prepared(Notice.objects.filter(player=Slot("player"), read=False).values("id")[:MOST_COUNTED])
_LAST_ENDING = Prepared(Notice.objects.filter(_ENDS_A_MATCH, player=Slot("player")).order_by("-id")[:1])


def unread_count(player: Player) -> int:
    """Counting stops at `MOST_COUNTED`."""
    return len(_UNREAD.read(player=player.pk))


def last_ending(player: Player) -> Notice | None:
    """The latest notice that ended a match of theirs."""
    return next(iter(_LAST_ENDING.read(player=player.pk)), None)


@transaction.atomic
def notices_mark_read(*, player: Player, ids: Collection[int] | None = None, up_to: int | None = None) -> None:
    """With neither, all of them. `up_to` spares whatever has come since its reader looked."""
    unread = player.notices.filter(read=False)
    if ids is not None:
        unread = unread.filter(pk__in=ids)
    if up_to is not None:
        unread = unread.filter(pk__lte=up_to)
    if unread.update(read=True):
        change_record("notices.read", f"inbox:{player.pk}", actor=player, concerns=[player.pk])


def notices_expire() -> None:
    """A batch of them. The lowest ids are the oldest, so no index by time is needed."""
    oldest = Notice.objects.filter(pk__in=Notice.objects.order_by("id").values("id")[:EXPIRED_AT_ONCE])
    if old := list(oldest.filter(at__lt=timezone.now() - KEPT_FOR).values_list("id", flat=True)):
        Notice.objects.filter(pk__in=old).delete()
