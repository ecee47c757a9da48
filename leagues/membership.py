"""Joining a league, and members' roles."""

from django.db import transaction

from accounts.models import Player
from common.refusals import Conflict, NotFound
from leagues.lifecycle import league_audit, league_lock
from leagues.models import League, Member
from matches.queue import reranks_request


def member_of(league: League, player: Player) -> Member:
    if member := league.members.select_related("player").filter(player=player).first():
        return member
    raise NotFound("not_a_member", f"{player} is not a member of {league.name}.")


@transaction.atomic
def member_join(*, player: Player, league: League) -> tuple[Member, bool]:
    """Join to play. Also returns whether that changed anything."""
    league_lock(league)
    member, _ = Member.objects.get_or_create(league=league, player=player, defaults={"plays": False})
    if member.plays:
        return member, False
    member.plays = True
    member.save(update_fields=["plays"])
    league_audit(league, "member_joined", actor=player)
    reranks_request([league.scope_id])
    return member, True


@transaction.atomic
def member_update(
    *,
    actor: Player,
    league: League,
    player: Player,
    role: Member.Role | None = None,
    borrowed_deck: bool | None = None,
) -> Member:
    league_lock(league)
    member = member_of(league, player)
    member.role = role or member.role
    member.borrowed_deck = member.borrowed_deck if borrowed_deck is None else borrowed_deck
    member.save(update_fields=["role", "borrowed_deck"])
    if not league.members.filter(role=Member.Role.OWNER).exists():
        raise Conflict("last_owner", "A league needs an owner. Make someone else one first.")
    league_audit(
        league,
        "member_changed",
        actor=actor,
        player=player.username,
        role=member.role,
        borrowed_deck=member.borrowed_deck,
    )
    return member
