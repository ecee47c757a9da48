"""A season's divisions: their tables, drawing them, and their settings."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import UNSET, Meta

from common.db.rehearsal import transaction_or_rehearsal
from common.refusals import BadInput
from leagues.divisions.drawing import divisions_draw, divisions_update, settings_offered
from leagues.divisions.ladder import ladder_of
from leagues.divisions.proposing import MOST_DIVISIONS, Seeding, Wishes, divisions_propose
from leagues.models import Event, League
from matches.cases import Actor
from plantleague.access.lookups import league_for
from plantleague.access.permissions import require_organiser
from plantleague.handlers.event.event_shapes import EventSettings
from plantleague.read_models.audiences import Audience, league_audience
from plantleague.read_models.dated.divisions import Divisions, Draw, divisions_shown, draw_shown, last_season_for
from plantleague.read_models.shapes import Code, Username

Tier = Annotated[int, Meta(ge=1, le=MOST_DIVISIONS)]
Promoted = Annotated[int, Meta(ge=0, le=100, description="How many go up from each division. As many come down.")]


class DivisionSettings(EventSettings, frozen=True, kw_only=True):
    promoted: Promoted | None = None

    def of_events(self, league: League, last: League | None) -> dict[str, Any]:
        if self.cap not in (UNSET, None):
            raise BadInput.at("/cap", "malformed", "A division has no cap: the draw decides who is in it.")
        scoring = Event(league=league, **settings_offered(league, last)).match_scoring
        own = set(self.__struct_fields__) - set(EventSettings.__struct_fields__)
        return {name: value for name, value in self.over(league, scoring).items() if name not in own}


class Drawing(DivisionSettings, frozen=True, kw_only=True):
    seeding: Annotated[Seeding | None, Meta(description="Unless given, `last_season` if there is one.")] = None
    divisions: Annotated[Tier | None, Meta(description="How many.")] = None
    newcomers: Annotated[Literal["bottom", "rating"], Meta(description="Where `last_season` puts them.")] = "bottom"
    placed: Annotated[
        dict[Username, Tier | None],
        Meta(max_length=10_000, description="Tiers given by hand. Null leaves a player out.", examples=[{"ada": 1}]),
    ] = msgspec.field(default_factory=dict)
    basis: Annotated[Code | None, Meta(description="A dry run's, to refuse any draw but that one.")] = None
    dry_run: bool = False

    def wishes(self, last: League | None) -> Wishes:
        return Wishes(
            last=last,
            seeding=self.seeding,
            count=self.divisions,
            promoted=self.promoted,
            newcomers_by_rating=self.newcomers == "rating",
            placed=self.placed,
        )


def read_divisions(viewer: Actor | None, slug: str) -> Divisions:
    """A league's divisions from the top down, each with its table"""
    return divisions_shown(league_audience(viewer, slug))


def draw_divisions(actor: Actor, slug: str, body: Drawing) -> Draw:
    league = league_for(actor, slug, require_organiser)
    last = last_season_for(actor, league)
    settings = body.of_events(league, last)
    with transaction_or_rehearsal(dry_run=body.dry_run):
        proposal = divisions_draw(
            actor=actor.player, league=league, wishes=body.wishes(last), settings=settings, basis=body.basis
        )
    return draw_shown(actor, league, proposal, [] if body.dry_run else [rung.event.pk for rung in ladder_of(league)])


def propose_divisions(actor: Actor, slug: str, body: Drawing) -> Draw:
    """Also where it could not be drawn yet, so that a page can offer the players to place."""
    league = league_for(actor, slug, require_organiser)
    return draw_shown(actor, league, divisions_propose(league, body.wishes(last_season_for(actor, league))))


def change_divisions(actor: Actor, slug: str, body: DivisionSettings) -> Divisions:
    """Change the dates or settings of every division at once

    Rounds that are published keep their terms, and a division that is closed keeps its settings.
    """
    league = league_for(actor, slug, require_organiser)
    divisions_update(actor=actor.player, league=league, promoted=body.promoted, settings=body.of_events(league, None))
    return divisions_shown(Audience(actor, league))
