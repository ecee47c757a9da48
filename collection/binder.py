"""A collection laid over its whole set: searched, filtered and sorted."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal

import msgspec

from collection.availability import CardCount
from collection.card_lists import cards_matching
from collection.editions import card_names
from collection.models import Edition, Listing

Showing = Literal["all", "owned", "missing", "available", "resting", "staked", "wanted", "for_trade"]
Order = Literal["number", "name", "owned", "light", "water", "humidity", "rarity", "care"]


class Pocket(msgspec.Struct):
    number: str
    card: dict[str, Any]
    owned: int = 0
    resting: int = 0
    staked: int = 0
    available: int = 0
    wanted: int = 0
    for_trade: int = 0


class Completion(msgspec.Struct):
    kind: str
    owned: int
    of: int


def pockets_of(edition: Edition, counts: Iterable[CardCount], listings: Mapping[str, Listing]) -> list[Pocket]:
    pockets = {card["number"]: Pocket(card["number"], card) for card in edition.data["cards"]}
    for each in counts:
        pockets[each.number] = Pocket(
            each.number, pockets[each.number].card, each.owned, each.resting, each.staked, each.available
        )
    for number, listing in listings.items():
        pockets[number].wanted, pockets[number].for_trade = (
            listing.wanted,
            min(listing.for_trade, pockets[number].owned),
        )
    return list(pockets.values())


def completion(pockets: list[Pocket]) -> list[Completion]:
    """How many different cards of each kind are owned."""
    printed = Counter(pocket.card["kind"] for pocket in pockets)
    owned = Counter(pocket.card["kind"] for pocket in pockets if pocket.owned)
    return [Completion(kind, owned[kind], count) for kind, count in printed.items()]


def leaf_through(
    pockets: list[Pocket],
    edition: Edition,
    *,
    search: str = "",
    kind: str = "",
    show: Showing = "all",
    sort: Order = "number",
) -> list[Pocket]:
    """Scores sort from the highest, with cards that have none last."""
    found = set(cards_matching(search, card_names(edition))) if search.strip() else None
    shown = [
        pocket
        for pocket in pockets
        if (found is None or pocket.number in found)
        and kind in ("", pocket.card["kind"])
        and (show == "all" or (not pocket.owned if show == "missing" else getattr(pocket, show)))
    ]
    keys: dict[str, Callable[[Pocket], Any]] = {
        "number": lambda pocket: pocket.number,
        "name": lambda pocket: (pocket.card["name"] is None, (pocket.card["name"] or "").casefold()),
        "owned": lambda pocket: -pocket.owned,
    }
    return sorted(shown, key=keys.get(sort) or (lambda pocket: -(pocket.card[sort] or 0)))
