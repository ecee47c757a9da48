"""Entering and removing a player's own cards."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from django.db import IntegrityError, transaction
from django.utils import timezone

from accounts.audit import audit_record
from accounts.models import Player
from collection.card_lists import MAX_QUANTITY
from collection.ledger import Ledger
from collection.models import CardSet, Holding, LedgerEntry
from collection.signals import cards_moved
from common.locking import Lockable, lock
from common.refusals import BadInput, Conflict


@dataclass(frozen=True)
class CardChange:
    number: str
    before: int
    after: int


@dataclass
class ImportReport:
    dry_run: bool
    changes: list[CardChange] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


@transaction.atomic
def collection_import(
    *,
    player: Player,
    card_set: CardSet,
    quantities: Mapping[str, int],
    mode: Literal["add", "set"],
    dry_run: bool = False,
) -> ImportReport:
    """All or nothing. `set` changes only the numbers listed, and never removes a staked copy."""
    lock(Lockable.PLAYER, [player.pk])
    ledger = Ledger(card_set, [player.pk])
    report, now = ImportReport(dry_run), timezone.now()
    for number, quantity in sorted(quantities.items()):
        holding = ledger.holding(player.pk, number)
        wanted = holding.owned + quantity if mode == "add" else quantity
        if wanted < holding.staked:
            wanted = holding.staked
            report.warnings.append(f"Card {number} stays at {wanted}: a wager holds it until that is settled.")
        if change := wanted - holding.owned:
            _check_limit(holding, wanted)
            report.changes.append(CardChange(number, holding.owned, wanted))
            kind = LedgerEntry.Kind.ENTERED if change > 0 else LedgerEntry.Kind.REMOVED
            ledger.enter(player.pk, number, change, kind=kind, effective_at=now)
    entered = [change.number for change in report.changes if not change.before]
    _check_one_of_ones(player, card_set, entered)
    if report.changes and not dry_run:
        try:
            with transaction.atomic():
                ledger.save()
        except IntegrityError:
            # Another player entered the same 1-of-1 since the check; the constraint chose between them.
            _check_one_of_ones(player, card_set, entered)
            raise
        audit_record("cards_imported", f"player:{player.pk}", actor=player, cards=len(report.changes))
        cards_moved.send(None, player_ids=[player.pk])
    return report


def _check_limit(holding: Holding, wanted: int) -> None:
    if holding.one_of_one and wanted > 1:
        message = f"Card {holding.number} is a 1-of-1, and this would give you {wanted} of it."
        raise BadInput("one_of_one_duplicated", message)
    if wanted > max(MAX_QUANTITY, holding.owned):
        message = f"This would give you {wanted} of card {holding.number}; the limit is {MAX_QUANTITY}."
        raise BadInput("quantity_limit", message)


def _check_one_of_ones(player: Player, card_set: CardSet, numbers: list[str]) -> None:
    taken = Holding.objects.filter(card_set=card_set, number__in=numbers, one_of_one=True, owned__gt=0)
    if holding := taken.exclude(player=player).order_by("number").first():
        raise Conflict(
            "one_of_one_taken",
            f"Card {holding.number} is a 1-of-1 and is already in another collection, so nothing was "
            "imported. If you hold it, send a claim to ask a site administrator, and import the rest "
            "without it.",
            number=holding.number,
        )
