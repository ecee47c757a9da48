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
from collection.listings import listings_of, listings_set
from collection.models import CardSet, Holding, Import, LedgerEntry
from collection.signals import cards_moved
from common.locking import Lockable, lock
from common.refusals import BadInput, Conflict, NotFound


@dataclass(frozen=True)
class CardChange:
    number: str
    before: int
    after: int


@dataclass
class ImportReport:
    dry_run: bool
    id: int | None = None
    changes: list[CardChange] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


@transaction.atomic
def collection_import(
    *,
    player: Player,
    card_set: CardSet,
    quantities: Mapping[str, int],
    mode: Literal["add", "set"],
    for_trade: Mapping[str, int] | None = None,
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
    listed = {number: each.for_trade for number, each in listings_of(player, card_set).items()}
    offered = {n: copies + listed.get(n, 0) * (mode == "add") for n, copies in (for_trade or {}).items()}
    offered = {number: copies for number, copies in offered.items() if copies != listed.get(number, 0)}
    if (report.changes or offered) and not dry_run:
        _save(ledger, player, entered)
        listings_set(player=player, card_set=card_set, for_trade=offered)
        report.id = Import.objects.create(
            player=player,
            card_set=card_set,
            changes={change.number: change.after - change.before for change in report.changes},
            for_trade_before={number: listed.get(number, 0) for number in offered},
        ).pk
        audit_record("cards_imported", f"player:{player.pk}", actor=player, cards=len(report.changes))
    return report


@transaction.atomic
def import_undo(*, player: Player, import_id: int) -> ImportReport:
    """All or nothing. What has happened since stays, so it is refused if an added copy has left or is staked."""
    lock(Lockable.PLAYER, [player.pk])
    done = player.imports.select_related("card_set").filter(pk=import_id).first()
    if done is None:
        raise NotFound("unknown_import", f"You have no import {import_id}.")
    report, now = ImportReport(dry_run=False, id=import_id), timezone.now()
    if done.undone:
        return report
    ledger = Ledger(done.card_set, [player.pk])
    for number, change in sorted(done.changes.items()):
        holding = ledger.holding(player.pk, number)
        if change > holding.unheld:
            message = (
                f"A copy of {number} that this import added has left or is staked. Set the others' counts instead."
            )
            raise Conflict("cannot_undo", message)
        _check_limit(holding, holding.owned - change)
        report.changes.append(CardChange(number, holding.owned, holding.owned - change))
        ledger.enter(
            player.pk, number, -change, kind=LedgerEntry.Kind.REVERSED, reason="Import undone.", effective_at=now
        )
    _save(ledger, player, [change.number for change in report.changes if not change.before])
    listings_set(player=player, card_set=done.card_set, for_trade=done.for_trade_before)
    done.undone = True
    done.save(update_fields=["undone"])
    audit_record("import_undone", f"player:{player.pk}", actor=player, cards=len(report.changes))
    return report


def _save(ledger: Ledger, player: Player, entered: list[str]) -> None:
    try:
        with transaction.atomic():
            ledger.save()
    except IntegrityError:
        # Another player has the same 1-of-1, perhaps only since it was checked; the constraint chose between them.
        _check_one_of_ones(player, ledger.card_set, entered)
        raise
    cards_moved.send(None, player_ids=[player.pk])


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
