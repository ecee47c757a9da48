"""Routes for agreeing when and where a dated match is played."""

from rest_framework.request import Request

from plantleague.api.operations import Routes
from plantleague.api.routes.spreadsheets import CALENDAR, Keyed
from plantleague.handlers.dated import arranging
from plantleague.http.addresses import site_of

routes = Routes("arranging")

_OF_A_MATCH = "matches/<id:id>/arrangement/"
_TIMES = ["2027-03-23T19:00", "2027-03-25T20:30"]

routes.add("GET", _OF_A_MATCH, arranging.read_arrangement)
routes.add("POST", f"{_OF_A_MATCH}propose/", arranging.propose_times, example={"times": _TIMES})
routes.add("POST", f"{_OF_A_MATCH}accept/", arranging.accept_times, example={"proposal": 7, "times": _TIMES[:1]})
routes.add("POST", f"{_OF_A_MATCH}cancel/", arranging.cancel_arrangement, example={"note": "I am ill, sorry."})
routes.add("POST", f"{_OF_A_MATCH}note/", arranging.send_note, example={"note": "I can bring both decks."})
routes.add("GET", "me/calendar/", arranging.read_own_calendar)
routes.add("POST", "me/calendar/", arranging.replace_own_calendar)
routes.add("DELETE", "me/calendar/", arranging.remove_own_calendar, 204)


@routes.declare("GET", "me/calendar.ics", media_type=CALENDAR)
def export_own_calendar(request: Request, query: Keyed) -> bytes:
    """A player's agreed times, for a calendar app

    It needs no token, but the `key` in the address that `me/calendar/` gives.
    """
    return arranging.export_own_calendar(site_of(request._request), query.key)
