"""An event for the room: its pairings and bracket, on a phone, on the TV and on paper."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpResponse

from leagues.events.progress import progress_of
from leagues.events.rounds import rounds_to_come
from leagues.selectors import freshness, member_labels
from plantleague.api.event_details import RoundDetail, bracket_slots, round_details
from plantleague.permissions import require_staff
from plantleague.web.drawing.bracket import bracket_drawing
from plantleague.web.pages import page
from plantleague.web.seats import table_link
from plantleague.web.standings_view import standings_view
from plantleague.web.viewing import Viewing
from plantleague.web.views.joining import join_link
from plantleague.web.visits import Visit


@page("events/<id:id>/", is_open=True)
def event_home(visit: Visit, id: int) -> HttpResponse:
    viewing = Viewing.event_at(visit, id)
    entries = viewing.event.entries.filter(status="registered").values_list("player__username", flat=True)
    return viewing.render(
        "event/home.html",
        **_round_shown(viewing, viewing.names),
        players=sorted((viewing.names[name] for name in entries), key=str.casefold),
    )


@page("events/<id:id>/schedule/", is_open=True)
def event_schedule(visit: Visit, id: int) -> HttpResponse:
    viewing = Viewing.event_at(visit, id)
    progress = progress_of(viewing.event)
    coming = enumerate(rounds_to_come(progress), start=len(progress.rounds) + 1)
    return viewing.render("event/schedule.html", rounds=list(coming), names=viewing.names)


@page("events/<id:id>/tv/", is_open=True)
def event_tv(visit: Visit, id: int) -> HttpResponse:
    viewing = Viewing.event_at(visit, id)
    league, event = viewing.league, viewing.event
    # The invite code is for the room, so only a screen that staff have signed in to shows it.
    link = join_link(visit, league, event, with_code=viewing.context["staff"])

    def draw() -> HttpResponse:
        names = member_labels(league, public=True)
        return viewing.render(
            "event/tv.html", **_round_shown(viewing, names), table=standings_view(league, event, names), link=link
        )

    return visit.unless_unchanged(f"{freshness(league).tag} {link}", draw)


@page("events/<id:id>/print/", is_open=True)
def event_print(visit: Visit, id: int) -> HttpResponse:
    viewing = Viewing.event_at(visit, id)
    shown = _round_shown(viewing, viewing.names)
    seats = [(seat, table) for table in shown["round"].tables for seat in table.players] if shown["round"] else []
    return viewing.render("event/print.html", **shown, seats=sorted(seats, key=lambda each: each[0].name.casefold()))


@page("events/<id:id>/slips/")
def event_slips(visit: Visit, id: int) -> HttpResponse:
    viewing = Viewing.event_at(visit, id, require_staff)
    shown = _round_shown(viewing, viewing.names)
    tables = shown["round"].tables if shown["round"] else []
    return viewing.render(
        "event/slips.html", **shown, slips=[(t, table_link(visit, t.match)) for t in tables if t.match]
    )


def _round_shown(viewing: Viewing, names: Mapping[str, str]) -> dict[str, Any]:
    """The round that the address asks for, or else the latest."""
    progress = progress_of(viewing.event)
    number = viewing.visit.number("round", len(progress.rounds))
    found: list[RoundDetail] = round_details(progress, names, staff=False, only=number)
    return {
        "round": found[0] if found else None,
        "numbers": [each.number for each in progress.rounds],
        "bracket": bracket_drawing(bracket_slots(progress, names)),
    }
