"""A casual player's rules of thumb. They need no view, so they also play whole games cheaply."""

from random import Random

from engine.live import Prompt
from engine.plantopia.edition import Edition

_APPEAL = {"treevolved": 40, "baby": 8, "grow": 2, "draw": 2, "power": 1, "done": 0.3}
"""Treevolving comes first, or games would rarely end."""
_MULLIGAN_CHANCE = 0.2


def by_habit(prompt: Prompt, edition: Edition, rng: Random) -> list[str]:
    options = rng.sample(prompt.options, len(prompt.options))
    match prompt.kind:
        case "mulligan":
            return ["mulligan" if rng.random() < _MULLIGAN_CHANCE else "keep"]
        case "action":
            # The sort of action is chosen first, so that a big hand or garden does not crowd out drawing.
            by_sort = {_sort(option, edition): option for option in options}
            return rng.choices(list(by_sort.values()), [_APPEAL[sort] for sort in by_sort])
        case "pay":
            options.sort(key=lambda card: not edition.species[card].baby)
        case "keep":
            options.sort(key=lambda card: edition.species[card].baby and rng.random() < 0.5)
        case "bonus" | "grow_more":
            return options[: rng.randint(prompt.least, prompt.most)]
    return options[: prompt.most]


def _sort(option: str, edition: Edition) -> str:
    action, _, subject = option.partition(":")
    return edition.species[subject].card.stage if action == "plant" else action
