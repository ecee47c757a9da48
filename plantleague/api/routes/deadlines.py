"""Routes for the deadlines of dated rounds, and being away for one."""

from plantleague.api.operations import Routes
from plantleague.handlers.dated import absences, deadlines

routes = Routes("deadlines")

_LATER = {"due_at": "2030-03-27T20:00", "reason": "The shop was shut."}
_AWAY = "events/<id:id>/entries/<str:player>/away/"


routes.add("POST", "matches/<id:id>/deadline/", deadlines.extend_match, example=_LATER)
routes.add("POST", "events/<id:id>/rounds/<id:number>/deadline/", deadlines.extend_round, example=_LATER)
routes.add("GET", _AWAY, absences.read_absences)
routes.add("POST", _AWAY, absences.declare_absence, example={"round": 3})
routes.add("DELETE", f"{_AWAY}<id:number>/", absences.withdraw_absence)
