"""Routes for what needs an organiser in dated rounds."""

from plantleague.api.operations import Routes

routes = Routes("overview")
