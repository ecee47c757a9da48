"""Plants that were played, passed on, and only then reported."""

from collections.abc import Collection
from datetime import datetime

from django.db.models import Sum

from collection.cycle_steps import RestingMoved
from collection.cycles import CycleKey, Moment, Timelines, cycles_record
from collection.models import LedgerEntry
from common.locking import Lockable, lock


def rests_follow(cycle: CycleKey, card_set_id: int, numbers: Collection[str], *, since: datetime) -> set[int]:
    """Rest them with whoever has them, as if the report had come first. Returns as `Timelines.save`."""
    entries = LedgerEntry.objects.filter(player=cycle.player_id, card_set=card_set_id, number__in=numbers)
    shifted: set[int] = set()
    for entry in entries.filter(kind=LedgerEntry.Kind.TRADED, change__lt=0, effective_at__gte=since).order_by("id"):
        assert entry.counterparty_id is not None
        at, number, receiver = entry.effective_at, entry.number, CycleKey(cycle.scope_id, entry.counterparty_id)
        kept = entries.filter(number=number, id__lte=entry.pk).aggregate(kept=Sum("change"))["kept"]
        # Just after that moment, so that a rest which did leave with the card is not moved twice.
        resting = Timelines({cycle: at})[cycle].state_at(Moment(at, 1 << 62)).resting.get(number, 0)
        if (copies := min(-entry.change, resting - kept)) > 0:
            # Out of the usual order. If that ever deadlocks, one side is rolled back whole, as on a lock timeout.
            lock(Lockable.PLAYER, [receiver.player_id])
            moves = ((cycle, -copies), (receiver, copies))
            shifted |= cycles_record([(key, Moment(at), RestingMoved(number, change)) for key, change in moves])
            shifted |= rests_follow(receiver, card_set_id, [number], since=at)
    return shifted
