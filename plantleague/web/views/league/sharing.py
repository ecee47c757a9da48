"""A public league on other sites: the table that they can embed, and the page that offers it to organisers."""

from urllib.parse import urlencode

from django.http import HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import escape

from leagues.models import Event, League
from leagues.selectors import freshness, member_labels
from plantleague.access.permissions import require_organiser
from plantleague.web.contexts.standings import standings_views
from plantleague.web.contexts.viewing import Viewing
from plantleague.web.pages import page
from plantleague.web.visits import Visit

THEMES = ("light", "dark")
ROWS_OFFERED = 10
MOST_ROWS_OFFERED = 1000
_ROW_PIXELS = 37
_AROUND_ROWS_PIXELS = 130
_LEAGUE_DATA = {
    "Standings": ("standings/", "standings.csv"),
    "Ratings": ("ratings/", "ratings.csv"),
    "Results": ("results/", "results.csv"),
}


@page("leagues/<slug:slug>/embed/", is_open=True, framed=True)
def league_embed(visit: Visit, slug: str) -> HttpResponse:
    league = League.objects.filter(slug=slug, public=True).first()
    return _table(visit, league, None) if league else _not_public()


@page("events/<id:id>/embed/", is_open=True, framed=True)
def event_embed(visit: Visit, id: int) -> HttpResponse:
    event = Event.objects.select_related("league").filter(pk=id, league__public=True).first()
    return _table(visit, event.league, event) if event else _not_public()


@page("leagues/<slug:slug>/share/")
def league_share(visit: Visit, slug: str) -> HttpResponse:
    viewing = Viewing.league_at(visit, slug, require_organiser)
    league, events = viewing.league, list(viewing.league.events.order_by("-starts_at"))
    event = next((each for each in events if each.pk == visit.number("event")), None)
    top, theme = min(visit.number("top", ROWS_OFFERED), MOST_ROWS_OFFERED), _theme(visit)
    options = {"top": top, "theme": theme}
    path = reverse("event_embed", args=[event.pk]) if event else reverse("league_embed", args=[slug])
    path = f"{path}?{urlencode({name: value for name, value in options.items() if value})}".rstrip("?")
    height = sum(
        _AROUND_ROWS_PIXELS + _ROW_PIXELS * (top or len(table.lines)) for table in standings_views(league, event, {})
    )
    api = f"/api/v1/leagues/{slug}/"
    return viewing.render(
        "league/share.html",
        top=top,
        theme=theme,
        events=events,
        chosen=event,
        path=path,
        height=height,
        snippet=_snippet(visit.site.shareable(path), (event or league).name, height),
        data=[(title, api + as_json, api + as_csv) for title, (as_json, as_csv) in _LEAGUE_DATA.items()],
    )


def _snippet(source: str, name: str, height: int) -> str:
    """HTML to copy, so the page that shows it escapes it once more."""
    size = f'width="100%" height="{height}" style="border: 0"'
    return f'<iframe src="{escape(source)}" title="Standings of {escape(name)}" {size} loading="lazy"></iframe>'


def _table(visit: Visit, league: League, event: Event | None) -> HttpResponse:
    """Drawn without the request: whoever is signed in, a foreign page frames only what the public sees."""
    tag, stale = freshness(league)

    def draw() -> HttpResponse:
        tables = standings_views(league, event, member_labels(league, public=True))
        whole = (
            reverse("event_standings", args=[event.pk]) if event else reverse("league_standings", args=[league.slug])
        )
        shown = [(table, table.top(visit.number("top"))) for table in tables]
        title = tables[0].title if event else league.name
        context = {
            "title": title,
            "tables": shown,
            "event": event,
            "stale": stale,
            "whole": whole,
            "theme": _theme(visit),
        }
        return HttpResponse(render_to_string("web/league/embed.html", context))

    return visit.unless_unchanged(tag, draw)


def _not_public() -> HttpResponse:
    """The same for a league that does not exist."""
    return HttpResponse(render_to_string("web/league/embed.html"), status=403)


def _theme(visit: Visit) -> str:
    theme = visit.request.GET.get("theme", "")
    return theme if theme in THEMES else ""
