"""Leagues and their settings."""

from typing import Annotated, Any

import msgspec
from django.db import transaction
from msgspec import UNSET, Meta, UnsetType

from collection.editions.loading import edition_blank
from common.refusals import BadInput
from engine.tournament.scoring import Scoring
from engine.tournament.seasons import SeasonRules
from leagues.copying import league_copy
from leagues.lifecycle import (
    default_scoring,
    league_close,
    league_create,
    league_links_renew,
    league_lock,
    league_update,
)
from leagues.models import League, Member
from leagues.retiring import contents_of, league_archive, league_delete
from leagues.roll import leagues_of
from matches.cases import Actor
from plantleague.access.edition_keeping import values_follow_move
from plantleague.access.lookups import edition_to_play, game_named, league_for
from plantleague.access.permissions import (
    leagues_seen_by,
    require_league_founder,
    require_organiser,
    require_owner,
    sees_league_keys,
)
from plantleague.handlers.league.dated_shapes import AwayRounds, DropAfter, GraceHours, Unplayed, Venues
from plantleague.handlers.league.scoring_shapes import ScoringChanges, SeasonChanges
from plantleague.read_models.listing import Listing, Rows
from plantleague.read_models.shapes import (
    Banned,
    BestOf,
    Game,
    Input,
    Mode,
    MoveSeconds,
    Positive,
    RulesInWords,
    Slug,
    Title,
    card_numbers,
)
from plantleague.read_models.values import Site

Hours = Annotated[int, Meta(ge=1, le=24 * 365, description="Until silence confirms. Null is never.")]
Proof = Annotated[League.Proof, Meta(description="Which results need a log: none, those with a wager, or all.")]
HideMoves = Annotated[bool, Meta(description="Only a match's players and staff see its moves while its Plants rest.")]
Spectators = Annotated[bool, Meta(description="Whoever may see a match can watch it being played live.")]
CarryRatings = Annotated[bool, Meta(description="Its ratings go on from those of the season that it was copied from.")]


class LeagueTerms(Input, frozen=True, kw_only=True):
    mode: Mode | UnsetType = UNSET
    banned: Banned | UnsetType = UNSET
    house_rules: RulesInWords | UnsetType = UNSET
    cycle: bool | UnsetType = UNSET
    wagers: bool | UnsetType = UNSET
    check_ownership: bool | UnsetType = UNSET
    confirm_hours: Hours | UnsetType | None = UNSET
    early_reset: League.EarlyReset | UnsetType = UNSET
    proof: Proof | UnsetType = UNSET
    hide_moves: HideMoves | UnsetType = UNSET
    spectators: Spectators | UnsetType = UNSET
    move_seconds: MoveSeconds | UnsetType | None = UNSET
    time_zone: Annotated[str, Meta(max_length=60, examples=["Europe/London"])] | UnsetType = UNSET
    venues: Venues | UnsetType = UNSET
    unplayed: Unplayed | UnsetType = UNSET
    grace_hours: GraceHours | UnsetType = UNSET
    away_rounds: AwayRounds | UnsetType = UNSET
    drop_after: DropAfter | UnsetType | None = UNSET
    access: League.Access | UnsetType = UNSET
    public: bool | UnsetType = UNSET

    def terms(self) -> dict[str, Any]:
        terms = self.given(without=("game", "edition", "printed"))
        if self.venues is not UNSET:
            terms["venues"] = list(dict.fromkeys(venue.strip() for venue in self.venues))
        return terms if self.banned is UNSET else terms | {"banned": card_numbers(self.banned)}


class LeagueSettings(LeagueTerms, frozen=True, kw_only=True):
    best_of: BestOf | UnsetType = UNSET
    confirm_at_next_event: bool | UnsetType = UNSET
    max_meetings: Positive | UnsetType | None = UNSET
    scoring: ScoringChanges | UnsetType = UNSET
    season: SeasonChanges | UnsetType | None = UNSET

    def over(self, league: League) -> dict[str, Any]:
        settings = self.terms()
        if self.scoring is not UNSET:
            settings["scoring"] = self.scoring.over(league.match_scoring)
        if isinstance(self.season, SeasonChanges):
            settings["season"] = self.season.over(league.season_rules)
        return settings


class NewLeague(LeagueSettings, frozen=True, kw_only=True):
    slug: Slug
    name: Title
    game: Game
    edition: Annotated[
        Slug | None, Meta(description="One from `GET editions/`, or else the game's default.", examples=["sample"])
    ] = None
    printed: Annotated[bool, Meta(description="With a new, blank edition, for members to type the values into.")] = (
        False
    )


class LeagueChanges(LeagueSettings, frozen=True, kw_only=True):
    name: Title | UnsetType = UNSET
    edition: Annotated[Slug | None, Meta(description="Another of the same cards, from the next match on.")] = None


class NewSeason(Input, frozen=True):
    slug: Slug
    name: Title
    carry_ratings: CarryRatings = False


class LeagueContents(msgspec.Struct):
    """What would be deleted with a league."""

    members: int
    guests: int
    invitations: int
    events: int
    matches: Annotated[int, Meta(description="Set up, and not yet played.")]


