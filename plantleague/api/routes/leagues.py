"""Leagues and their standings."""

from typing import Annotated, Any

import msgspec
from django.utils.http import parse_etags
from msgspec import UNSET, Meta, UnsetType

from leagues.lifecycle import league_create, league_named, league_update
from leagues.models import League, Table
from leagues.ranking import table_is_stale
from plantleague.api.operations import Answer, Call, route
from plantleague.api.paging import Page, Paged, page_of, slice_of
from plantleague.api.shapes import Count, Input, Slug, Title, Username, Word
from plantleague.lookups import edition_to_play
from plantleague.permissions import require_organiser

Hours = Annotated[int, Meta(ge=1, le=24 * 365, description="Until silence confirms. Null is never.")]


class LeagueSettings(Input, frozen=True, kw_only=True):
    best_of: Count | UnsetType = UNSET
    mode: Word | UnsetType = UNSET
    cycle: bool | UnsetType = UNSET
    wagers: bool | UnsetType = UNSET
    check_ownership: bool | UnsetType = UNSET
    confirm_hours: Hours | UnsetType | None = UNSET
    early_reset: League.EarlyReset | UnsetType = UNSET


class NewLeague(LeagueSettings, frozen=True, kw_only=True):
    slug: Slug
    name: Title
    game: Word
    edition: Slug | None = None


class LeagueChanges(LeagueSettings, frozen=True, kw_only=True):
    name: Title | UnsetType = UNSET


class LeagueDetail(msgspec.Struct):
    slug: Slug
    name: Title
    game: str
    edition: Slug
    best_of: int
    mode: str
    cycle: bool
    wagers: bool
    check_ownership: bool
    confirm_hours: Hours | None
    early_reset: League.EarlyReset


class Standing(msgspec.Struct):
    rank: int
    player: Username
    points: int
    played: int
    won: int
    drawn: int
    lost: int
    tiebreaks: Annotated[dict[str, float], Meta(examples=[{"omw": 0.5, "gw": 0.75, "ogw": 0.5}])]


class Standings(Page[Standing]):
    stale: Annotated[bool, Meta(description="Results have changed, and a new table is on its way.")]


@route("GET", "leagues/")
def list_leagues(call: Call, query: Paged) -> Page[LeagueDetail]:
    """The leagues on this server"""
    leagues = League.objects.select_related("edition").defer("edition__data")
    return page_of(call, query, leagues, lambda rows: [_detail(row) for row in rows])


@route(
    "POST",
    "leagues/",
    201,
    example={
        "slug": "spring-league",
        "name": "Spring League",
        "game": "plantalea",
        "best_of": 3,
        "cycle": True,
    },
)
def create_league(call: Call, body: NewLeague) -> LeagueDetail:
    """Start a league

    You organise it. To play in it too, join it.
    """
    edition = edition_to_play(call.actor, game=body.game, slug=body.edition)
    return _detail(
        league_create(owner=call.player, edition=edition, **body.given(without=("game", "edition")))
    )


@route("GET", "leagues/<slug:slug>/")
def read_league(call: Call, slug: str) -> LeagueDetail:
    """A league's settings"""
    return _detail(league_named(slug))


@route("PATCH", "leagues/<slug:slug>/", example={"confirm_hours": 168})
def change_league(call: Call, slug: str, body: LeagueChanges) -> LeagueDetail:
    """Change a league's settings

    Matches that are already set up keep their terms.
    """
    league = league_named(slug)
    require_organiser(call.actor, league)
    return _detail(league_update(actor=call.player, league=league, **body.given()))


@route("GET", "leagues/<slug:slug>/standings/", 200, 304)
def read_standings(call: Call, slug: str, query: Paged) -> Answer[Standings]:
    """The league's table

    Send its ETag back as `If-None-Match` to get 304 while nothing has changed.
    """
    league = league_named(slug)
    # Asked first: a table that is stored between the two reads is then called stale, never the reverse.
    stale = table_is_stale(league)
    table = Table.objects.defer("rows").get(league=league)
    headers = {"ETag": f'"{table.pk}-{table.version}-{int(stale)}"', "Cache-Control": "private, no-cache"}
    known = parse_etags(call.request.headers.get("If-None-Match", ""))
    if headers["ETag"] in (tag.removeprefix("W/") for tag in known):
        return Answer(None, 304, headers)
    page = slice_of(call, query, table.rows)
    rows = msgspec.convert(page.results, list[Standing])
    return Answer(Standings(rows, page.next, page.page_size, stale), headers=headers)


def _detail(league: League) -> LeagueDetail:
    fields: dict[str, Any] = {name: getattr(league, name) for name in LeagueDetail.__struct_fields__}
    return LeagueDetail(**{**fields, "edition": league.edition.slug})
