"""The front page: my next match, and all my others."""

from django.http import HttpResponse

from collection.models import OneOfOneClaim
from matches.models import Match, Report
from matches.selectors import Trouble, reports_needing_attention
from plantleague.access.permissions import is_administrator
from plantleague.access.setup_link import setup_path
from plantleague.read_models.inbox.notices import last_match
from plantleague.read_models.listing import Rows
from plantleague.read_models.live.front_page import MOST_LISTED, front_page_of, joinable_leagues, listed_leagues
from plantleague.web.contexts.my_matches import MyMatch, later_fixtures, my_matches
from plantleague.web.live import live, the_front_page
from plantleague.web.pages import page
from plantleague.web.visits import Visit


@page("", is_open=True)
@live(the_front_page)
def home(visit: Visit) -> HttpResponse:
    if visit.viewer is None:
        leagues = visit.first_of(listed_leagues().filter(public=True), MOST_LISTED, "leagues")
        return visit.render("home/welcome.html", leagues=leagues, unclaimed=setup_path() is not None)
    me = visit.viewer.player
    front, administrator = front_page_of(me), is_administrator(me)
    matches, coming = my_matches(visit.viewer, front.match_ids), visit.first_of(front.events, MOST_LISTED, "events")
    later = later_fixtures(matches)
    joinable = joinable_leagues(me) if visit.wants_all("leagues") else front.joinable
    return visit.render(
        "home/mine.html",
        matches=[each for each in matches if each.match.id not in later],
        later_fixtures=later.values(),
        waiting_logs=_waiting_logs(matches),
        last_match=None if matches else last_match(me),
        byes=front.byes,
        lacking_plants=my_matches(visit.viewer, front.lacking_plants) if front.lacking_plants else [],
        events=[(each, front.entries.get(each.pk), each.league_id in front.staffed) for each in coming.rows],
        all_events=coming.whole,
        memberships=front.memberships,
        offers=front.offers,
        invited_to=front.invited_to,
        others=visit.first_of(joinable, MOST_LISTED, "leagues"),
        archived=front.has_archived,
        administrator=administrator,
        claims=OneOfOneClaim.objects.filter(upheld=None).count() if administrator else 0,
    )


@page("my-matches/")
def match_history(visit: Visit) -> HttpResponse:
    actor = visit.actor
    mine = Match.objects.filter(seats__player=actor.player).only("id")
    matches = visit.page_of(
        Rows(mine, lambda rows: my_matches(actor, [row.pk for row in rows]), newest_first=True), MOST_LISTED
    )
    return visit.render("home/matches.html", matches=matches, later_page=bool(visit.number("cursor")))


def _waiting_logs(matches: list[MyMatch]) -> dict[int, Trouble]:
    waiting = [each.match.id for each in matches if any(log.status == Report.Status.WAITING for log in each.match.logs)]
    troubles = reports_needing_attention(Match.objects.filter(pk__in=waiting)) if waiting else {}
    # A held log is flagged, which says as much.
    return {key: each for key, each in troubles.items() if each.status == Report.Status.WAITING and not each.held}
