"""Being away for a dated round."""

from accounts.models import Player
from accounts.players import player_named
from common.refusals import BadInput
from leagues.dated.absences import absence_declare, absence_withdraw, require_dated
from leagues.events.entries import entry_of
from leagues.events.progress import progress_of
from leagues.models import Event
from matches.cases import Actor
from plantleague.access.lookups import event_for
from plantleague.access.permissions import require_self_or, require_staff
from plantleague.read_models.dated.absences import Absences, absences_of
from plantleague.read_models.shapes import Input, Positive


class Absence(Input, frozen=True):
    round: Positive


def read_absences(actor: Actor, id: int, player: str) -> Absences:
    """See which rounds a player is away for, and could be"""
    return _absences(*_entrant(actor, id, player))


def declare_absence(actor: Actor, id: int, player: str, body: Absence) -> Absences:
    """Say that a player will be away for a round

    A round that is paired by results leaves them out. A fixture, or a match in a bracket, is put off by one round.
    """
    event, absentee = _entrant(actor, id, player)
    last = max((each.number for each in _absences(event, absentee).rounds), default=None)
    if last is not None and body.round > last:
        raise BadInput.at("/round", "unknown_round", f"The calendar of {event.name} goes as far as round {last}.")
    absence_declare(actor=actor.player, event=event, player=absentee, number=body.round)
    return _absences(event, absentee)


def withdraw_absence(actor: Actor, id: int, player: str, number: int) -> Absences:
    """Say that a player can play a round after all"""
    event, absentee = _entrant(actor, id, player)
    absence_withdraw(actor=actor.player, event=event, player=absentee, number=number)
    return _absences(event, absentee)


def _entrant(actor: Actor, event_id: int, username: str) -> tuple[Event, Player]:
    event, player = event_for(actor, event_id), player_named(username)
    require_self_or(require_staff, actor, player, event.league)
    require_dated(event)
    return event, player


def _absences(event: Event, player: Player) -> Absences:
    return absences_of(progress_of(event), entry_of(event, player))
