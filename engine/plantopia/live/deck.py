"""The order of the cards, which replay does not know. Stored games are dealt again, so none of it may change."""

from collections.abc import Iterable
from typing import TypeVar

import msgspec

from engine.live import draw_lot
from engine.plantopia.cards import WEATHER_CARDS, WEATHERS, Weather

T = TypeVar("T")

FACE_UP = {2: 2, 3: 1, 4: 1, 5: 0}
"""How many of the Weather deck's cards are shown before anyone chooses, by the number of players."""


def shuffled(things: Iterable[T], seed: str, occasion: str, count: int | None = None) -> tuple[T, ...]:
    """All of them in an order drawn by lot, or only the first `count`."""
    left = list(things)
    places = range(len(left) if count is None else count)
    return tuple(left.pop(draw_lot(seed, f"{occasion}, place {place + 1}", len(left))) for place in places)


class Deck(msgspec.Struct, frozen=True):
    cards: tuple[str, ...] = ()
    """From the top."""
    shuffles: int = 0

    def refilled(self, cards: Iterable[str], seed: str) -> "Deck":
        """Sorted first, so that the order in which cards were discarded decides nothing."""
        shuffles = self.shuffles + 1
        return Deck(self.cards + shuffled(sorted(cards), seed, f"shuffle {shuffles}"), shuffles)

    def draw(self, count: int, discards: list[str], seed: str) -> tuple[tuple[str, ...], "Deck"]:
        """The cards, which are fewer if even the discards run out, and the deck that is left."""
        deck = self.refilled(discards, seed) if count > len(self.cards) and discards else self
        return deck.cards[:count], Deck(deck.cards[count:], deck.shuffles)


def weather_from_deck(players: int, seed: str, round_: int) -> tuple[Weather, ...]:
    """Each character that nobody plays adds one card of each type to the deck, and one to what is taken from it."""
    unused = WEATHER_CARDS - players
    return shuffled(WEATHERS * unused, seed, f"round {round_}, weather", unused)
