"""What the league's rule would do to a dated match that stays unplayed, and what it has done to one."""

from datetime import datetime
from typing import NamedTuple

from leagues.dated.fixtures import Held
from leagues.dated.unplayed import LAPSED, LEFT, verdict_at_deadline
from leagues.models import Fixture
from matches.cases import Case
from matches.models import Match

__all__ = ["LAPSED", "LEFT", "Fate", "fate_of"]


class Fate(NamedTuple):
    rule: str
    """One of `League.Unplayed`, or what stands in for it. Blank where staff or the players ended the match."""
    losers: list[str]
    """Seats."""
    falls_at: datetime | None = None
    """Set while it is still to come, and so can change."""
    waits_for_staff: bool = False
    drawn: bool = False
    replaced_by: int | None = None
    """The match that its table has been given since."""


def fate_of(case: Case) -> Fate | None:
    """None once it has been played. Only its players and staff may know one that is still to come."""
    if not case.match.dated or case.match.status not in (Match.Status.OPEN, Match.Status.VOID):
        return None
    fixture = Fixture.objects.select_related("round__event__league", "pairing").filter(pk=case.match.pk).first()
    if fixture is None:
        return None
    event, pairing, held = fixture.round.event, fixture.pairing, Held(fixture, case)
    seats = {seat.player_id: seat.name for seat in case.seats}
    entries = list(event.entries.filter(player__in=seats).select_related("player"))
    if case.match.status == Match.Status.VOID:
        if pairing.match_id not in (None, fixture.pk):
            return Fate(fixture.unplayed, [], replaced_by=pairing.match_id)
        absent = [seats[entry.player_id] for entry in entries if entry.pk in pairing.absent]
        return Fate(fixture.unplayed, absent, drawn=pairing.drawn)
    if not held.unplayed:
        return None
    if fixture.unplayed:
        return Fate(fixture.unplayed, [], waits_for_staff=True)
    verdict = verdict_at_deadline(event, held, entries)
    losers = [name for player_id, name in seats.items() if player_id in verdict.losers]
    return Fate(verdict.rule, losers, falls_at=fixture.rule_falls_at(event.league.grace_hours))
