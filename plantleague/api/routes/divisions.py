"""Routes for a season's divisions."""

from plantleague.api.operations import Answer, Call, Routes
from plantleague.handlers.dated import divisions
from plantleague.handlers.dated.divisions import Drawing
from plantleague.read_models.dated.divisions import Draw

routes = Routes("divisions")

_PATH = "leagues/<slug:slug>/divisions/"

routes.add("GET", _PATH, divisions.read_divisions)


@routes.declare("POST", _PATH, 201, 200, example={"divisions": 1, "seeding": "rating", "round_days": 7})
def draw_divisions(call: Call, slug: str, body: Drawing) -> Answer[Draw]:
    """Draw the divisions, or draw them again before they start

    It takes an event's settings, for all of them. A dry run answers 200 with the same draw, and changes nothing.
    """
    return Answer(divisions.draw_divisions(call.actor, slug, body), 200 if body.dry_run else 201)


routes.add("PATCH", _PATH, divisions.change_divisions, example={"promoted": 1})
