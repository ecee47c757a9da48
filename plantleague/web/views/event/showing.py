"""An event for the room: its pairings and bracket, on a phone, on the TV and on paper."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpResponse
from django.urls import reverse

from common.alphabet import alphabetical
from engine.games import GAMES, LIVE_GAMES
from leagues.events.progress import progress_of
from leagues.events.rounds.open_tables import open_tables
from leagues.models import Event
from leagues.selectors import member_labels, table_is_stale
from matches.models import Match
from plantleague.access.permissions import require_staff
from plantleague.http.addresses import address
from plantleague.read_models.dated.in_hand import round_in_hand, still_open_before
from plantleague.read_models.event_details import RoundDetail, bracket_slots, round_details
from plantleague.read_models.play.doings import featured_pairing, in_play
from plantleague.read_models.queries import bracket_byes
from plantleague.web.contexts.dated.rounds import dates_shown
from plantleague.web.contexts.house_rules import event_rules
from plantleague.web.contexts.play.watching import board_to_watch
from plantleague.web.contexts.schedule import schedule_shown
from plantleague.web.contexts.seats import table_link
from plantleague.web.contexts.standings import standings_view
from plantleague.web.contexts.viewing import Viewing
from plantleague.web.drawing.bracket import bracket_sheets
from plantleague.web.live import live, the_event, the_tv
from plantleague.web.pages import page
from plantleague.web.views.league.joining import join_link
from plantleague.web.visits import Visit
from plantleague.web.wording.tables import results_told, winners_told

TV_BRACKET_DEPTH = 3
_OVER = ("settled", "forfeit", "drawn", "bye")


@page("events/<id:id>/", is_open=True)
@live(the_event)
def event_home(visit: Visit, id: int) -> HttpResponse:
    viewing = Viewing.event_at(visit, id)
    event = viewing.event
    entries = list(event.entries.filter(status="registered").values_list("player__username", flat=True))
    is_on, is_in = event.status != Event.Status.CLOSED, visit.viewer and visit.viewer.player.username in entries
    return viewing.render(
        "event/home.html",
        **_round_shown(viewing, viewing.names),
        live_tables=in_play(viewing.league, Match.objects.filter(pairing__round__event=id)),
        may_enter=is_on and not (event.round_days and (is_in or _is_division(event))),
        may_be_away=is_on and is_in and event.round_days and event.format.has_rounds and viewing.league.away_rounds,
        players=sorted((viewing.names[name] for name in entries), key=alphabetical),
    )


@page("events/<id:id>/schedule/", is_open=True)
def event_schedule(visit: Visit, id: int) -> HttpResponse:
    viewing = Viewing.event_at(visit, id)
    return viewing.render("event/schedule.html", **schedule_shown(viewing.event, viewing.names, visit.number("from")))


@page("events/<id:id>/tv/", is_open=True)
@live(the_tv)
def event_tv(visit: Visit, id: int) -> HttpResponse:
    viewing = Viewing.event_at(visit, id)
    league, event = viewing.league, viewing.event
    # The invite code is for the room, so only a screen that staff have signed in to shows it.
    link = join_link(visit, league, event, with_code=viewing.context["staff"])
    if _is_division(event) or (event.round_days and event.status != Event.Status.PLANNED):
        link = address(visit.request, reverse("event_home", args=[id]))
    stale = table_is_stale(league)
    shown = _round_shown(viewing, member_labels(league, public=True), depth=TV_BRACKET_DEPTH)
    playing = {table.match for table in shown["round"].tables if table.match} if shown["round"] else set()
    in_play = [sheet for sheet in shown["bracket"] if any(box.slot.match in playing for box in sheet.boxes)]
    shown["bracket"] = in_play or shown["bracket"][:1]
    featured = featured_pairing(id) if league.spectators else None
    if featured and featured.match_id:
        shown |= {"featured": featured, "board": board_to_watch(visit, featured.match_id)}
    return viewing.render("event/tv.html", **shown, link=link, stale=stale, plays_live=league.game in LIVE_GAMES)


@page("events/<id:id>/print/", is_open=True)
def event_print(visit: Visit, id: int) -> HttpResponse:
    viewing = Viewing.event_at(visit, id)
    shown = _round_shown(viewing, viewing.names)
    late = [table for _, tables in shown["earlier"] for table in tables]
    lines = [
        (seat.name, table, ", ".join(other.name for other in table.players if other is not seat))
        for table in ([*late, *shown["round"].tables] if shown["round"] else [])
        for seat in table.players
    ]
    lines += [(name, None, f"Bye. Next match: {title}") for name, title in shown["byes"]]
    return viewing.render("event/print.html", **shown, lines=sorted(lines, key=lambda line: alphabetical(line[0])))


@page("events/<id:id>/slips/")
def event_slips(visit: Visit, id: int) -> HttpResponse:
    viewing = Viewing.event_at(visit, id, require_staff)
    shown = _round_shown(viewing, viewing.names)
    tables = shown["round"].tables if shown["round"] else []
    slips = [
        (table, table_link(visit, table.match))
        for table in tables
        if table.match and table.state not in ("void", "drawn")
    ]
    return viewing.render(
        "event/slips.html", **shown, slips=slips, in_points=bool(GAMES[viewing.league.game].most_points)
    )


def _is_division(event: Event) -> bool:
    return bool(event.round_days) and hasattr(event, "division")


def _round_shown(viewing: Viewing, names: Mapping[str, str], *, depth: int | None = None) -> dict[str, Any]:
    """The round that the address asks for, or else the one in hand, with dated matches left from before."""
    progress = progress_of(viewing.event)
    in_hand = round_in_hand(progress.rounds)
    number = viewing.visit.number("round", in_hand.number if in_hand else 0)
    found: list[RoundDetail] = round_details(progress, names, staff=False, only=number)
    byes = [(names[player], title) for player, title in bracket_byes(progress, number).items()] if found else []
    slots, standings = bracket_slots(progress, names), standings_view(viewing.league, viewing.event, names)
    return {
        **dates_shown(progress),
        "earlier": still_open_before(progress, names, in_hand) if in_hand and in_hand.number == number else [],
        "standings": standings,
        "house_rules": event_rules(viewing.event, next((r for r in progress.rounds if r.number == number), None)),
        "winners": winners_told(standings, has_bracket=bool(slots)),
        "still_open": len(open_tables(progress)) if standings.winners or viewing.event.status == "closed" else 0,
        "is_playing": any(table.state not in _OVER for each in found for table in each.tables),
        "byes": sorted(byes, key=lambda bye: alphabetical(bye[0])),
        "results": results_told(found[0].tables if found else [], reports_too=False),
        "round": found[0] if found else None,
        "numbers": [each.number for each in progress.rounds],
        "bracket": bracket_sheets(slots, depth=depth),
    }
