"""From a new league to its first round of a match a week."""

from django.http import HttpResponse

from plantleague.access.permissions import require_organiser
from plantleague.handlers.inputs import shaped
from plantleague.handlers.league import leagues
from plantleague.web.contexts.viewing import Viewing
from plantleague.web.forms.base import Data, bound, form_page
from plantleague.web.forms.league.settings import WeeklyRulesForm
from plantleague.web.forms.marks import Seen
from plantleague.web.live import live, the_league
from plantleague.web.pages import page
from plantleague.web.views.league.joining import join_link
from plantleague.web.visits import Visit


@page("leagues/<slug:slug>/start/", form=True)
@live(the_league)
def league_start(visit: Visit, slug: str) -> HttpResponse:
    viewing = Viewing.league_at(visit, slug, require_organiser)
    league = viewing.league
    form = bound(visit, WeeklyRulesForm, league=league)
    seen = Seen(visit, form)

    def submit(data: Data) -> HttpResponse:
        seen.require_nothing_lost(data)
        leagues.change_league(visit.actor, visit.site, slug, shaped(leagues.LeagueChanges, **form.changes()))
        return visit.done("Saved.", "league_start", slug)

    return form_page(
        visit,
        form,
        submit,
        "dated/starting.html",
        seen=seen,
        link=join_link(visit, league),
        playing=league.members.current().filter(plays=True).count(),
        invited=league.invitations.count(),
        drawn=league.events.filter(division__isnull=False).exists(),
        **viewing.context,
    )
