"""House rules in words."""

from collections.abc import Collection
from typing import NamedTuple

from collection.models import Edition
from engine.ban_lists import by_kind, kind_told, numbers_told
from engine.house_rules import EASY, NO_POWERS, HouseRules
from engine.wording import listed
from matches.models import Match
from plantleague.read_models.queries import card_names

MOST_NAMED = 12
"""Beyond this many single cards, only their numbers are given."""

_EASY_GAME = "The easy game: one round of standard Plants, categories in printed order, and no Actions or wagers."
NO_POWERS_TOLD = "No powers: the game is played without characters' powers."


class RulesTold(NamedTuple):
    checked: list[str]
    """What replay enforces, a sentence each."""
    words: str

    def __bool__(self) -> bool:
        return bool(self.checked or self.words)


def rules_told(rules: HouseRules, edition: Edition, *, cycle: bool) -> RulesTold:
    checked = [_EASY_GAME + " Plants still rest." * cycle] if rules.mode == EASY else []
    checked += [NO_POWERS_TOLD] * (rules.mode == NO_POWERS)
    return RulesTold(checked + bans_told(rules.banned, edition), rules.words)


def match_rules_told(match: Match) -> RulesTold:
    rules = HouseRules(mode=match.mode, banned=tuple(match.banned), words=match.house_rules)
    return rules_told(rules, match.edition, cycle=match.cycle)


def bans_told(banned: Collection[str], edition: Edition) -> list[str]:
    """One sentence, or none."""
    if not banned or edition.card_set is None:
        return []
    kinds, singles = by_kind(banned, edition.card_set.kinds)
    parts = [f"all {kind_told(kind)}" for kind in kinds]
    if len(singles) > MOST_NAMED:
        parts.append(f"cards {numbers_told(singles)}")
    elif singles:
        names = card_names(edition)
        parts += [f"{names[number]} ({number})" if names.get(number) else f"card {number}" for number in singles]
    return [f"Banned: {listed(parts)}."]


def bans_confirmed(was: HouseRules, now: HouseRules, edition: Edition) -> list[str]:
    """For whoever changed them, since a name or a range may not have been read as they meant it."""
    if was.banned == now.banned:
        return []
    return bans_told(now.banned, edition) or ["No card is banned."]
