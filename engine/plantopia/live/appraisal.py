"""What a garden and a hand are likely to be worth when the game ends, in points."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from math import comb
from typing import NamedTuple

from engine.plantopia.cards import TOP_LEVEL, ScorePer
from engine.plantopia.edition import Edition
from engine.plantopia.live.forecast import chance_to_reach, likely_level
from engine.plantopia.live.view_types import GardenView
from engine.plantopia.scoring import CHARACTER_WEATHER_CARDS, count_for
from engine.plantopia.species import Species
from engine.plantopia.table import Plant

# These weights are estimates. A card in hand is worth only a share of its plant, as planting takes an action.
_SHARE_WITH_BABY_PLANTED = 0.6
_SHARE_WITH_BABY_IN_HAND = 0.25
_SHARE_WITHOUT_BABY = 0.12
_SPARE_BABY = 1.0
"""A planted Baby that no card in hand is waiting for, as one may yet be drawn."""
_BABY_GIVEN_UP = 3
_CARD_AS_PAYMENT = 0.7
_EACH_FURTHER_CARD = 0.88
_BONUS_WEATHER = 0.7
_CARDS_WEIGHED = 4
"""Of a bigger price, the rest is paid with the least promising cards. This bounds the work in any edition."""


Garden = Mapping[int, Plant]
"""By each plant's number. Holdings share their plants, so none is ever changed in place."""
Hand = tuple[Species, ...]


class Holding(NamedTuple):
    """All that one player has."""

    garden: Garden
    hand: Hand
    bonus: int

    def grown(self, numbers: Iterable[int], levels: int) -> "Holding":
        garden = dict(self.garden)
        for number in numbers:
            plant = garden[number]
            garden[number] = Plant(plant.species, min(TOP_LEVEL, plant.level + levels))
        return Holding(garden, self.hand, self.bonus)

    def plus(self, card: Species) -> "Holding":
        return Holding(self.garden, (*self.hand, card), self.bonus)

    def less(self, card: Species) -> "Holding":
        index = self.hand.index(card)
        return Holding(self.garden, self.hand[:index] + self.hand[index + 1 :], self.bonus)


def garden_of(view: GardenView, edition: Edition) -> Garden:
    return {plant.number: Plant(edition.species[plant.card], plant.level) for plant in view.plants}


def likely_score(plants: Sequence[Plant], cards: int, rounds: int) -> float:
    """After so many more Weather phases and no actions. `cards` counts Plant cards and Bonus Weather in hand."""
    return sum([_likely_points(plant, plants, cards, rounds) for plant in plants])


def _likely_points(plant: Plant, plants: Sequence[Plant], cards: int, rounds: int) -> float:
    species = plant.species
    points = species.card.points_per_level * likely_level(species.card.growth, plant.level, rounds)
    for effect in species.score_per:
        points += effect.points * _likely_count(effect, plants, cards, rounds) / effect.divisor
    return points + species.scores_by_level[0]["bonus_points"]


def _likely_count(effect: ScorePer, plants: Sequence[Plant], cards: int, rounds: int) -> float:
    if effect.what == "level_3_plant":
        return sum([chance_to_reach(each.species.card.growth, each.level, rounds, TOP_LEVEL) for each in plants])
    return count_for(effect, plants, cards + CHARACTER_WEATHER_CARDS)


