"""What a log shows of one player at one moment."""

import msgspec

from engine.plantopia.cards import Weather
from engine.plantopia.piles import Piles
from engine.plantopia.scoring import score_garden
from engine.plantopia.table import Seat


class PlantView(msgspec.Struct, frozen=True):
    number: int
    card: str
    name: str
    level: int
    points: int


class GardenView(msgspec.Struct, frozen=True):
    player: str
    character: str | None
    plants: tuple[PlantView, ...]
    hand: int
    bonus_weather: int
    bonus_types: tuple[Weather, ...]
    """Empty on a score sheet, which only counts them."""
    score: int
    """What the garden would score if the game ended now."""
    cards: tuple[str, ...] | None = None
    """The ids of the cards in hand, where the log has open hands."""


def view_of(seat: Seat, piles: Piles | None) -> GardenView:
    garden = score_garden(seat)
    plants = tuple(
        PlantView(number, plant["card"], plant["name"], plant["level"], plant["points"])
        for number, plant in zip(seat.plants, garden["plants"], strict=True)
    )
    return GardenView(
        player=seat.name,
        character=None if seat.character is None else seat.character.id,
        plants=plants,
        hand=seat.hand,
        bonus_weather=garden["bonus_weather"],
        bonus_types=tuple(sorted(seat.bonus)),
        score=garden["score"],
        cards=None if piles is None else tuple(piles.hands[seat.name]),
    )
