"""Routes for a season's divisions."""

from plantleague.api.operations import Routes

routes = Routes("divisions")
