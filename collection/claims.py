"""Asking a site administrator about a 1-of-1."""

from django.db import transaction

from accounts.audit import audit_record
from accounts.models import Player
from collection.card_sets import check_number
from collection.models import CardSet, Holding, OneOfOneClaim
from common.refusals import Conflict


@transaction.atomic
def claim_make(*, player: Player, card_set: CardSet, number: str, message: str) -> OneOfOneClaim:
    """A second claim to the same card replaces the first one's message."""
    check_number(card_set, number, path="/number")
    holders = Holding.objects.filter(card_set=card_set, number=number, one_of_one=True, owned__gt=0)
    if not holders.exclude(player=player).exists():
        raise Conflict("nothing_to_claim", f"Card {number} is not a 1-of-1 that another player has entered.")
    claim, _ = OneOfOneClaim.objects.update_or_create(
        player=player, card_set=card_set, number=number, defaults={"message": message}
    )
    audit_record("one_of_one_claimed", f"claim:{claim.pk}", actor=player, number=number)
    return claim
