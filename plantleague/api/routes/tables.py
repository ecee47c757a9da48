"""What staff decide about one table of a round."""

from typing import Annotated

from msgspec import Meta

from accounts.players import players_named
from engine.game import Slip
from leagues.events.progress import progress_of
from leagues.events.tables import event_of_pairing, extension_set, forfeit_set, provisional_set
from leagues.models import Event, Pairing
from leagues.selectors import member_labels
from plantleague.api.event_details import TableDetail, round_details
from plantleague.api.operations import Call, route
from plantleague.api.routes.results import LaterMatches
from plantleague.api.shapes import Count, Input, Reason, Username, Wins
from plantleague.permissions import require_staff


class Provisional(Input, frozen=True):
    wins: Wins
    draws: Count = 0


class Forfeit(Input, frozen=True):
    players: Annotated[list[Username], Meta(max_length=10)]
    reason: Reason = ""
    later_matches: LaterMatches = None


class Extension(Input, frozen=True):
    minutes: Annotated[int, Meta(ge=0, le=1440)]


@route("POST", "pairings/<id:id>/provisional/", example={"wins": {"ada": 1, "bo": 0}})
def set_provisional(call: Call, id: int, body: Provisional) -> TableDetail:
    """Give an open table a result to pair the next round by

    It moves no standings and no cards, and the real result takes its place.
    """
    event = _event(call, id)
    provisional_set(actor=call.actor, event=event, pairing_id=id, slip=Slip(wins=body.wins, draws=body.draws))
    return table_detail(event, id)


@route("DELETE", "pairings/<id:id>/provisional/")
def clear_provisional(call: Call, id: int) -> TableDetail:
    """Take a provisional result back"""
    event = _event(call, id)
    provisional_set(actor=call.actor, event=event, pairing_id=id, slip=None)
    return table_detail(event, id)


@route("POST", "pairings/<id:id>/forfeit/", example={"players": ["bo"], "reason": "Did not come."})
def set_forfeit(call: Call, id: int, body: Forfeit) -> TableDetail:
    """Say who at a table loses without playing

    Wagers go back. With no players, a table that was forfeited or void gets a new match.
    """
    event, players = _event(call, id), players_named(body.players, path="/players")
    reason = body.reason.strip()
    forfeit_set(actor=call.actor, event=event, pairing_id=id, players=players, reason=reason, ruling=body.later_matches)
    return table_detail(event, id)


@route("POST", "pairings/<id:id>/extension/", example={"minutes": 5})
def extend_time(call: Call, id: int, body: Extension) -> TableDetail:
    """Give a table more time than the round's clock"""
    event = _event(call, id)
    extension_set(actor=call.actor, event=event, pairing_id=id, minutes=body.minutes)
    return table_detail(event, id)


def _event(call: Call, pairing_id: int) -> Event:
    event = event_of_pairing(pairing_id)
    require_staff(call.actor, event.league)
    return event


def table_detail(event: Event, pairing_id: int) -> TableDetail:
    number = Pairing.objects.values_list("round__number", flat=True).get(pk=pairing_id)
    [round_] = round_details(progress_of(event), member_labels(event.league), staff=True, only=number)
    return next(table for table in round_.tables if table.id == pairing_id)
