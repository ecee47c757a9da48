"""What each garden is worth and why, and the places that follow."""

from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import TypedDict

from engine.plantopia.cards import TOP_LEVEL, WEATHERS, ScorePer, kind_in_words
from engine.plantopia.species import PlantScore
from engine.plantopia.table import Plant, Seat
from engine.wording import counted, listed

CHARACTER_WEATHER_CARDS = len(WEATHERS)
COUNTED_IN_WORDS = {
    "distinct_kind": ("kind of plant", "kinds of plant"),
    "level_3_plant": ("plant at level 3", "plants at level 3"),
    "hand_card": ("card in hand", "cards in hand"),
}


class GardenScore(TypedDict):
    """One player in a verdict. `score`, `treevolved` and `cards_in_hand` decide the places, in that order."""

    plants: list[PlantScore]
    hand: int
    bonus_weather: int
    score: int
    treevolved: int
    cards_in_hand: int


def score_garden(seat: Seat) -> GardenScore:
    plants = seat.plants.values()
    bonus_weather = len(seat.bonus) + seat.bonus_unnamed
    cards_in_hand = seat.hand + CHARACTER_WEATHER_CARDS + bonus_weather
    scored = []
    score = treevolved = 0
    for plant in plants:
        species = plant.species
        entry = species.scores_by_level[plant.level].copy()
        for effect in species.score_per:
            points, why = _bonus(effect, count_for(effect, plants, cards_in_hand))
            entry["points"] += points
            entry["bonus_points"] += points
            entry["why"] += why
        if not species.baby:
            treevolved += species.weight
        score += entry["points"]
        scored.append(entry)
    return {
        "plants": scored,
        "hand": seat.hand,
        "bonus_weather": bonus_weather,
        "score": score,
        "treevolved": treevolved,
        "cards_in_hand": cards_in_hand,
    }


def places_by(merits: Mapping[str, tuple[int, ...]]) -> dict[str, int]:
    """The greatest merit is first. Equals share a place, and the next is left empty: 1, 1, 3."""
    order = sorted(merits.values(), reverse=True)
    return {player: order.index(merit) + 1 for player, merit in merits.items()}


def count_for(effect: ScorePer, plants: Collection[Plant], cards_in_hand: int) -> int:
    match effect.what:
        case "plant_of_kind":
            return sum([plant.species.weight for plant in plants if plant.species.kind in effect.kinds])
        case "distinct_kind":
            return len({plant.species.kind for plant in plants})
        case "level_3_plant":
            return [plant.level for plant in plants].count(TOP_LEVEL)
        case "hand_card":
            return cards_in_hand


@lru_cache(maxsize=1024)
def _bonus(effect: ScorePer, count: int) -> tuple[int, str]:
    points = effect.points * (count // effect.divisor)
    if effect.kinds:
        kinds = listed([kind_in_words(kind) for kind in effect.kinds], "or")
        things = counted(count, f"{kinds} plant")
    else:
        things = counted(count, *COUNTED_IN_WORDS[effect.what])
    rate = "each" if effect.divisor == 1 else f"for every {effect.divisor}"
    return points, f", plus {points} for {things} at {effect.points} {rate}"
