"""Showing Plantopia."""

import re
from collections.abc import Mapping
from typing import Any

from engine.game import Terms
from engine.plantopia import Edition, PlantopiaLog, frames
from plantleague.web.games import Step

_HEADINGS = {
    "set_up": "Set-up",
    "score_sheet": "Final gardens",
    "step": "Round {}, planting",
    "weather": "Round {}, weather",
}


def quick_results(terms: Terms, names: Mapping[str, str]) -> dict[str, dict[str, Any]]:
    return {}


def card_label(edition: Edition, card: str) -> str:
    species = edition.find(card)
    return next((each.name for each in edition.cards if species and each.id == species.id), card)


def replay_steps(log: PlantopiaLog, edition: Edition, names: Mapping[str, str]) -> list[Step]:
    cards = {card.id: card for card in edition.cards}
    usernames = re.compile(rf"(?<!\w)({'|'.join(map(re.escape, sorted(names, key=len, reverse=True)))})(?!\w)")
    return [
        Step(
            _HEADINGS[frame.kind].format(frame.round),
            usernames.sub(lambda found: names[found[0]], frame.caption),
            {
                "weather": frame.weather,
                "gardens": [
                    (
                        names[garden.player],
                        garden,
                        [(plant, cards[plant.card]) for plant in garden.plants],
                        garden.player == frame.player,
                    )
                    for garden in frame.gardens
                ],
            },
        )
        for frame in frames(log, edition)
    ]