class LeagueDetail(msgspec.Struct):
    slug: Slug
    name: Title
    game: str
    edition: Slug
    best_of: int
    mode: str
    banned: Banned
    house_rules: RulesInWords
    cycle: bool
    wagers: bool
    check_ownership: bool
    confirm_hours: Hours | None
    confirm_at_next_event: bool
    early_reset: League.EarlyReset
    proof: Proof
    hide_moves: HideMoves
    spectators: Spectators
    move_seconds: MoveSeconds | None
    max_meetings: int | None
    scoring: Scoring
    season: Annotated[SeasonRules | None, Meta(description="Null where the table counts matches, not events.")]
    time_zone: str
    venues: Venues
    unplayed: Unplayed
    grace_hours: GraceHours
    away_rounds: AwayRounds
    drop_after: DropAfter | None
    access: League.Access
    public: bool
    standalone: Annotated[bool, Meta(description="It only holds an event that was made alone.")]
    closed: bool
    archived: bool
    carry_ratings: CarryRatings
    role: Annotated[Member.Role | None, Meta(description="Yours.")]
    calendar: Annotated[str | None, Meta(description="The address of its feed, for members.")]
    invite_code: Annotated[str | None, Meta(description="For staff to hand out, where access is `invite_link`.")]


def list_leagues(actor: Actor, site: Site, *, archived: bool = False) -> Listing[LeagueDetail]:
    if archived:
        leagues = leagues_of(actor.player).filter(archived=True)
    else:
        leagues = leagues_seen_by(actor).filter(standalone=False)
    return Rows(leagues.select_related("edition").defer("edition__data"), lambda rows: _details(actor, site, rows))


def create_league(actor: Actor, site: Site, body: NewLeague) -> LeagueDetail:
    """Start a league

    You organise it. To play in it too, join it.
    """
    require_league_founder(actor)
    if body.printed and body.edition:
        raise BadInput.at("/printed", "malformed", "A printed league gets a new edition, so it cannot name one.")
    with transaction.atomic():
        if body.printed:
            game = game_named(body.game)
            edition = edition_blank(actor=actor.player, game=game, league_slug=body.slug, league_name=body.name)
        else:
            edition = edition_to_play(actor, game=body.game, slug=body.edition)
        settings = body.over(League(scoring=default_scoring(edition)))
        return _detail(actor, site, league_create(owner=actor.player, edition=edition, **settings))


def read_league(actor: Actor, site: Site, slug: str) -> LeagueDetail:
    """A league's settings"""
    return _detail(actor, site, league_for(actor, slug))


@transaction.atomic
def change_league(actor: Actor, site: Site, slug: str, body: LeagueChanges) -> LeagueDetail:
    """Change a league's settings

    Matches that are set up, and events that have started, keep their terms until `rescore/`.
    """
    league = league_for(actor, slug, require_organiser)
    league_lock(league)
    moving = {"edition": edition_to_play(actor, game=league.game, slug=body.edition)} if body.edition else {}
    was = league.edition
    league_update(actor=actor.player, league=league, **body.over(league), **moving)
    values_follow_move(actor, was=was, now=league.edition)
    return _detail(actor, site, league)


def archive_league(actor: Actor, site: Site, slug: str) -> LeagueDetail:
    """Take a league and its events out of everyone's lists

    Its addresses still work, and `GET leagues/?archived=true` finds it.
    """
    return _detail(actor, site, league_archive(actor=actor.player, league=league_for(actor, slug, require_organiser)))


def unarchive_league(actor: Actor, site: Site, slug: str) -> LeagueDetail:
    """Put an archived league back in the lists"""
    league = league_for(actor, slug, require_organiser)
    return _detail(actor, site, league_archive(actor=actor.player, league=league, archived=False))


def close_league(actor: Actor, site: Site, slug: str) -> LeagueDetail:
    """End a season

    It takes no new members, events or matches. Late results and corrections still count.
    """
    return _detail(actor, site, league_close(actor=actor.player, league=league_for(actor, slug, require_organiser)))


def reopen_league(actor: Actor, site: Site, slug: str) -> LeagueDetail:
    """Take back the closing of a league"""
    league = league_for(actor, slug, require_organiser)
    return _detail(actor, site, league_close(actor=actor.player, league=league, closed=False))


def copy_league(actor: Actor, site: Site, slug: str, body: NewSeason) -> LeagueDetail:
    """Start a new season with the same settings and guests

    Its other players are invited.
    """
    league = league_for(actor, slug, require_organiser)
    return _detail(actor, site, league_copy(actor=actor.player, league=league, **body.given()))


def renew_links(actor: Actor, site: Site, slug: str) -> LeagueDetail:
    """Replace the invite code and the calendar's key"""
    league = league_for(actor, slug, require_organiser)
    return _detail(actor, site, league_links_renew(actor=actor.player, league=league))


def _detail(actor: Actor, site: Site, league: League) -> LeagueDetail:
    return _details(actor, site, [league])[0]


def _details(actor: Actor, site: Site, leagues: list[League]) -> list[LeagueDetail]:
    roles = dict(actor.player.memberships.current().filter(league__in=leagues).values_list("league", "role"))
    details = []
    for league in leagues:
        role = roles.get(league.pk)
        feed = site.absolute(f"/api/v1/leagues/{league.slug}/calendar.ics?key={league.calendar_key}")
        by_link = role in Member.STAFF and league.access == League.Access.INVITE_LINK
        fields: dict[str, Any] = {
            "edition": league.edition.slug,
            "scoring": league.match_scoring,
            "season": league.season_rules,
            "role": role,
            "calendar": feed if role and sees_league_keys(actor) else None,
            "invite_code": league.invite_code if by_link and sees_league_keys(actor) else None,
        }
        plain = {name: getattr(league, name) for name in LeagueDetail.__struct_fields__ if name not in fields}
        details.append(LeagueDetail(**plain, **fields))
    return details


def delete_league(actor: Actor, slug: str, *, dry_run: bool) -> LeagueContents | None:
    """A dry run gives what would go."""
    league = league_for(actor, slug, require_owner)
    if dry_run:
        return LeagueContents(*contents_of(league))
    league_delete(actor=actor.player, league=league)
    return None
