"""What needs an organiser in dated rounds."""

from itertools import groupby

from django.http import HttpResponse
from django.utils import timezone

from plantleague.access.permissions import require_staff
from plantleague.handlers.dated.overview import read_overview
from plantleague.read_models.dated.overview import overview_followed
from plantleague.read_models.inbox.deadline_words import hold_up_told
from plantleague.web.contexts.dated.divisions import divisions_context, with_last_season
from plantleague.web.contexts.viewing import Viewing
from plantleague.web.live import live
from plantleague.web.pages import page
from plantleague.web.visits import Visit
from plantleague.web.wording.overview import HEADINGS, row_told

MOST_OF_A_KIND = 40


@page("leagues/<slug:slug>/overview/")
@live(lambda visit, slug: with_last_season(overview_followed(slug), visit, slug))
def league_overview(visit: Visit, slug: str) -> HttpResponse:
    viewing = Viewing.league_at(visit, slug, require_staff)
    overview, zone = read_overview(visit.actor, slug), visit.zone_in(viewing.league)
    groups = []
    for need, found in groupby(overview.matches, key=lambda each: each.need):
        concerns = list(found)
        shown = concerns if visit.wants_all(need) else concerns[:MOST_OF_A_KIND]
        rows = [row_told(each, viewing.names, zone) for each in shown]
        groups.append({"need": need, "heading": HEADINGS[need], "count": len(concerns), "rows": rows})
    return viewing.render(
        "dated/overview.html",
        overview=overview,
        groups=groups,
        held_up=[(each, hold_up_told(each.held_up)) for each in overview.events if each.held_up and each.next_round],
        unpublished=[each for each in overview.events if each.awaits_staff],
        now=timezone.now(),
        **divisions_context(viewing),
    )
