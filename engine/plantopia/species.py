"""A card with everything that replay asks of it worked out once."""

from typing import TypedDict

from engine.plantopia.cards import (
    TOP_LEVEL,
    WEATHERS,
    Card,
    CountsAs,
    DrawCards,
    FreeGrowth,
    GainWeather,
    Growth,
    ScoreFlat,
    ScorePer,
)

_BASE = 16
SKY = {weather: _BASE**digit for digit, weather in enumerate(WEATHERS)}
"""Adding these up packs any weather into one number, a "sky". No type comes up more than eight times."""


class PlantScore(TypedDict):
    """One plant in a verdict."""

    card: str
    name: str
    level: int
    points: int
    level_points: int
    bonus_points: int
    why: str


class LevelsBySky(dict[int, int]):
    """How far a plant grows under each sky, worked out when that sky is first seen."""

    def __init__(self, growth: Growth) -> None:
        self._needs = [(unit, need) for weather, unit in SKY.items() if (need := getattr(growth, weather))]

    def __missing__(self, sky: int) -> int:
        levels = self[sky] = int(min(sky // unit % _BASE // need for unit, need in self._needs))
        return levels


class Species:
    __slots__ = (
        "baby",
        "card",
        "chooses_family",
        "chooses_plant",
        "cost",
        "draws",
        "family",
        "gains",
        "id",
        "kind",
        "levels_by_sky",
        "name",
        "score_per",
        "scores_by_level",
        "weight",
    )

    def __init__(self, card: Card) -> None:
        self.card = card
        self.id = card.id
        self.name = card.name
        self.family = card.family
        self.cost = card.cost
        self.baby = card.stage == "baby"
        self.kind = f"{card.stage}_{card.family}"
        self.levels_by_sky = LevelsBySky(card.growth)
        targets = {effect.target for effect in card.on_plant if isinstance(effect, FreeGrowth)}
        self.chooses_family = "all_of_chosen_family" in targets
        self.chooses_plant = bool(targets - {"all_of_chosen_family", "self"})
        self.draws = any(isinstance(effect, DrawCards) for effect in card.on_plant)
        self.gains = sum(isinstance(effect, GainWeather) for effect in card.on_plant)
        self.weight = next((effect.count for effect in card.at_scoring if isinstance(effect, CountsAs)), 1)
        self.score_per = tuple(effect for effect in card.at_scoring if isinstance(effect, ScorePer))
        self.scores_by_level = tuple(_score_alone(card, level) for level in range(TOP_LEVEL + 1))


def _score_alone(card: Card, level: int) -> PlantScore:
    """The points that do not depend on the rest of the garden."""
    level_points = card.points_per_level * level
    flat = sum(effect.points for effect in card.at_scoring if isinstance(effect, ScoreFlat))
    why = f"{level_points} for level {level} at {card.points_per_level} a level"
    return PlantScore(
        card=card.id,
        name=card.name,
        level=level,
        points=level_points + flat,
        level_points=level_points,
        bonus_points=flat,
        why=f"{why}, plus a fixed {flat}" if flat else why,
    )
