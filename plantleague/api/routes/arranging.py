"""Routes for agreeing when and where a dated match is played."""

from plantleague.api.operations import Routes

routes = Routes("arranging")
