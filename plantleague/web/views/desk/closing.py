"""Closing the night."""

from django.http import HttpResponse

from engine.wording import counted
from leagues.selectors import member_labels
from plantleague.access.permissions import require_staff
from plantleague.handlers.event import events
from plantleague.web.contexts.desk_state import desk_state
from plantleague.web.contexts.hand_overs import night_hand_overs
from plantleague.web.contexts.standings import standings_view, standings_views
from plantleague.web.contexts.viewing import Viewing
from plantleague.web.live import live, the_closing
from plantleague.web.pages import button, page
from plantleague.web.views.account.backups import backup_context, backup_failure_tell
from plantleague.web.visits import Visit


@page("events/<id:id>/desk/closing/")
@live(the_closing)
def desk_closing(visit: Visit, id: int) -> HttpResponse:
    viewing = Viewing.event_at(visit, id, require_staff)
    league, names = viewing.league, member_labels(viewing.league, public=True)
    tables = [
        standings_view(league, viewing.event, names),
        *([] if league.standalone or hasattr(viewing.event, "division") else standings_views(league, None, names)),
    ]
    state = desk_state(viewing, every_result=True)
    texts = [table.as_text() for table in tables]
    if still_open := state["still_open"]:
        texts.insert(0, f"Not final: {counted(still_open, 'table')} still open.")
    return viewing.render(
        "desk/closing.html",
        **backup_context(visit),
        **state,
        **night_hand_overs(viewing, state["results"]),
        text="\n\n".join(texts),
    )


@button("events/<id:id>/desk/close/")
def desk_close(visit: Visit, id: int) -> str:
    event = Viewing.event_at(visit, id, require_staff).event
    events.close_event(visit.actor, id)
    backup_failure_tell(visit)
    counts = not (event.league.standalone or event.is_final)
    closed = f"The {'event' if event.round_days else 'night'} is closed"
    return f"{closed}, and counts for the season." if counts else f"{closed}."


@button("events/<id:id>/desk/reopen/")
def desk_reopen(visit: Visit, id: int) -> str:
    return f"{events.reopen_event(visit.actor, id).name} is open again."
