"""The state of a game. It changes in place, so live play moves on a copy, and it never leaves the engine."""

from copy import copy

import msgspec
from msgspec import UNSET

from engine.plantopia.cards import BONUS_OF_EACH_WEATHER, PLANTERS, TOP_LEVEL, WEATHERS, Character, Weather
from engine.plantopia.edition import Edition
from engine.plantopia.fouls import Foul
from engine.plantopia.log import PlantopiaLog, Step
from engine.plantopia.piles import Piles
from engine.plantopia.species import Species
from engine.wording import counted

_FULL_STOCK = dict.fromkeys(WEATHERS, BONUS_OF_EACH_WEATHER)


class Plant(msgspec.Struct, gc=False):
    species: Species
    level: int

    def grow(self, levels: int) -> None:
        level = self.level + levels
        self.level = level if level < TOP_LEVEL else TOP_LEVEL

    def pays_for(self, treevolved: Species) -> bool:
        own = self.species
        return own.baby and own.family == treevolved.family and self.level >= treevolved.cost


class Seat(msgspec.Struct, gc=False):
    name: str
    plants: dict[int, Plant] = {}
    """By number, in planting order."""
    bonus: list[Weather] = []
    bonus_unnamed: int = 0
    """A score sheet counts Bonus Weather without giving its types."""
    character: Character | None = None
    hand: int = 0
    planted: int = 0
    treevolved: int = 0
    actions_allowed: int = 0
    actions_taken: int = 0
    powers_used: int = 0

    def plant_numbered(self, number: int, *at: str | int) -> Plant:
        plant = self.plants.get(number)
        if plant is None:
            why = (
                "it was paid for a Treevolved plant" if 0 < number <= self.planted else f"{self.planted} planted so far"
            )
            raise Foul("unknown_plant", self.name, f"{self.name} has no plant number {number} ({why}).", *at)
        return plant

    def planters_used(self) -> int:
        return sum(plant.level < TOP_LEVEL for plant in self.plants.values())

    def has_room(self, without: Plant | None = None) -> bool:
        """For one more plant, perhaps once another has been given up."""
        vacated = without is not None and without.level < TOP_LEVEL
        return len(self.plants) < PLANTERS or self.planters_used() - vacated < PLANTERS

    def copy(self) -> "Seat":
        plants = {number: Plant(plant.species, plant.level) for number, plant in self.plants.items()}
        return msgspec.structs.replace(self, plants=plants, bonus=self.bonus.copy())


class Tabletop:
    """Everything that lies before the players: their gardens and hands, the deck and the stock of Weather."""

    __slots__ = ("edition", "in_gardens", "piles", "seats", "stock", "undrawn")

    def __init__(self, log: PlantopiaLog, edition: Edition) -> None:
        self.edition = edition
        self.seats = {name: Seat(name) for name in log.players}
        self.stock = _FULL_STOCK.copy()
        self.in_gardens: dict[str, int] = {}
        # The deck and the discards together: an empty deck is refilled, so only their sum limits a draw.
        self.undrawn = edition.size
        self.piles = None if log.deal is UNSET else Piles(edition, log.players)

    def copy(self) -> "Tabletop":
        twin = copy(self)
        twin.seats = {name: seat.copy() for name, seat in self.seats.items()}
        twin.stock = self.stock.copy()
        twin.in_gardens = self.in_gardens.copy()
        twin.piles = None if self.piles is None else self.piles.copy()
        return twin

    def deal(self, seat: Seat, count: int) -> int:
        """Move cards to the hand, and say how many there were to move."""
        if count > self.undrawn:
            count = self.undrawn
        self.undrawn -= count
        seat.hand += count
        return count

    def draw(self, seat: Seat, step: Step, count: int, keep: int) -> None:
        available = self.undrawn
        kept = self.deal(seat, keep)
        if self.piles is not None:
            self.piles.draw(step, min(count, available), kept)

    def pay(self, seat: Seat, step: Step, cost: int, purpose: str, *, babies_only: bool = False) -> None:
        if cost > seat.hand:
            message = f"{seat.name} needs {counted(cost, 'card')} to pay for {purpose}, but has {seat.hand} to spare."
            raise Foul("cannot_pay", seat.name, message)
        seat.hand -= cost
        self.undrawn += cost
        if self.piles is not None:
            self.piles.pay(step, cost, babies_only=babies_only)

    def count_in(self, seat: Seat, species: Species, *at: str | int) -> None:
        """Note one more copy of the card in the gardens."""
        copies = self.in_gardens[species.id] = self.in_gardens.get(species.id, 0) + 1
        if copies > species.card.copies:
            message = f"{seat.name}'s {species.name} makes {copies} in the gardens, but the game has only {copies - 1}."
            raise Foul("too_many_copies", seat.name, message, *at)
