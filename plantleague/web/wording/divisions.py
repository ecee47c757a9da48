"""Promotion, relegation and a draw's reasons, in words."""

from engine.tournament.divisions import Finish, Move, Zone
from engine.wording import listed
from leagues.models import Event
from plantleague.read_models.queries import Rung

MOVES = {
    Move.PROMOTED: "Promoted",
    Move.RELEGATED: "Relegated",
    Move.STAYS: "Stays",
    Move.FILLS_GAP: "Up, to fill a gap",
    Move.REPRIEVED: "Stays up, to fill a gap",
    Move.MAKES_ROOM: "Lower, to even the sizes",
    Move.DROPPED_OUT: "Dropped out last season",
    Move.NEW: "New",
    Move.BY_RATING: "By rating",
    Move.UNRATED: "No rating yet",
    Move.BY_HAND: "By hand",
}
_SETTLED = {Zone.PROMOTION: "Promoted", Zone.RELEGATION: "Relegated"}
_AS_IT_STANDS = {Zone.PROMOTION: "Going up", Zone.RELEGATION: "Going down"}


def zone_told(finish: Finish, rung: Rung) -> str:
    """Someone who is out counts as last wherever their points put them, so their line says so."""
    words = _SETTLED if rung.event.status == Event.Status.CLOSED else _AS_IT_STANDS
    told = words[finish.zone] if finish.zone else ""
    return ", ".join(filter(None, ("Out" * finish.dropped, told))).capitalize()


def ladder_told(rung: Rung, *, marked: bool) -> str:
    ways = ((rung.promoted, "up"), (rung.relegated, "down"))
    moves = [f"{count} {'goes' if count == 1 else 'go'} {way}" for count, way in ways if count]
    if not moves or rung.event.status == Event.Status.CLOSED:
        return ""
    return f"{listed(moves)}{', marked as it stands' * marked}."
