"""Routes for the deadlines of dated rounds, and being away for one."""

from plantleague.api.operations import Routes

routes = Routes("deadlines")
