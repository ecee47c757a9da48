"""Routes for tables and ratings, which answer 304 while nothing has changed."""

from collections.abc import Callable
from typing import Annotated, TypeVar

from msgspec import Meta
from rest_framework.request import Request

from leagues.selectors import (
    freshness,
    ratings_failed,
    stored_winners,
)
from plantleague.api.conditional import unless_known
from plantleague.api.operations import Answer, Call, Routes
from plantleague.handlers.league import standings
from plantleague.handlers.league.standings import LeagueRating, Rated
from plantleague.http.paging import Page, Paged, page_of
from plantleague.read_models.audiences import Audience, event_audience, league_audience
from plantleague.read_models.queries import Actor
from plantleague.read_models.results import SettledMatch, Standing
from plantleague.read_models.shapes import Id, Username

routes = Routes("standings")

T = TypeVar("T")

Stale = Annotated[bool, Meta(description="Results have changed, and a new table is on its way.")]


class Standings(Page[Standing]):
    stale: Stale


class EventStandings(Standings):
    winners: Annotated[list[Username], Meta(description="Empty until someone has won. Several if they share it.")]


class Ratings(Page[Rated]):
    stale: Stale


class ResultFilter(Paged, frozen=True, kw_only=True):
    event: Id | None = None


@routes.declare("GET", "leagues/<slug:slug>/standings/", 200, 304)
def read_standings(request: Request, viewer: Actor | None, slug: str, query: Paged) -> Answer[Standings]:
    """The league's table

    Send its ETag back as `If-None-Match` to get 304 while nothing has changed.
    """
    audience = league_audience(viewer, slug)

    def table(stale: bool) -> Standings:
        page = page_of(request, query, standings.list_standings(audience, None))
        return Standings(page.results, page.next, page.page_size, stale)

    return _unless_known(request, audience, table)


@routes.declare("GET", "events/<id:id>/standings/", 200, 304)
def read_event_standings(request: Request, viewer: Actor | None, id: int, query: Paged) -> Answer[EventStandings]:
    """An event's table"""
    event, audience = event_audience(viewer, id)

    def table(stale: bool) -> EventStandings:
        page = page_of(request, query, standings.list_standings(audience, event))
        winners = [audience.alias(each) if audience.alias else each for each in stored_winners(event)]
        return EventStandings(page.results, page.next, page.page_size, stale, winners)

    return _unless_known(request, audience, table)


@routes.declare("GET", "leagues/<slug:slug>/ratings/", 200, 304)
def read_ratings(request: Request, viewer: Actor | None, slug: str, query: Paged) -> Answer[Ratings]:
    """The league's Glicko-2 ratings, the highest first, each with its history"""
    audience = league_audience(viewer, slug)

    def ratings(stale: bool) -> Ratings:
        page = page_of(request, query, standings.list_ratings(audience))
        return Ratings(page.results, page.next, page.page_size, stale or ratings_failed(audience.league))

    return _unless_known(request, audience, ratings)


@routes.declare("GET", "leagues/<slug:slug>/results/")
def list_results(request: Request, viewer: Actor | None, slug: str, query: ResultFilter) -> Page[SettledMatch]:
    """The league's settled matches, the latest to be settled first

    Byes and forfeits have no match, and are in an event's rounds.
    """
    return page_of(request, query, standings.list_results(league_audience(viewer, slug), event=query.event))


@routes.declare("GET", "players/<str:player>/ratings/")
def list_player_ratings(call: Call, player: str, query: Paged) -> Page[LeagueRating]:
    """A player's rating in each league that you can see, with its game"""
    return page_of(call.request, query, standings.list_player_ratings(call.actor, player))


def _unless_known(request: Request, audience: Audience, read: Callable[[bool], T]) -> Answer[T]:
    tag, stale = freshness(audience.league)
    tag += "-public" * audience.is_public  # Or a browser that has been sent a token could keep the other's names.
    return unless_known(request, tag, lambda: read(stale))