class Appraiser:
    """Values holdings that are a move or two from `now`, with `rounds` Weather phases still to come."""

    def __init__(self, now: Holding, edition: Edition, rounds: int) -> None:
        self.rounds = rounds
        self._now, self._edition = now, edition
        self._future = min(1.0, max(0, rounds - 1) / 3)
        """How much it counts to have something in reserve. In the last round it does not."""
        self._promises: dict[Species, float] = {}

    def worth(self, holding: Holding) -> float:
        plants, cards = list(holding.garden.values()), len(holding.hand) + holding.bonus
        return likely_score(plants, cards, self.rounds) + self._future * self._reserves(holding)

    def spend(self, holding: Holding, count: int, among: Sequence[Species]) -> tuple[Holding, list[Species]]:
        """Give up the `count` cards that are missed least."""
        left, spent = sorted(among, key=self.promise), []
        for to_go in range(min(count, len(left)), 0, -1):
            card = left[0]
            if to_go <= _CARDS_WEIGHED:
                worst_of_each_kind = {each.kind: each for each in reversed(left)}.values()
                kept = {each: self._reserves(holding.less(each)) for each in reversed(worst_of_each_kind)}
                card = max(kept, key=kept.__getitem__)
            left.remove(card)
            spent.append(card)
            holding = holding.less(card)
        return holding, spent

    def draw_worth(self, count: int, keep: int) -> float:
        """What it adds, on average, to keep the best of so many unseen cards."""
        total = better = 0.0
        for gain, share in self._unseen:
            rank = better + share / 2
            kept = sum(
                comb(count - 1, ahead) * rank**ahead * (1 - rank) ** (count - 1 - ahead)
                for ahead in range(min(keep, count))
            )
            total += gain * count * share * kept
            better += share
        return total

    @cached_property
    def _unseen(self) -> list[tuple[float, float]]:
        """What one more card would add, and the share of the cards that would add that much. The best are first."""
        now = self._now
        copies = Counter(self._edition.copies)
        copies -= Counter(card.id for card in (*now.hand, *(plant.species for plant in now.garden.values())))
        plants, cards = list(now.garden.values()), len(now.hand) + now.bonus
        any_card = likely_score(plants, cards + 1, self.rounds) - likely_score(plants, cards, self.rounds)
        reserves, gains = self._reserves(now), Counter[float]()
        for card, count in copies.items():
            gains[self._reserves(now.plus(self._edition.species[card])) - reserves] += count
        unseen = copies.total()
        return sorted(((any_card + self._future * gain, count / unseen) for gain, count in gains.items()), reverse=True)

    def _reserves(self, holding: Holding) -> float:
        """The worth of what scores nothing yet. Each Treevolved card in hand, the best first, claims a Baby."""
        hand = holding.hand
        planted = [plant for plant in holding.garden.values() if plant.species.baby]
        held = [card.family for card in hand if card.baby]
        worth = _CARD_AS_PAYMENT * (1 - _EACH_FURTHER_CARD ** len(hand)) / (1 - _EACH_FURTHER_CARD)
        worth += _BONUS_WEATHER * holding.bonus + _SPARE_BABY / 2 * len(set(held))
        # There is time to plant only so many.
        for card in sorted([card for card in hand if not card.baby], key=self.promise, reverse=True)[: self.rounds]:
            share = _SHARE_WITHOUT_BABY
            if babies := [plant for plant in planted if plant.species.family == card.family]:
                baby = max(babies, key=lambda plant: plant.level)
                planted.remove(baby)
                soon = sum([chance_to_reach(baby.species.card.growth, baby.level, wait, card.cost) for wait in (1, 2)])
                share = _SHARE_WITH_BABY_IN_HAND + (_SHARE_WITH_BABY_PLANTED - _SHARE_WITH_BABY_IN_HAND) * soon / 2
                worth += _SPARE_BABY
            elif card.family in held:
                held.remove(card.family)
                share = _SHARE_WITH_BABY_IN_HAND
            worth += share * self.promise(card)
        return worth + _SPARE_BABY * len(planted)

    def promise(self, card: Species) -> float:
        """Roughly what a card would add if it were planted next round, less its price."""
        if card not in self._promises:
            new, cards = Plant(card, 0), len(self._now.hand) + self._now.bonus
            points = _likely_points(new, [*self._now.garden.values(), new], cards, max(0, self.rounds - 1))
            price = card.cost if card.baby else _BABY_GIVEN_UP
            self._promises[card] = max(0.0, points + len(card.card.on_plant) - price)
        return self._promises[card]
