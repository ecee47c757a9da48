"""Where every Plant card is, for a log that names the hidden ones. `Tabletop` does the counting."""

from collections.abc import Iterable, Sequence
from copy import copy

from msgspec import UNSET

from engine.decoding import Steps
from engine.plantopia.edition import Edition
from engine.plantopia.fouls import Foul
from engine.plantopia.log import Step
from engine.plantopia.species import Species
from engine.wording import counted


class Piles:
    """Cards are held by id. The deck's order is unknown, so it is only the copies left of each."""

    __slots__ = ("deck", "deck_size", "discards", "edition", "hands")

    def __init__(self, edition: Edition, players: Iterable[str]) -> None:
        self.edition = edition
        self.deck = edition.copies.copy()
        self.deck_size = edition.size
        self.discards: list[str] = []
        self.hands: dict[str, list[str]] = {player: [] for player in players}

    def copy(self) -> "Piles":
        twin = copy(self)
        twin.deck = self.deck.copy()
        twin.discards = self.discards.copy()
        twin.hands = {player: hand.copy() for player, hand in self.hands.items()}
        return twin

    def deal(self, player: str, typed: Sequence[str], due: int, field: str) -> None:
        """Cards that go straight to the hand, from a field that lists them by player."""
        self.hands[player] += self._take(player, typed, due, (field, player) if typed else (field,))

    def draw(self, step: Step, due: int, keep: int) -> None:
        player = step.player
        drawn = self._take(player, step.drawn or (), due, () if step.drawn is UNSET else ("drawn",))
        kept = drawn.copy() if step.kept is UNSET else step.kept
        if len(kept) != keep:
            message = f"{player} keeps {keep} of the {counted(due, 'card')} drawn, not {len(kept)}."
            raise Foul("wrong_draw", player, message, *(() if step.kept is UNSET else ("kept",)))
        for slot, name in enumerate(kept):
            if name not in drawn:
                name = self._among(drawn, name, "wrong_draw", player, "keep", "not among the cards drawn", "kept", slot)
            drawn.remove(name)
            self.hands[player].append(name)
        self.discards += drawn

    def pay(self, step: Step, cost: int, *, babies_only: bool = False) -> None:
        player, paid = step.player, step.paid or ()
        hand, discards = self.hands[player], self.discards
        for slot, name in enumerate(paid):
            if name not in hand:
                name = self._among(hand, name, "card_not_in_hand", player, "pay", "none left in hand", "paid", slot)
            hand.remove(name)
            discards.append(name)
        if len(paid) != cost:
            message = f"{player} must pay {counted(cost, 'card')}, not {len(paid)}."
            raise Foul("wrong_payment", player, message, *(() if step.paid is UNSET else ("paid",)))
        if babies_only:
            for slot, name in enumerate(discards[len(discards) - cost :]):
                if not (species := self.edition.species[name]).baby:
                    message = f"{player}'s power takes Baby cards, and {species.name} is Treevolved."
                    raise Foul("wrong_payment", player, message, "paid", slot)

    def play(self, player: str, species: Species) -> None:
        hand = self.hands[player]
        if species.id not in hand:
            raise Foul("card_not_in_hand", player, f"{player} does not hold {species.name} to plant it.", "card")
        hand.remove(species.id)

    def discard_hand(self, player: str) -> None:
        self.discards += self.hands[player]
        self.hands[player] = []

    def _take(self, player: str, typed: Sequence[str], due: int, at: Steps) -> list[str]:
        if len(typed) != due:
            message = f"{player} draws {counted(due, 'card')} here, but the log names {len(typed)}."
            raise Foul("wrong_draw", player, message, *at)
        deck = self.deck
        taken: list[str] = []
        for name in typed:
            if not self.deck_size:
                self._reshuffle()
            if not deck.get(name):
                name = self._in_deck(player, name, *at, len(taken))
            deck[name] -= 1
            self.deck_size -= 1
            taken.append(name)
        return taken

    def _reshuffle(self) -> None:
        for name in self.discards:
            self.deck[name] += 1
        self.deck_size = len(self.discards)
        self.discards.clear()

    def _in_deck(self, player: str, typed: str, *at: str | int) -> str:
        species = self.edition.find(typed)
        if species is None:
            raise Foul("card_not_in_deck", player, self.edition.no_such_card(typed), *at)
        if not self.deck[species.id]:
            message = f"{player} draws {species.name}, but the deck has none left of the {species.card.copies} printed."
            raise Foul("card_not_in_deck", player, message, *at)
        return species.id

    def _among(self, cards: list[str], typed: str, code: str, player: str, use: str, lack: str, *at: str | int) -> str:
        species = self.edition.find(typed)
        if species is None:
            raise Foul(code, player, self.edition.no_such_card(typed), *at)
        if species.id not in cards:
            raise Foul(code, player, f"{player} cannot {use} {species.name}: {lack}.", *at)
        return species.id
