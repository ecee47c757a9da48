"""What is printed on the cards, as an edition's file holds it. An effect is data that `effects` carries out."""

from typing import Annotated, Literal, get_args

import msgspec
from msgspec import Meta

Weather = Literal["sun", "rain", "wind"]
Family = Literal["tree", "flower", "cactus"]
Stage = Literal["baby", "treevolved"]
Kind = Literal["baby_tree", "baby_flower", "baby_cactus", "treevolved_tree", "treevolved_flower", "treevolved_cactus"]
Target = Literal["self", "other", "any", "any_baby", "treevolved_of_same_family", "all_of_chosen_family"]
Trigger = Literal["setup", "after_planting_baby", "after_planting_treevolved", "activated"]
WEATHERS: tuple[Weather, ...] = get_args(Weather)
FAMILIES: tuple[Family, ...] = get_args(Family)

TOP_LEVEL = 3
PLANTERS = 5
STARTING_HAND = 6
DRAW_ACTION_CARDS = 5
WEATHER_CARDS = 5
BONUS_OF_EACH_WEATHER = 3
TREEVOLVED_TO_END = 4

MAX_EFFECTS = 10
MAX_CARD_NAME_CHARACTERS = 100

CardName = Annotated[str, Meta(min_length=1, max_length=MAX_CARD_NAME_CHARACTERS)]
Amount = Annotated[int, Meta(ge=0, le=20)]
Count = Annotated[int, Meta(ge=1, le=20)]
Symbols = Annotated[int, Meta(ge=0, le=WEATHER_CARDS)]


class _Printed(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    pass


class _Effect(_Printed, frozen=True, tag_field="op", omit_defaults=True):
    pass


class DrawCards(_Effect, frozen=True, tag="draw"):
    count: Count
    keep: Count


class GainWeather(_Effect, frozen=True, tag="gain_weather"):
    weather: Literal["sun", "rain", "wind", "any"]


class FreeGrowth(_Effect, frozen=True, tag="grow"):
    target: Target
    levels: Annotated[int, Meta(ge=1, le=TOP_LEVEL)]


class ExtraAction(_Effect, frozen=True, tag="extra_action"):
    pass


class ScorePer(_Effect, frozen=True, tag="score_per"):
    what: Literal["plant_of_kind", "distinct_kind", "level_3_plant", "hand_card"]
    points: Amount
    divisor: Count = 1
    kinds: Annotated[tuple[Kind, ...], Meta(max_length=len(get_args(Kind)))] = ()


class ScoreFlat(_Effect, frozen=True, tag="score_flat"):
    points: Amount


class CountsAs(_Effect, frozen=True, tag="counts_as"):
    count: Count


Effect = DrawCards | GainWeather | FreeGrowth | ExtraAction
ScoringEffect = ScorePer | ScoreFlat | CountsAs


class Growth(_Printed, frozen=True):
    """The weather that grows a plant by one level."""

    sun: Symbols = 0
    rain: Symbols = 0
    wind: Symbols = 0


class Card(_Printed, frozen=True):
    id: CardName
    name: CardName
    family: Family
    stage: Stage
    cost: Amount
    growth: Growth
    points_per_level: Amount
    copies: Count
    on_plant: Annotated[tuple[Effect, ...], Meta(max_length=MAX_EFFECTS)] = ()
    at_scoring: Annotated[tuple[ScoringEffect, ...], Meta(max_length=MAX_EFFECTS)] = ()


class PowerCost(_Printed, frozen=True):
    discard_baby_cards_from_hand: Amount = 0


class Character(_Printed, frozen=True, omit_defaults=True):
    """`cost` and `limit_per_round` apply to a power that the player activates."""

    id: CardName
    trigger: Trigger
    effects: Annotated[tuple[Effect, ...], Meta(max_length=MAX_EFFECTS)]
    cost: PowerCost = PowerCost()
    limit_per_round: Count = 1


class Rules(_Printed, frozen=True):
    """The rules that differ between printings. A `grow_limit` of None is no limit."""

    draw_keep: Annotated[int, Meta(ge=1, le=DRAW_ACTION_CARDS)]
    grow_limit: Count | None
    bonus_shortage: Literal["take_from_player", "other_type_first"]


def kind_in_words(kind: str) -> str:
    """`baby_tree` as "Baby Tree"."""
    return kind.replace("_", " ").title()
