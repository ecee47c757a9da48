"""What a league, and perhaps one of its events, asks of a match besides the rules of its game."""

from collections.abc import Mapping

import msgspec

from engine.ban_lists import by_kind

EASY = "easy"
"""The mode that is one round, with no wagers."""
NO_POWERS = "no_powers"
"""The mode in which nobody has a character's power."""
MAX_RULES_CHARACTERS = 1000
"""Of a league's rules in words, and of an event's."""


class HouseRules(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    mode: str = "standard"
    banned: tuple[str, ...] = ()
    words: str = ""


class CardGroup(msgspec.Struct, frozen=True, omit_defaults=True):
    kinds: list[str] = []
    """Every card of these."""
    others: list[str] = []


class RulesChange(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    mode: str | None = None
    """The new one."""
    was_mode: str = EASY
    """Where that is the standard one. A notice that does not say is from when the easy game was the only other."""
    banned: CardGroup
    allowed: CardGroup
    words: bool = False
    """Whether they are other words than before."""


def change_between(was: HouseRules, now: HouseRules, kinds: Mapping[str, str]) -> RulesChange:
    """`kinds` has each card's, by number."""
    return RulesChange(
        mode=now.mode if now.mode != was.mode else None,
        was_mode=was.mode if now.mode == "standard" != was.mode else EASY,
        banned=CardGroup(*by_kind({*now.banned} - {*was.banned}, kinds)),
        allowed=CardGroup(*by_kind({*was.banned} - {*now.banned}, kinds)),
        words=now.words != was.words,
    )
