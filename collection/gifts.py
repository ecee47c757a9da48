"""Giving cards away."""

from django.db import transaction
from django.utils import timezone

from accounts.audit import audit_record
from accounts.models import Player
from collection.card_sets import check_number
from collection.cycles import Moment, cycles_record
from collection.handover import StatesOf, resting_handover
from collection.ledger import Ledger
from collection.models import CardSet, Debt, LedgerEntry
from collection.signals import cards_moved
from common.locking import Lockable, lock
from common.refusals import BadInput, Conflict


@transaction.atomic
def gift_make(
    *, giver: Player, receiver: Player, card_set: CardSet, number: str, copies: int = 1, states_of: StatesOf
) -> int:
    """Move the copies at once. Returns how many debts of that card they cleared."""
    check_number(card_set, number, path="/number")
    if giver == receiver:
        raise BadInput.at("/to", "gift_to_self", "A gift goes to another player.")
    if giver.is_guest or receiver.is_guest:
        raise Conflict("guest", "A guest has no collection, and cannot give or receive cards.")
    lock(Lockable.PLAYER, [giver.pk, receiver.pk])
    ledger = Ledger(card_set, [giver.pk, receiver.pk], [number])
    holding = ledger.holding(giver.pk, number)
    if copies > holding.owned:
        raise Conflict("card_not_owned", f"You own {holding.owned} of card {number}, not {copies}.")
    if copies > holding.unheld:
        raise Conflict(
            "card_staked",
            f"Wagers hold {holding.staked} of your {holding.owned} copies of {number} until they settle.",
        )
    now = timezone.now()
    cycles = states_of(giver.pk, card_set)
    cycles_record(resting_handover(cycles, holding, copies=copies, receiver_id=receiver.pk, moment=Moment(now)))
    ledger.move(giver.pk, receiver.pk, number, copies, kind=LedgerEntry.Kind.TRADED, effective_at=now)
    ledger.save()
    debts = Debt.objects.filter(debtor=giver, creditor=receiver, card_set=card_set, number=number, cleared_at=None)
    cleared = Debt.objects.filter(pk__in=debts.order_by("id")[:copies]).update(cleared_at=now)
    audit_record("gift_made", f"player:{receiver.pk}", actor=giver, number=number, copies=copies)
    cards_moved.send(None, player_ids=[giver.pk, receiver.pk])
    return cleared
