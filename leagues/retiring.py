"""Putting a league away: deleting one in which nothing was played, and archiving any."""

from typing import NamedTuple

from django.db import transaction
from django.db.models import Q

from accounts.models import Player
from accounts.tokens import scope_tokens_revoke
from changes.models import Feed, FeedEntry, Notice
from collection.models import Cycle, CycleEvent, Proposal, RestsOutdated
from common.refusals import Conflict
from leagues.lifecycle import league_lock, league_record
from leagues.models import League, Pairing, Table
from leagues.standings.carrying import carrying_scopes
from matches.cases import cases_lock
from matches.models import Flag, Match, Rerank, Seat
from matches.queue import reranks_request


class Contents(NamedTuple):
    """What goes with a league."""

    members: int
    guests: int
    invitations: int
    events: int
    matches: int


def contents_of(league: League) -> Contents:
    """Refuses a league that cannot be deleted."""
    matches = Match.objects.filter(scope=league.scope_id)
    provisional = Pairing.objects.filter(round__event__league=league, provisional__isnull=False)
    played = matches.filter(Q(reports__isnull=False) | Q(live_at__isnull=False))
    if played.exists() or provisional.exists():
        message = f"Matches have been played in {league.name}, and they are their players' too. Archive it instead."
        raise Conflict("league_played", message)
    if staked := Seat.objects.filter(match__in=matches, stake_held=True).first():
        message = f"Cards are staked on match {staked.match_id}. Void it first, or archive the league instead."
        raise Conflict("card_staked", message)
    members = league.members.current()
    return Contents(
        members=members.filter(player__user__isnull=False).count(),
        guests=members.filter(player__user=None).count(),
        invitations=league.invitations.count(),
        events=league.events.count(),
        matches=matches.exclude(status=Match.Status.VOID).count(),
    )


@transaction.atomic
def league_delete(*, actor: Player, league: League) -> Contents:
    """Its scope stays, with the audit trail that hangs from it, so that no later league can inherit either."""
    # Before the league, which is the order in which the drain takes the two.
    table = Table.objects.filter(league=league)
    list(table.select_for_update().values("id"))
    league_lock(league)
    matches = Match.objects.filter(scope=league.scope_id)
    cases_lock(list(matches.values_list("id", flat=True)))
    contents = contents_of(league)
    league_record(league, "league.deleted", actor=actor, name=league.name, **contents._asdict())
    guests = list(league.members.filter(player__user=None).values_list("player", flat=True))
    _seasons_link_past(league)
    for rows in (
        league.adjustments.all(),
        league.events.all(),
        Flag.objects.filter(match__in=matches),
        Seat.objects.filter(match__in=matches),
        matches,
        *(model.objects.filter(scope=league.scope_id) for model in (CycleEvent, Cycle, RestsOutdated, Rerank)),
        *(model.objects.filter(scope_id=league.scope_id) for model in (Feed, FeedEntry, Notice)),
        Proposal.objects.filter(scope=league.scope_id),
        league.merges.all(),
        league.invitations.all(),
        league.members.all(),
        table,
        League.objects.filter(pk=league.pk),
    ):
        rows.delete()
    scope_tokens_revoke(league.scope_id)
    Player.objects.filter(pk__in=guests, memberships=None).update(name="", nickname="")
    return contents


@transaction.atomic
def league_archive(*, actor: Player, league: League, archived: bool = True) -> League:
    """Only lists change. Closing the season is what stops play."""
    if League.objects.filter(pk=league.pk).exclude(archived=archived).update(archived=archived):
        league_record(league, "league.archived" if archived else "league.unarchived", actor=actor)
    league.archived = archived
    return league


def _seasons_link_past(league: League) -> None:
    """A season that followed it follows the one before."""
    reranks_request(carrying_scopes(league))
    if not league.carry_ratings:
        league.later_seasons.update(carry_ratings=False)
    league.later_seasons.update(follows=league.follows_id)
