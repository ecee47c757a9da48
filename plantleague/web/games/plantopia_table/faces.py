"""A card, or a character's power, in words and symbols. All of it comes from the edition's data."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

from django.utils.text import capfirst

from engine.plantopia.cards import (
    WEATHERS,
    Card,
    Character,
    CountsAs,
    DrawCards,
    Effect,
    FreeGrowth,
    GainWeather,
    ScoreFlat,
    ScoringEffect,
    Weather,
    kind_in_words,
)
from engine.plantopia.scoring import COUNTED_IN_WORDS
from engine.wording import counted, listed

_TONES = 4
_GROWN = {
    "self": "this plant",
    "other": "another plant",
    "any": "any plant",
    "any_baby": "a Baby plant",
    "treevolved_of_same_family": "a Treevolved plant of its family",
    "all_of_chosen_family": "all your plants of one family",
}
_TRIGGERS = {
    "setup": "At the start",
    "after_planting_baby": "When you plant a Baby",
    "after_planting_treevolved": "When you plant a Treevolved plant",
}


class Face(NamedTuple):
    card: Card
    kind: str
    art: str
    """The id of its sprite."""
    tone: int
    """Tells cards of one kind apart at a glance."""
    price: str
    symbols: tuple[Weather, ...]
    growth: str
    on_plant: tuple[str, ...]
    at_scoring: tuple[str, ...]


@lru_cache(maxsize=1024)
def face_of(card: Card) -> Face:
    symbols = tuple(weather for weather in WEATHERS for _ in range(getattr(card.growth, weather)))
    baby = card.stage == "baby"
    return Face(
        card=card,
        kind=kind_in_words(f"{card.stage}_{card.family}"),
        art=card.family if baby else f"treevolved-{card.family}",
        tone=crc32(card.id.encode()) % _TONES,
        price=f"Costs {cards_in_words(card.cost)}" if baby else f"Replaces {_baby_wanted(card)}",
        symbols=symbols,
        growth=weather_in_words(symbols),
        on_plant=tuple(capfirst(_effect(effect)) for effect in card.on_plant),
        at_scoring=tuple(map(_scoring, card.at_scoring)),
    )


def power_in_words(character: Character) -> str:
    effects = listed([_effect(effect) for effect in character.effects]) or "nothing happens"
    if character.trigger != "activated":
        return f"{_TRIGGERS[character.trigger]}, {effects}."
    often = "Once" if character.limit_per_round == 1 else f"Up to {character.limit_per_round} times"
    babies = character.cost.discard_baby_cards_from_hand
    price = f"pay {counted(babies, 'Baby card')} to " if babies else ""
    return f"{often} a round, {price}{effects}."


def _baby_wanted(card: Card) -> str:
    """What a Treevolved card is planted in place of."""
    baby = kind_in_words(f"baby_{card.family}")
    return f"a {baby} of level {card.cost}+" if card.cost else f"a {baby}"


def weather_in_words(cards: Iterable[str]) -> str:
    every = list(cards)
    return listed([f"{every.count(weather)} {weather}" for weather in WEATHERS if weather in every])


def cards_in_words(count: int) -> str:
    return counted(count, "card") if count else "no card"


def _effect(effect: Effect) -> str:
    match effect:
        case DrawCards(count, keep):
            return f"draw {counted(count, 'card')}" if keep == count else f"draw {count} and keep {keep}"
        case GainWeather(weather):
            return "take any Bonus Weather" if weather == "any" else f"take a Bonus {weather}"
        case FreeGrowth(target, levels):
            return f"grow {_GROWN[target]} by {levels}"
    return "take another action"


def _scoring(effect: ScoringEffect) -> str:
    if isinstance(effect, CountsAs):
        return f"Counts as {counted(effect.count, 'plant')} in scoring"
    points = f"+{counted(effect.points, 'point')}"
    if isinstance(effect, ScoreFlat):
        return points
    if effect.what == "plant_of_kind":
        one = listed([kind_in_words(kind) for kind in effect.kinds], "or")
        many = f"{one} plants"
    else:
        one, many = COUNTED_IN_WORDS[effect.what]
    return f"{points} for each {one}" if effect.divisor == 1 else f"{points} for every {effect.divisor} {many}"
