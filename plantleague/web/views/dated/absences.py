"""Saying that one will be away for a round."""

from django.http import HttpResponse

from plantleague.handlers.dated import absences
from plantleague.handlers.dated.absences import Absence
from plantleague.handlers.inputs import shaped
from plantleague.web.contexts.viewing import Viewing
from plantleague.web.live import live, the_event
from plantleague.web.pages import button, page
from plantleague.web.visits import Visit


@page("events/<id:id>/away/")
@live(the_event)
def event_away(visit: Visit, id: int) -> HttpResponse:
    """The reader's own, or for staff those of the `player` in the address."""
    me, viewing = visit.actor.player, Viewing.event_at(visit, id)
    found = absences.read_absences(visit.actor, id, visit.request.GET.get("player") or me.username)
    return viewing.render(
        "dated/away.html",
        absences=found,
        name=None if found.player == me.username else viewing.names.get(found.player, found.player),
        zone=me.time_zone or viewing.league.time_zone,
        back=visit.next_or(""),
    )


@button("events/<id:id>/entries/<str:player>/away/")
def away_declare(visit: Visit, id: int, player: str) -> str:
    number = visit.sent_number("round")
    absences.declare_absence(visit.actor, id, player, shaped(Absence, round=number))
    return f"Marked as away for round {number}."


@button("events/<id:id>/entries/<str:player>/back/")
def away_withdraw(visit: Visit, id: int, player: str) -> str:
    number = visit.sent_number("round")
    absences.withdraw_absence(visit.actor, id, player, number)
    return f"No longer away for round {number}."
