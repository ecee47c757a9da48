"""Plants that changed hands before the truth about a match was known: it was reported late, corrected or void.

Whether they left resting is worked out again by the drain, which can take the receivers' locks in the usual order.
"""

import logging
from collections.abc import Collection
from datetime import timedelta

from django.db import InterfaceError, OperationalError, transaction
from django.db.models import Min, Sum

from collection.cycle_steps import Step
from collection.cycles import CycleKey, Moment, Timelines
from collection.ledger import given_away
from collection.models import CardSet, LedgerEntry, RestsOutdated, Scope
from common.locking import Lockable, lock
from matches.expected import reported_steps
from matches.queue import logs_wake, rests_outdate
from matches.rechecking import matches_recheck

logger = logging.getLogger(__name__)


def rests_follow() -> None:
    """Work until no row is left. A cycle that crashes keeps its row, and holds up nothing else."""
    crashed: set[CycleKey] = set()
    outdated = RestsOutdated.objects.order_by("since", "id").values_list("scope", "player")
    while due := [key for key in dict.fromkeys(map(CycleKey._make, outdated.all())) if key not in crashed]:
        for key in due:
            try:
                _follow(key)
            except (OperationalError, InterfaceError):
                raise
            except Exception:
                logger.exception("The rests of %s could not be followed", key)
                crashed.add(key)


@transaction.atomic
def _follow(key: CycleKey) -> None:
    card_set = Scope.objects.select_related("card_set").get(pk=key.scope_id).card_set
    assert card_set is not None
    receivers = {entry.counterparty_id or 0 for entry in _departures(key, card_set)}
    lock(Lockable.PLAYER, [key.player_id, *receivers])
    departures = _departures(key, card_set)
    if any(entry.counterparty_id not in receivers for entry in departures):
        return  # Another card left while this waited. The row stays for the next turn.
    RestsOutdated.objects.filter(**key._asdict()).delete()
    reported = reported_steps(key.player_id, card_set).get(key, [])
    shifted: set[int] = set()
    for entry in departures:
        shifted |= _follow_departure(key, entry, reported)
    logs_wake([key.player_id, *receivers])
    matches_recheck(shifted)


def _departures(key: CycleKey, card_set: CardSet) -> list[LedgerEntry]:
    since = RestsOutdated.objects.filter(**key._asdict()).aggregate(since=Min("since"))["since"]
    return list(given_away(key.player_id, card_set.pk, since=since).order_by("id")) if since else []


def _follow_departure(giver: CycleKey, entry: LedgerEntry, reported: Collection[tuple[Moment, Step]]) -> set[int]:
    """Free copies left first, and the others rest with their receiver. Returns as `Timelines.save`."""
    at, number, receiver = entry.effective_at, entry.number, CycleKey(giver.scope_id, entry.counterparty_id or 0)
    history = LedgerEntry.objects.filter(player=giver.player_id, card_set=entry.card_set_id, number=number)
    kept = history.filter(id__lte=entry.pk).aggregate(kept=Sum("change"))["kept"]
    timelines = Timelines({giver: min([at, *(moment.at for moment, _ in reported)]), receiver: at})
    resting = timelines[giver].state_at(Moment(at), reported).resting.get(number, 0)
    copies = max(0, min(-entry.change, resting - kept))
    # The receiver can have fewer, after an early reset.
    if -timelines[giver].moved(at, number) == copies >= timelines[receiver].moved(at, number):
        return set()
    timelines[giver].move_instead(at, number, -copies)
    timelines[receiver].move_instead(at, number, copies)
    # The receiver may have passed it on in turn.
    rests_outdate(giver.scope_id, entry.card_set_id, [receiver.player_id], since=at + timedelta(microseconds=1))
    return timelines.save()
