"""The notice of a change of house rules, in words."""

from collections.abc import Iterable

import msgspec

from engine.ban_lists import kind_told, numbers_told
from engine.house_rules import EASY, NO_POWERS, CardGroup, RulesChange
from engine.wording import listed
from plantleague.read_models.inbox.phrases import actor_of
from plantleague.read_models.inbox.setting import Setting

_MODES = {EASY: "the easy game", NO_POWERS: "without characters' powers"}


def house_rules_changed(about: Setting) -> Iterable[str]:
    where = about.event or about.league
    yield f"{actor_of(about)} changed the house rules{f' of {where.name}' if where else ''}."
    yield from _details(msgspec.convert(about.facts["changed"], RulesChange))
    yield "Matches that were already set up keep the old rules."


def _details(change: RulesChange) -> Iterable[str]:
    if change.mode in _MODES:
        yield f"It now plays {_MODES[change.mode]}."
    elif change.mode and change.was_mode in _MODES:
        yield f"It no longer plays {_MODES[change.was_mode]}."
    if banned := _cards(change.banned):
        yield f"Now banned: {banned}."
    if allowed := _cards(change.allowed):
        yield f"No longer banned: {allowed}."
    if change.words:
        yield "The rules in words have changed."


def _cards(group: CardGroup) -> str:
    parts = [kind_told(kind) for kind in group.kinds]
    if group.others:
        parts.append(f"{'cards' if len(group.others) > 1 else 'card'} {numbers_told(group.others)}")
    return listed(parts) if parts else ""
