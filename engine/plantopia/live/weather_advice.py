"""Choosing a Weather card, and then the Bonus Weather to add."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import product

from engine.plantopia.cards import TOP_LEVEL, WEATHER_CARDS, WEATHERS, Weather
from engine.plantopia.live.appraisal import Appraiser, Holding
from engine.plantopia.live.forecast import skies
from engine.plantopia.species import SKY


class SkyReader:
    def __init__(self, now: Holding, bonus: Sequence[Weather], afterwards: Appraiser) -> None:
        worth, held = afterwards.worth, Counter(bonus)
        before = worth(now)
        self._plants = [
            (plant.species.levels_by_sky, [worth(now.grown([number], up)) - before for up in range(TOP_LEVEL + 1)])
            for number, plant in now.garden.items()
            if plant.level < TOP_LEVEL
        ]
        """For each plant that can grow: its levels by sky, and what each number of levels would add."""
        price = before - worth(now._replace(bonus=now.bonus - 1))
        counts = sorted(product(*(range(count + 1) for count in held.values())), key=sum)
        plays = (tuple(Counter(dict(zip(held, each, strict=True))).elements()) for each in counts)
        self._plays = [(cards, _sky(cards), price * len(cards)) for cards in plays]
        """Each set of Bonus Weather that could be played, the smallest first, with its sky and what it costs."""

    def card(self, face_up: Sequence[Weather]) -> Weather:
        """The card that gains most on average, given the best Bonus Weather afterwards."""
        known, unknown = _sky(face_up), skies(WEATHER_CARDS - 1 - len(face_up))
        gain = cache(lambda sky: max(self._gains(sky)))
        return max(WEATHERS, key=lambda own: sum(chance * gain(known + SKY[own] + sky) for sky, chance in unknown))

    def bonus(self, shown: Sequence[Weather]) -> tuple[Weather, ...]:
        gains = self._gains(_sky(shown))
        return self._plays[gains.index(max(gains))][0]

    def _gains(self, sky: int) -> list[float]:
        return [
            sum([worths[min(TOP_LEVEL, levels[sky + added])] for levels, worths in self._plants]) - price
            for _, added, price in self._plays
        ]


def _sky(cards: Iterable[Weather]) -> int:
    return sum(SKY[card] for card in cards)
