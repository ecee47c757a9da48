"""The two editions that ship with the game: names and numbers only."""

import msgspec

from engine.plantopia.cards import (
    Card,
    Character,
    CountsAs,
    DrawCards,
    Effect,
    ExtraAction,
    Family,
    FreeGrowth,
    GainWeather,
    Growth,
    Kind,
    PowerCost,
    Rules,
    ScoreFlat,
    ScorePer,
    ScoringEffect,
    Stage,
)
from engine.plantopia.edition import Edition
from engine.plantopia.names import as_id

_CREDIT = "Plantopia is by Origame and Daylight Studios; none of their art or text is used."
_SOURCE = (
    "model-read from the card faces and tables in github.com/martyychang/OrigamePlantopia (commit 10b7c20), "
    "whose table is the only source for the copy counts"
)

_Row = tuple[str, int, tuple[int, int, int], int, int, list[Effect | ScoringEffect]]
"""Name, cost, growth as (sun, rain, wind), points a level, copies and effects."""


def _per(points: int, *kinds: Kind) -> ScorePer:
    return ScorePer("plant_of_kind", points, kinds=kinds)


_ROWS: dict[tuple[Stage, Family], list[_Row]] = {
    ("baby", "tree"): [
        ("Gum Tree", 2, (0, 2, 0), 2, 5, [GainWeather("rain"), GainWeather("sun")]),
        ("Pepper Tree", 1, (1, 1, 0), 2, 5, [DrawCards(1, 1), GainWeather("wind")]),
        ("Treegonometree", 1, (0, 1, 1), 2, 5, [DrawCards(1, 1), GainWeather("rain")]),
        ("Tree Tree", 1, (0, 2, 0), 2, 5, [DrawCards(1, 1), GainWeather("sun")]),
    ],
    ("baby", "flower"): [
        ("Violet", 2, (0, 0, 2), 2, 5, [FreeGrowth("all_of_chosen_family", 1)]),
        ("Buttercup", 2, (0, 0, 2), 1, 4, [FreeGrowth("any", 2)]),
        ("Twolips", 0, (0, 1, 1), 1, 5, [FreeGrowth("self", 2)]),
        ("Natural Flower", 0, (1, 0, 1), 1, 5, [FreeGrowth("other", 1)]),
    ],
    ("baby", "cactus"): [
        ("Sand Dollar Cactus", 2, (2, 0, 0), 2, 5, [DrawCards(5, 3)]),
        ("Pointless Cactus", 1, (2, 0, 0), 1, 5, [DrawCards(3, 2)]),
        ("Cattus", 1, (1, 1, 0), 1, 5, [DrawCards(5, 1)]),
        ("Cutetus", 1, (1, 0, 1), 1, 5, [DrawCards(2, 2)]),
    ],
    ("treevolved", "tree"): [
        ("Geometree", 2, (1, 2, 0), 3, 2, [GainWeather("any"), ExtraAction()]),
        ("Symmetree", 1, (1, 2, 0), 3, 2, [CountsAs(2), ScoreFlat(2)]),
        ("Treenity", 3, (0, 3, 0), 3, 2, [ScorePer("distinct_kind", 2)]),
        ("Square Root of Tree", 3, (0, 3, 0), 2, 2, [ScorePer("level_3_plant", 2)]),
        ("Impossible Tree", 2, (0, 2, 1), 3, 2, [_per(2, "treevolved_cactus", "treevolved_tree")]),
        ("Boba Tree", 3, (0, 3, 0), 3, 2, [_per(2, "baby_tree", "treevolved_tree")]),
        ("Monte Carlo Tree", 1, (1, 1, 1), 2, 2, [ScorePer("hand_card", 1, divisor=2)]),
    ],
    ("treevolved", "flower"): [
        ("Arrowhead", 2, (0, 1, 2), 2, 2, [FreeGrowth("any", 1), ExtraAction()]),
        ("Potted Planted Potted Plants", 1, (0, 1, 2), 2, 2, [CountsAs(2), ScoreFlat(2)]),
        ("Firecracker Flower", 3, (0, 0, 3), 3, 2, [ScorePer("distinct_kind", 2)]),
        ("Lily-of-the-Rainbow", 3, (0, 0, 3), 2, 2, [ScorePer("level_3_plant", 2)]),
        ("Carnation", 2, (1, 0, 2), 2, 2, [_per(2, "treevolved_flower", "treevolved_tree")]),
        ("Call-A-Lily", 3, (0, 0, 3), 2, 2, [_per(2, "baby_flower", "treevolved_flower")]),
        ("Money Plant", 1, (1, 1, 1), 2, 2, [ScorePer("hand_card", 1, divisor=2)]),
    ],
    ("treevolved", "cactus"): [
        ("Captus", 2, (2, 0, 1), 2, 2, [DrawCards(2, 2), ExtraAction()]),
        ("Dogtus", 1, (2, 0, 1), 2, 2, [CountsAs(2), ScoreFlat(2)]),
        ("Bufftus", 3, (3, 0, 0), 3, 2, [ScorePer("distinct_kind", 2)]),
        ("Suckulent", 3, (3, 0, 0), 2, 2, [ScorePer("level_3_plant", 2)]),
        ("Cactie", 2, (2, 1, 0), 2, 3, [_per(2, "treevolved_flower", "treevolved_cactus")]),
        ("Thornos", 3, (3, 0, 0), 2, 2, [_per(2, "baby_cactus", "treevolved_cactus")]),
        ("Battus", 1, (1, 1, 1), 2, 2, [ScorePer("hand_card", 1, divisor=2)]),
    ],
}
_CARDS = tuple(
    Card(
        id=as_id(name),
        name=name,
        family=family,
        stage=stage,
        cost=cost,
        growth=Growth(*growth),
        points_per_level=points,
        copies=copies,
        on_plant=tuple(effect for effect in effects if isinstance(effect, Effect)),
        at_scoring=tuple(effect for effect in effects if isinstance(effect, ScoringEffect)),
    )
    for (stage, family), rows in _ROWS.items()
    for name, cost, growth, points, copies, effects in rows
)
_CHARACTERS = (
    Character("potato", "setup", (DrawCards(4, 4),)),
    Character("mushroom", "setup", (GainWeather("sun"), GainWeather("rain"), GainWeather("wind"))),
    Character("carrot", "after_planting_treevolved", (FreeGrowth("any_baby", 1),)),
    Character("tomato", "after_planting_baby", (FreeGrowth("treevolved_of_same_family", 1),)),
    Character("banana", "activated", (ExtraAction(),), PowerCost(discard_baby_cards_from_hand=2)),
)

CLASSIC = Edition(
    slug="plantopia-classic",
    title="Classic (a reconstruction)",
    note=(
        "A reconstruction: the rulebook lists no cards, so its rules are paired with the names and numbers of a later "
        f"printing, and Suckulent has the rulebook's cost of 2. Your own cards may differ. {_CREDIT}"
    ),
    rules=Rules(draw_keep=1, grow_limit=1, bonus_shortage="take_from_player"),
    cards=tuple(msgspec.structs.replace(card, cost=2) if card.id == "suckulent" else card for card in _CARDS),
    characters=_CHARACTERS,
)
PRINTING_2024 = Edition(
    slug="plantopia-2024",
    title="2024 printing",
    note=f"The names and numbers of a later printing, {_SOURCE}. {_CREDIT}",
    rules=Rules(draw_keep=2, grow_limit=None, bonus_shortage="other_type_first"),
    cards=_CARDS,
    characters=_CHARACTERS,
)
