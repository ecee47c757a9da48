"""What the pages that show a league's divisions have in common."""

from typing import Any

from django.utils import timezone

from leagues.models import Event
from leagues.selectors import table_is_stale
from plantleague.read_models.audiences import Audience
from plantleague.read_models.dated.divisions import divisions_shown, last_season_topics, next_season_for
from plantleague.read_models.live.followed import Followed, league_followed
from plantleague.web.contexts.standings import division_views
from plantleague.web.contexts.viewing import Viewing
from plantleague.web.visits import Visit


def divisions_followed(visit: Visit, slug: str) -> Followed | None:
    return with_last_season(league_followed(slug), visit, slug)


def with_last_season(found: Followed | None, visit: Visit, slug: str) -> Followed | None:
    """Staff are also shown what a correction in the last season does to this one."""
    return found.also(*last_season_topics(visit.viewer, slug)) if found and visit.viewer else found


def divisions_context(viewing: Viewing) -> dict[str, Any]:
    """`news` is for staff: who has yet to join, who is in no division, and who is in the wrong one."""
    league = viewing.league
    tables = division_views(league, viewing.names)
    if not tables:
        return {}
    events = [table.division.event for table in tables if table.division]
    planned = [event for event in events if event.status == Event.Status.PLANNED]
    is_over = all(event.status == Event.Status.CLOSED for event in events)
    return {
        "divisions": tables,
        "news": divisions_shown(Audience(viewing.visit.viewer, league)) if viewing.context["staff"] else None,
        "stale": table_is_stale(league),
        "planned": planned,
        "can_draw": planned == events,
        "is_over": is_over,
        "late": [event for event in planned if event.starts_at <= timezone.now()],
        "next_season": next_season_for(viewing.visit.viewer, league) if is_over else None,
    }
