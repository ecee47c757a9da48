"""Routes for pairing and publishing rounds, their clocks, and the bracket."""

from rest_framework.request import Request

from plantleague.api.operations import Routes
from plantleague.handlers.event import rounds
from plantleague.http.paging import Page, Paged, page_of
from plantleague.read_models.event_details import (
    RoundDetail,
)
from plantleague.read_models.queries import Actor

routes = Routes("rounds")

_NEW_TABLE = {"players": ["ada", "bo"]}
_CLOCK_CHANGE = {"action": "start", "minutes": 40}
_BRACKET_RULING = {"later_matches": "keep", "reason": "It is too late."}


@routes.declare("GET", "events/<id:id>/rounds/")
def list_rounds(request: Request, viewer: Actor | None, id: int, query: Paged) -> Page[RoundDetail]:
    """An event's rounds and their tables"""
    return page_of(request, query, rounds.list_rounds(viewer, id))


routes.add("POST", "events/<id:id>/rounds/", rounds.pair_round, 201, example={"number": 1})
routes.add("GET", "events/<id:id>/rounds/<id:number>/", rounds.read_round)
routes.add("DELETE", "events/<id:id>/rounds/<id:number>/", rounds.discard_round, 204)
routes.add("POST", "events/<id:id>/rounds/<id:number>/swap/", rounds.swap_players, example={"players": ["ada", "bo"]})
routes.add("POST", "events/<id:id>/rounds/<id:number>/tables/", rounds.add_table, 201, example=_NEW_TABLE)
routes.add("POST", "events/<id:id>/rounds/<id:number>/publish/", rounds.publish_round)
routes.add("POST", "events/<id:id>/rounds/<id:number>/undo/", rounds.undo_round)
routes.add("POST", "events/<id:id>/rounds/<id:number>/undo/preview/", rounds.preview_undo)
routes.add("POST", "events/<id:id>/rounds/<id:number>/clock/", rounds.set_clock, example=_CLOCK_CHANGE)
routes.add("GET", "events/<id:id>/schedule/", rounds.read_schedule)
routes.add("GET", "events/<id:id>/calendar/", rounds.read_round_dates)
routes.add("GET", "events/<id:id>/bracket/", rounds.read_bracket)
routes.add("POST", "events/<id:id>/bracket/ruling/", rounds.rule_on_bracket, example=_BRACKET_RULING)
