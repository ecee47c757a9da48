"""What the weather is likely to do, taking every unknown Weather card to be any type with equal chance."""

from collections import Counter
from functools import cache, lru_cache

from engine.plantopia.cards import TOP_LEVEL, WEATHER_CARDS, Growth
from engine.plantopia.species import SKY, LevelsBySky


@cache
def skies(cards: int) -> tuple[tuple[int, float], ...]:
    """Each sky that so many unknown cards can make, with its chance."""
    if not cards:
        return ((0, 1.0),)
    chances: dict[int, float] = {}
    for sky, chance in skies(cards - 1):
        for unit in SKY.values():
            chances[sky + unit] = chances.get(sky + unit, 0) + chance / len(SKY)
    return tuple(chances.items())


@lru_cache(maxsize=4096)
def level_chances(growth: Growth, level: int, rounds: int) -> tuple[float, ...]:
    """The chance of each level, from 0 up, after so many Weather phases."""
    if not rounds:
        return tuple(float(each == level) for each in range(TOP_LEVEL + 1))
    chances = [0.0] * (TOP_LEVEL + 1)
    for reached, chance in enumerate(level_chances(growth, level, rounds - 1)):
        for levels, share in _one_phase(growth):
            chances[min(TOP_LEVEL, reached + levels)] += chance * share
    return tuple(chances)


@lru_cache(maxsize=4096)
def likely_level(growth: Growth, level: int, rounds: int) -> float:
    return sum(each * chance for each, chance in enumerate(level_chances(growth, level, rounds)))


@lru_cache(maxsize=4096)
def chance_to_reach(growth: Growth, level: int, rounds: int, wanted: int) -> float:
    return sum(level_chances(growth, level, rounds)[wanted:])


@lru_cache(maxsize=256)
def _one_phase(growth: Growth) -> tuple[tuple[int, float], ...]:
    """Levels gained, with their chances. The player's own card is a type that the plant needs."""
    levels = LevelsBySky(growth)
    own_cards = Counter({unit: getattr(growth, weather) for weather, unit in SKY.items()})
    chances: dict[int, float] = {}
    for own in own_cards.elements():
        for sky, chance in skies(WEATHER_CARDS - 1):
            gained = levels[sky + own]
            chances[gained] = chances.get(gained, 0) + chance / own_cards.total()
    return tuple(chances.items())
