"""Tables and ratings, as the drain last stored them, and the results that they are made from."""

from collections.abc import Sequence
from typing import Any

import msgspec

from accounts.players import player_named
from leagues.divisions.ladder import zones_of
from leagues.models import Event, League
from leagues.selectors import ratings_as_shown, rows_as_shown, stored_ratings, stored_rows
from leagues.standings.ratings import RatingRow
from matches.cases import Actor
from matches.models import Result
from plantleague.access.permissions import leagues_seen_by
from plantleague.read_models.audiences import Audience
from plantleague.read_models.listing import Items, Listing, Rows
from plantleague.read_models.results import SettledMatch, Standing, settled_matches
from plantleague.read_models.shapes import Slug


class Rated(RatingRow):
    name: str


class LeagueRating(RatingRow):
    league: Slug
    game: str


def list_player_ratings(actor: Actor, player: str) -> Listing[LeagueRating]:
    rated = player_named(player)
    leagues = leagues_seen_by(actor).filter(members__player=rated).select_related("table").defer("table__rows")

    def show(rows: list[League]) -> list[LeagueRating]:
        return [
            msgspec.convert({**row, "league": league.slug, "game": league.game}, LeagueRating)
            for league in rows
            for row in league.table.ratings
            if row["player"] == rated.username
        ]

    return Rows(leagues, show)


def list_standings(audience: Audience, event: Event | None) -> Listing[Standing]:
    rows = rows_as_shown(stored_rows(audience.league, event), audience.names, zones_of(audience.league, event))
    return Items(rows, lambda part: audience.shown(msgspec.convert(_named(part, audience.names), list[Standing])))


def list_ratings(audience: Audience) -> Listing[Rated]:
    rows = ratings_as_shown(stored_ratings(audience.league), audience.names)
    return Items(rows, lambda part: audience.shown(msgspec.convert(_named(part, audience.names), list[Rated])))


def list_results(audience: Audience, *, event: int | None = None) -> Listing[SettledMatch]:
    results = Result.objects.filter(match__scope=audience.league.scope_id, live=True).defer("outcome", "before")
    if event:
        results = results.filter(match__pairing__round__event=event)
    return Rows(results, lambda rows: audience.shown(settled_matches(rows, audience.names)), newest_first=True)


def _named(rows: Sequence[dict[str, Any]], names: dict[str, str]) -> list[dict[str, Any]]:
    return [{**row, "name": names.get(row["player"], row["player"])} for row in rows]
