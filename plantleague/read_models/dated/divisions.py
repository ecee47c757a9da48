"""A season's divisions as one reader may see them, and a draw as its organiser previews it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Annotated

import msgspec
from msgspec import Meta

from accounts.models import Player
from accounts.names import labels
from engine.tournament.divisions import Move
from leagues.divisions.ladder import Outcome, Rung, ladder_of, outcomes_stored
from leagues.divisions.last_season import shifts_since_draw
from leagues.divisions.places import places_of
from leagues.divisions.proposing import Proposal, Seeding
from leagues.models import Event, HeldPlace, League
from leagues.selectors import member_labels, rows_as_shown, table_is_stale
from matches.cases import Actor
from plantleague.access.lookups import names_for
from plantleague.access.permissions import is_staff, sees_linked_league
from plantleague.read_models.audiences import UNLISTED, Audience
from plantleague.read_models.results import Standing
from plantleague.read_models.shapes import Id, Slug, Username


class Named(msgspec.Struct):
    player: Username
    name: str


class DivisionDetail(msgspec.Struct):
    event: Id
    tier: Annotated[int, Meta(description="1 is the top.")]
    name: str
    status: Annotated[Event.Status, Meta(description="Until it is closed, each `zone` is as it stands.")]
    promoted: int
    relegated: int
    table: list[Standing]
    held: Annotated[list[Named], Meta(description="For staff: those drawn into it who have yet to join.")]


class Misplaced(Named):
    drawn_in: Annotated[str, Meta(description="The name of their division.")]
    belongs_in: str


class Divisions(msgspec.Struct):
    results: list[DivisionDetail]
    stale: Annotated[bool, Meta(description="Results have changed, and new tables are on their way.")]
    follows: Annotated[Slug | None, Meta(description="The last season, if you may see it.")]
    unplaced: Annotated[list[Named], Meta(description="For staff: those who play, and are in no division.")]
    misplaced: Annotated[
        list[Misplaced], Meta(description="For staff: those whom the last season's tables have moved since the draw.")
    ]


class DrawnPlayer(Named):
    move: Annotated[Move | None, Meta(description="Why they are here. Null for someone who is left out.")]
    held: Annotated[bool, Meta(description="They are invited, and have yet to join.")]
    rating: float | None
    last_division: str | None
    last_place: int | None


class DrawnDivision(msgspec.Struct):
    tier: int
    players: Annotated[list[DrawnPlayer], Meta(description="In the order of their seeds.")]
    event: Annotated[Id | None, Meta(description="Null in a dry run.")] = None


class Draw(msgspec.Struct):
    seeding: Seeding
    promoted: int
    divisions: list[DrawnDivision]
    left_out: list[DrawnPlayer]
    unfinished: Annotated[list[str], Meta(description="The last season's divisions that are not closed yet.")]
    basis: Annotated[str, Meta(description="Send it back to draw exactly this, or else be refused.")]


def last_season_for(viewer: Actor | None, league: League) -> League | None:
    """The season that it follows, for someone who may see that. To anyone else it follows none."""
    last = league.follows
    return last if last and viewer and sees_linked_league(viewer, last) else None


def next_season_for(viewer: Actor | None, league: League) -> League | None:
    """The newest season that follows it, among those that they may see."""
    later = league.later_seasons.order_by("-id")
    return next((each for each in later if sees_linked_league(viewer, each)), None) if viewer else None


def last_season_topics(viewer: Actor, slug: str) -> list[str]:
    """What a live page follows besides its own league. Nobody else learns even when that season changes."""
    league = League.objects.select_related("follows").filter(slug=slug, follows__isnull=False).first()
    last = last_season_for(viewer, league) if league and is_staff(viewer, league) else None
    return [f"scope:{last.scope_id}"] if last else []


def divisions_shown(audience: Audience) -> Divisions:
    league, names = audience.league, audience.names
    stale, ladder = table_is_stale(league), ladder_of(league)
    last = last_season_for(audience.viewer, league)
    held, unplaced, misplaced = defaultdict[int, list[Named]](list), [], []
    if audience.is_staff and ladder:
        places = list(
            HeldPlace.objects.filter(division__event__league=league).select_related("player").order_by("seed")
        )
        names = _names_of_invited(audience.viewer, last, [place.player for place in places]) | names
        for place in places:
            held[place.division_id].append(Named(place.player.username, names[place.player.username]))
        unplaced = [Named(each, names[each]) for each in _unplaced(league, ladder)]
        misplaced = [
            Misplaced(player, names[player], drawn_in.event.name, belongs_in.event.name)
            for player, drawn_in, belongs_in in (shifts_since_draw(league, ladder) if last else ())
        ]
    details = [_detail(each, audience, held[each.rung.event.pk]) for each in outcomes_stored(ladder)]
    return Divisions(details, stale, last.slug if last else None, unplaced, misplaced)


def draw_shown(actor: Actor, league: League, proposal: Proposal, events: Sequence[int] = ()) -> Draw:
    last = last_season_for(actor, league)
    names = _names_of_invited(actor, last, [proposal.players[each] for each in proposal.invited])
    names |= member_labels(league)

    def shown(player: str, move: Move | None) -> DrawnPlayer:
        division, place = proposal.last_places.get(player, (None, None))
        held = player in proposal.invited
        return DrawnPlayer(player, names[player], move, held, proposal.ratings.get(player), division, place)

    drawn = {each.player for division in proposal.divisions for each in division}
    earlier = ladder_of(last) if last and proposal.seeding == Seeding.LAST_SEASON else []
    return Draw(
        proposal.seeding,
        proposal.promoted,
        [
            DrawnDivision(tier, [shown(*each) for each in division], events[tier - 1] if events else None)
            for tier, division in enumerate(proposal.divisions, 1)
        ],
        [shown(player, None) for player in proposal.players if player not in drawn],
        [rung.event.name for rung in earlier if rung.event.status != Event.Status.CLOSED],
        proposal.basis,
    )


def _detail(outcome: Outcome, audience: Audience, held: list[Named]) -> DivisionDetail:
    rung, names = outcome.rung, audience.names
    rows = [
        {**row, "name": names.get(row["player"], UNLISTED)} for row in rows_as_shown(outcome.rows, names, outcome.zones)
    ]
    table = audience.shown(msgspec.convert(rows, list[Standing]))
    event = rung.event
    status = Event.Status(event.status)
    return DivisionDetail(event.pk, rung.tier, event.name, status, rung.promoted, rung.relegated, table, held)


def _unplaced(league: League, ladder: Sequence[Rung]) -> list[str]:
    placed = places_of(ladder)
    playing = league.members.filter(plays=True).order_by("id").values_list("player__username", flat=True)
    return [each for each in playing if each not in placed]


def _names_of_invited(viewer: Actor | None, last: League | None, players: Iterable[Player]) -> dict[str, str]:
    """They have shown this league no name yet, so it is the one that the viewer knows from the last."""
    known = names_for(viewer, last) if last else {}
    return {username: known.get(username, name) for username, name in labels(players, public=True).items()}
