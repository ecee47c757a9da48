"""What a live game needs of its edition, and keeping it within what a log can hold."""

import msgspec
from msgspec.structs import replace

from engine.decoding import MAX_BYTES
from engine.plantopia.cards import STARTING_HAND, TREEVOLVED_TO_END, DrawCards
from engine.plantopia.edition import Edition
from engine.plantopia.live.position import Position
from engine.plantopia.log import MAX_NUMBER, MAX_ROUNDS, PlantopiaLog, PlantopiaRound, TimeCalled
from engine.wording import broken, counted

ROUNDS_IN_RESERVE = 3
"""The last round is announced while there is still room for one that is a good deal larger than any so far."""


def check_playable(edition: Edition, players: int, *, powers: bool) -> None:
    if reason := _why_unplayable(edition, players, powers=powers):
        raise broken("not_playable", f"{edition.title} cannot be played live: {reason}.", "edition")


def _why_unplayable(edition: Edition, players: int, *, powers: bool) -> str | None:
    if edition.size < (needed := (STARTING_HAND + 1) * players):
        return f"it has {counted(edition.size, 'Plant card')}, and {players} players need {needed} to begin"
    families = {card.family for card in edition.cards if card.stage == "baby"}
    plantable = sum(card.copies for card in edition.cards if card.stage == "treevolved" and card.family in families)
    if plantable < TREEVOLVED_TO_END:
        cards = counted(plantable, "Treevolved card")
        return f"it has {cards} with a Baby of the same family, and a game ends when someone has {TREEVOLVED_TO_END}"
    if powers and len(edition.characters) < players:
        characters = counted(len(edition.characters), "character")
        return f"it has {characters}, and {players} players need one each unless they play without powers"
    return None


def room_for_rounds(heading: PlantopiaLog, edition: Edition) -> int:
    """The bytes that are left once every other key of the log is as long as it could be."""
    players, card = heading.players, _longest_card(edition)
    effects = [effect for character in edition.characters for effect in character.effects]
    most_drawn = max((effect.count for effect in effects if isinstance(effect, DrawCards)), default=0)
    hands = dict.fromkeys(players, (card,) * STARTING_HAND)
    fullest = replace(
        heading,
        characters=dict.fromkeys(players, max((each.id for each in edition.characters), key=_size, default="")),
        deal=hands,
        mulligan=hands,
        power_draws=dict.fromkeys(players, (card,) * most_drawn),
        ending=TimeCalled("time"),
        conceded=players,
        scores=dict.fromkeys(players, MAX_NUMBER),
        winners=players,
    )
    return MAX_BYTES - _size(fullest)


def bytes_for(round_: PlantopiaRound, edition: Edition) -> int:
    """With its comma. Every hidden card counts as the longest, so that when a game ends tells nothing of them."""
    hidden = [card for cards in (round_.draws or {}).values() for card in cards]
    for step in round_.planting:
        hidden += [*(step.paid or ()), *(step.drawn or ()), *(step.kept or ())]
    return _size(round_) + 1 + _size([_longest_card(edition)] * len(hidden)) - _size(hidden)


def fills_the_log(position: Position) -> bool:
    """Whether the round in play has to be the last."""
    reserve = ROUNDS_IN_RESERVE * position.largest_round_bytes
    return len(position.logged) + 1 == MAX_ROUNDS or position.room_bytes < reserve


def _longest_card(edition: Edition) -> str:
    return max(edition.copies, key=_size)


def _size(part: object) -> int:
    return len(msgspec.json.encode(part))
