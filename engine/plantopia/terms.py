"""What players may agree before a game, and holding a log to what they agreed."""

from collections.abc import Mapping

import msgspec
from msgspec import UNSET

from engine.game import Cards, Terms
from engine.plantopia.log import SEATS, PlantopiaLog
from engine.wording import broken, listed, quote

NO_POWERS = "no_powers"
MODES = ("standard", NO_POWERS)
_SHARED_BOX = "Plantopia is played from one shared box and nobody owns its cards"


def check_terms(terms: Terms) -> None:
    if len(terms.players) not in SEATS:
        message = f"Plantopia is played by {SEATS[0]} to {SEATS[-1]} players, not {len(terms.players)}."
        raise broken("invalid_terms", message, "players")
    if len(set(terms.players)) < len(terms.players):
        raise broken("invalid_terms", "A player can take only one seat.", "players")
    if terms.cycle:
        raise broken("invalid_terms", f"{_SHARED_BOX}, so there is no resting cycle.", "cycle")
    if terms.wagers:
        raise broken("invalid_terms", f"{_SHARED_BOX}, so there is nothing to wager.", "wagers")
    if terms.best_of != 1:
        raise broken("invalid_terms", f"A match of Plantopia is one game, not a best of {terms.best_of}.", "best_of")
    if terms.mode not in MODES:
        modes = listed([quote(mode) for mode in MODES], "or")
        raise broken("invalid_terms", f"The mode of Plantopia is {modes}, not {quote(terms.mode)}.", "mode")


def check_bans(terms: Terms, edition: object) -> None:
    if terms.banned:
        raise broken("invalid_terms", f"{_SHARED_BOX}, so no card can be banned.", "banned")


def barred_cards(terms: Terms, edition: object) -> frozenset[str]:
    return frozenset()


def bind(log: PlantopiaLog, terms: Terms, before: Mapping[str, Cards]) -> PlantopiaLog:
    if sorted(log.players) != sorted(terms.players):
        message = f"The log is of {listed(log.players)}, but the table seats {listed(terms.players)}."
        raise broken("terms_mismatch", message, "players")
    if log.edition is not UNSET and log.edition != terms.edition:
        message = f'The log gives "edition" as {quote(log.edition)}, but the match has {quote(terms.edition)}.'
        raise broken("terms_mismatch", message, "edition")
    if terms.mode == NO_POWERS and log.characters is not UNSET:
        message = 'The log gives "characters", but the match is played without powers.'
        raise broken("terms_mismatch", message, "characters")
    return msgspec.structs.replace(log, edition=terms.edition)
