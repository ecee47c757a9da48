"""Routes for what needs an organiser in dated rounds."""

from plantleague.api.operations import Routes
from plantleague.handlers.dated import overview

routes = Routes("overview")

routes.add("GET", "leagues/<slug:slug>/overview/", overview.read_overview)
