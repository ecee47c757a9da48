"""What becomes of a dated match that is not played, in words."""

from collections.abc import Mapping
from datetime import tzinfo

from engine.wording import listed
from leagues.models import League
from plantleague.read_models.dated.unplayed import LAPSED, LEFT, Fate
from plantleague.web.wording.arranging import day_and_time

Rule = League.Unplayed

_WHY: dict[str, str] = {Rule.SILENT_LOSES: ", who never answered", LEFT: ", who left the event"}


def fate_told(fate: Fate, names: Mapping[str, str], *, own: str | None, zone: tzinfo) -> str:
    """`names` are by seat, and `own` is the reader's."""
    losers = listed(["you" if seat == own else names[seat] for seat in fate.losers]) if fate.losers else ""
    if fate.waits_for_staff:
        return "It missed its deadline, and waits for the league's staff. It can still be reported until they decide."
    if fate.falls_at is None:
        return _done(fate, losers)
    unless = f"If it is not reported by {day_and_time(fate.falls_at, zone)}"
    if fate.rule == Rule.STAFF:
        return f"{unless}, the league's staff decide it."
    if fate.rule == Rule.DRAW:
        return f"{unless}, it counts as a draw."
    if not losers:
        return f"{unless}, it lapses, and counts for nothing."
    if fate.rule == Rule.SILENT_LOSES:
        return f"{unless}, it is a loss for whoever has never answered. So far that is {losers}."
    return f"{unless}, it is a loss for {losers}{_WHY.get(fate.rule, '')}."


def _done(fate: Fate, losers: str) -> str:
    if fate.replaced_by:
        return "This match was called off, and its table has a new one."
    if fate.drawn:
        return "It was not played, so it counts as a draw. Nobody is rated for it."
    if losers:
        why = _WHY.get(fate.rule, "")
        return f"It was not played, and counts as a loss for {losers}{why}. Nobody is rated for it."
    return "It was not played in time, so it lapsed, and counts for nothing." if fate.rule == LAPSED else ""
