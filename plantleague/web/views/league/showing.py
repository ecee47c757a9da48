"""What anyone who may see a league sees of it."""

from django.http import HttpResponse
from django.template.loader import render_to_string
from django.utils import timezone

from common.refusals import NotFound
from leagues.models import Event
from leagues.selectors import member_labels, table_is_stale
from matches.models import Match
from plantleague.handlers.league import spreadsheets
from plantleague.http.addresses import address
from plantleague.read_models.event_details import event_details
from plantleague.read_models.play.doings import in_play, players_at
from plantleague.read_models.printed.grid import waiting_cards
from plantleague.read_models.queries import cards_with_blanks
from plantleague.read_models.values import Download
from plantleague.web.contexts.dated.divisions import divisions_context, divisions_followed
from plantleague.web.contexts.standings import standings_view, standings_views
from plantleague.web.contexts.viewing import Viewing
from plantleague.web.live import live, the_event, the_league
from plantleague.web.pages import page
from plantleague.web.visits import Visit
from plantleague.web.wording.house_rules import rules_told

_LEAGUE_FILES = {"standings": spreadsheets.export_standings, "results": spreadsheets.export_results}
_EVENT_FILES = {
    "standings": spreadsheets.export_event_standings,
    "pairings": spreadsheets.export_pairings,
    "results": spreadsheets.export_event_results,
}
LEADERS_SHOWN = 8


@page("leagues/<slug:slug>/", is_open=True)
@live(divisions_followed)
def league_home(visit: Visit, slug: str) -> HttpResponse:
    viewing = Viewing.league_at(visit, slug)
    league = viewing.league
    events = event_details(list(league.events.filter(division=None).order_by("starts_at", "id")))
    divisions = divisions_context(viewing)
    table = None if divisions else standings_view(league, None, viewing.names)
    key = f"?key={league.calendar_key}" if viewing.member else ""
    return viewing.render(
        "league/home.html",
        coming=[event for event in events if event.status != Event.Status.CLOSED],
        past=[event for event in reversed(events) if event.status == Event.Status.CLOSED],
        live_matches=_live_matches(viewing),
        latest=events[-1] if events else None,
        table=table,
        leaders=table.top(LEADERS_SHOWN) if table else [],
        **divisions,
        edition=league.edition,
        house_rules=rules_told(league.house_rules_today, league.edition, cycle=league.cycle),
        blanks=len(cards_with_blanks(league.edition)),
        to_accept=waiting_cards(league) if viewing.context["staff"] else [],
        calendar=address(visit.request, f"/api/v1/leagues/{slug}/calendar.ics{key}") if key or league.public else "",
    )


@page("leagues/<slug:slug>/standings/", is_open=True)
@live(the_league)
def league_standings(visit: Visit, slug: str) -> HttpResponse:
    return _standings(Viewing.league_at(visit, slug), None)


@page("events/<id:id>/standings/", is_open=True)
@live(the_event)
def event_standings(visit: Visit, id: int) -> HttpResponse:
    viewing = Viewing.event_at(visit, id)
    return _standings(viewing, viewing.event)


@page("leagues/<slug:slug>/standings.html", is_open=True)
def league_standings_file(visit: Visit, slug: str) -> HttpResponse:
    return _file(Viewing.league_at(visit, slug), None, f"{slug}-standings.html")


@page("events/<id:id>/standings.html", is_open=True)
def event_standings_file(visit: Visit, id: int) -> HttpResponse:
    viewing = Viewing.event_at(visit, id)
    return _file(viewing, viewing.event, f"event-{id}-standings.html")


@page("leagues/<slug:slug>/<slug:name>.csv", is_open=True)
def league_csv(visit: Visit, slug: str, name: str) -> HttpResponse:
    if name not in _LEAGUE_FILES:
        raise NotFound("unknown_route", "There is no such file.")
    return visit.file(_LEAGUE_FILES[name](visit.viewer, slug))


@page("events/<id:id>/<slug:name>.csv", is_open=True)
def event_csv(visit: Visit, id: int, name: str) -> HttpResponse:
    if name not in _EVENT_FILES:
        raise NotFound("unknown_route", "There is no such file.")
    return visit.file(_EVENT_FILES[name](visit.viewer, id))


def _standings(viewing: Viewing, event: Event | None) -> HttpResponse:
    league = viewing.league
    stale = table_is_stale(league)
    to_share = "\n\n".join(
        each.as_text() for each in standings_views(league, event, member_labels(league, public=True))
    )
    tables = standings_views(league, event, viewing.names)
    template = "event/standings.html" if event else "league/standings.html"
    return viewing.render(template, table=tables[0], tables=tables, stale=stale, text=to_share)


def _file(viewing: Viewing, event: Event | None, filename: str) -> HttpResponse:
    league = viewing.league
    tables = standings_views(league, event, member_labels(league, public=True))
    title, today = tables[0].title if event else league.name, timezone.localdate(timezone=league.zone)
    context = {"title": title, "tables": tables, "table": tables[0], "today": today}
    drawn = render_to_string("web/league/standings_file.html", context)
    return viewing.visit.file(Download(drawn.encode(), filename))


def _live_matches(viewing: Viewing) -> list[tuple[int, str, bool]]:
    """Each with its players' names, and whether it can be watched."""
    playing = in_play(viewing.league, Match.objects.filter(scope=viewing.league.scope_id))
    return [
        (match_id, " v ".join(viewing.names[player] for player in players), playing[match_id])
        for match_id, players in players_at(list(playing)).items()
    ]
