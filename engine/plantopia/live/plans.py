"""Imagining a Planting action through to its end, with the best choice at each point."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from engine.plantopia.cards import (
    DRAW_ACTION_CARDS,
    FAMILIES,
    Character,
    DrawCards,
    Effect,
    ExtraAction,
    FreeGrowth,
    GainWeather,
)
from engine.plantopia.edition import Edition
from engine.plantopia.effects import power_after, wanted_instead
from engine.plantopia.live.appraisal import Appraiser, Holding
from engine.plantopia.species import Species
from engine.plantopia.table import Plant, Seat

NEW = 0
"""Stands for the number of the plant that is being planted."""
_ACTION_POINTS = 3.0


class Plan(NamedTuple):
    worth: float
    after: Holding


class Planner:
    def __init__(self, now: Holding, character: Character | None, edition: Edition, rounds: int) -> None:
        self.now, self.appraiser = now, Appraiser(now, edition, rounds)
        self._seat, self._edition = Seat("", plants=dict(now.garden), character=character), edition

    def rest(self) -> Plan:
        return self.plan(self.now)

    def draw(self) -> Plan:
        return self.plan(self.now, self.appraiser.draw_worth(DRAW_ACTION_CARDS, self._edition.rules.draw_keep))

    def grow(self, numbers: Sequence[int]) -> Plan:
        price = sum(self.now.garden[number].species.cost for number in numbers)
        return self.plan(self.appraiser.spend(self.now.grown(numbers, 1), price, self.now.hand)[0])

    def power(self) -> Plan:
        """The power's price, and the actions that it buys."""
        character = self._seat.character
        assert character is not None
        babies = [card for card in self.now.hand if card.baby]
        after, _ = self.appraiser.spend(self.now, character.cost.discard_baby_cards_from_hand, babies)
        return self.plan(after, _ACTION_POINTS * len(character.effects))

    def plant(self, card: Species) -> Plan:
        if card.baby:
            return self.plant_over(card, None)
        plans = (
            self.plant_over(card, number)
            for number, plant in self.now.garden.items()
            if plant.pays_for(card) and self._seat.has_room(plant)
        )
        return max(plans, key=lambda plan: plan.worth)

    def plant_over(self, card: Species, replacing: int | None) -> Plan:
        after, more = self.placed(card, replacing), 0.0
        if card.baby:
            after, _ = self.appraiser.spend(after, card.cost, after.hand)
        for effect in (*card.card.on_plant, *self.power_after(card)):
            match effect:
                case DrawCards(count, keep):
                    more += self.appraiser.draw_worth(count, keep)
                case GainWeather():
                    after = after._replace(bonus=after.bonus + 1)
                case ExtraAction():
                    more += _ACTION_POINTS
                case FreeGrowth(levels=levels):
                    choices = [after.grown(numbers, levels) for numbers in _targets(effect, after)]
                    after = max(choices, key=self.appraiser.worth, default=after)
        return self.plan(after, more)

    def placed(self, card: Species, replacing: int | None) -> Holding:
        """With the card in the garden, before its price and its effects."""
        garden = {number: plant for number, plant in self.now.garden.items() if number != replacing}
        return self.now.less(card)._replace(garden=garden | {NEW: Plant(card, 0)})

    def power_after(self, card: Species) -> Sequence[Effect]:
        return power_after(self._seat, card)

    def plan(self, after: Holding, more: float = 0) -> Plan:
        return Plan(self.appraiser.worth(after) + more, after)


def of_family(holding: Holding, family: str | None) -> list[int]:
    return [number for number, plant in holding.garden.items() if plant.species.family == family]


def _targets(effect: FreeGrowth, holding: Holding) -> Iterable[Sequence[int]]:
    """Each set of plants that the effect could grow."""
    garden = holding.garden
    if effect.target == "self":
        return [[NEW]]
    if effect.target == "all_of_chosen_family":
        return [of_family(holding, family) for family in FAMILIES]
    return [[number] for number, plant in garden.items() if not wanted_instead(effect.target, plant, garden[NEW])]
