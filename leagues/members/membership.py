"""Joining and leaving a league, and what is noted about its members."""

import secrets
from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.db.models import Count, Q
from django.dispatch import Signal
from django.utils import timezone

from accounts.models import Player
from accounts.players import require_reachable
from accounts.services import guests_create, profile_update
from changes.recording import accounts_among, change_record
from collection.models import Proposal
from common.db.locking import Lockable, lock
from common.refusals import BadInput, Conflict, Forbidden, NotFound
from leagues.lifecycle import league_lock, league_record, require_open
from leagues.models import Apart, Entry, Event, HeldPlace, Invitation, League, Member
from leagues.roll import member_or_leaver
from matches.queue import reranks_request

MAX_UNANSWERED_INVITATIONS = 10
"""From one account to another, over all leagues."""

joined_to_play = Signal()
"""Sent with `league` and `player` inside the transaction, while the league is held."""


def member_of(league: League, player: Player) -> Member:
    """Refuses anyone who is not a member now."""
    member = member_or_leaver(league, player)
    if member.has_left:
        require_reachable([player])
        way_back = "Bring them back first." if player.is_guest else "Only they can join it again."
        raise NotFound("not_a_member", f"{player} has left {league.name}. {way_back}", about=[player])
    return member


def code_fits(league: League, code: str) -> bool:
    by_link = league.access == League.Access.INVITE_LINK
    return by_link and secrets.compare_digest(code.encode(), league.invite_code.encode())


@transaction.atomic
def member_join(*, player: Player, league: League, code: str = "", plays: bool = True) -> tuple[Member, bool]:
    """Join to play, or only to follow the league. Also returns whether that changed anything."""
    league_lock(league)
    member, is_new = Member.objects.get_or_create(league=league, player=player, defaults={"plays": False})
    if member.plays or not (plays or is_new or member.has_left):
        return member, False
    invited, _ = league.invitations.filter(player=player).delete()
    if not (league.access == League.Access.OPEN or invited or member.role in Member.STAFF or code_fits(league, code)):
        needs = "an invitation" if league.access == League.Access.PRIVATE else "its current invite link"
        raise Forbidden("not_invited", f"Joining this league takes {needs}. Ask an organiser.")
    require_open(league)
    member.plays, member.left_at = plays, None
    member.save(update_fields=["plays", "left_at"])
    league_record(league, "member.joined", actor=player, concerns=[player.pk], player=player.username, plays=plays)
    if plays:
        joined_to_play.send(None, league=league, player=player)
    else:
        _held_place_free(league, player)
    reranks_request([league.scope_id])
    return member, True


@transaction.atomic
def member_leave(*, actor: Player, league: League, player: Player) -> None:
    """Their results stay in the tables, and so a member who has any keeps a row. Leaving again changes nothing."""
    league_lock(league)
    member = member_or_leaver(league, player)
    if member.has_left and not member.unlisted:
        return
    member_of(league, player)
    _entries_end(league, player)
    league.invitations.filter(player=player).delete()
    _held_place_free(league, player)
    Proposal.objects.filter(scope=league.scope_id, player=player).delete()
    on_record = has_record(league, player)
    if on_record or player.is_guest:
        member.plays, member.role, member.founder = False, Member.Role.PLAYER, False
        member.left_at, member.unlisted = timezone.now(), not on_record
        member.save()
    else:
        member.delete()
    _require_owner_left(league)
    league_record(league, "member.left", actor=actor, concerns=accounts_among([player]), player=player.username)
    reranks_request([league.scope_id])


def has_record(league: League, player: Player) -> bool:
    return (
        player.seats.filter(match__scope=league.scope_id).exists()
        or player.entries.filter(event__league=league).exists()
        or league.adjustments.filter(player=player).exists()
    )


@transaction.atomic
def guests_add(*, actor: Player, league: League, names: Sequence[str]) -> list[Member]:
    league_lock(league)
    require_open(league)
    members = [Member(league=league, player=guest, plays=True) for guest in guests_create(names)]
    Member.objects.bulk_create(members)
    if members:
        league_record(league, "guests.added", actor=actor, players=[each.player.username for each in members])
        reranks_request([league.scope_id])
    return members


@transaction.atomic
def players_invite(*, actor: Player, league: League, players: Sequence[Player]) -> list[Player]:
    """Returns those who were neither playing nor invited already."""
    league_lock(league)
    require_open(league)
    if guest := next((player for player in players if player.is_guest), None):
        raise BadInput.at("/player", "guest", f"{guest} is a guest, and has no account to invite.")
    require_reachable(players)
    known = {
        *league.members.filter(plays=True).values_list("player", flat=True),
        *league.invitations.values_list("player", flat=True),
    }
    new = [player for player in dict.fromkeys(players) if player.pk not in known]
    _require_room_for_invitations(actor, new)
    Invitation.objects.bulk_create(Invitation(league=league, player=player, sender=actor) for player in new)
    if new:
        names = [player.username for player in new]
        league_record(league, "players.invited", actor=actor, concerns=accounts_among(new), players=names)
    return new


@transaction.atomic
def invitation_withdraw(*, actor: Player, league: League, player: Player) -> None:
    if league.invitations.filter(player=player).delete()[0]:
        _held_place_free(league, player)
        league_record(league, "invitation.withdrawn", actor=actor, concerns=[player.pk], player=player.username)


@transaction.atomic
def member_update(
    *,
    actor: Player,
    league: League,
    player: Player,
    apart_from: Sequence[Player] | None = None,
    **changes: Any,
) -> Member:
    league_lock(league)
    member = member_of(league, player)
    if player.is_guest and changes.get("role", Member.Role.PLAYER) != Member.Role.PLAYER:
        raise BadInput.at("/role", "guest", "A guest cannot sign in, so they can only be a player.")
    if changes.get("role", Member.Role.PLAYER) != Member.Role.PLAYER:
        require_reachable([player])
    if changes.get("plays", member.plays) != member.plays:
        _playing_stop(member)
    for name, value in changes.items():
        setattr(member, name, value)
    member.founder = member.founder and member.role == Member.Role.OWNER
    member.save()
    _require_owner_left(league)
    if apart_from is not None:
        apart_set(member, [member_of(league, other) for other in apart_from if other != player])
        changes["apart_from"] = [other.username for other in apart_from]
    league_record(
        league, "member.changed", actor=actor, concerns=accounts_among([player]), player=player.username, now=changes
    )
    return member


@transaction.atomic
def player_rename(*, actor: Player, player: Player, name: str | None = None, nickname: str | None = None) -> None:
    profile_update(actor=actor, player=player, name=name, nickname=nickname)
    if player.memberships.exists() or player.seats.exists():  # At sign-up, no page shows them yet.
        change_record("profile.changed", f"player:{player.pk}", actor=actor)
    # Tables hold no names, but their version is what tells a screen to draw them again.
    reranks_request(player.memberships.values_list("league__scope", flat=True))


def apart_set(member: Member, others: Sequence[Member]) -> None:
    Apart.objects.filter(Q(member=member) | Q(other=member)).delete()
    Apart.objects.bulk_create(
        Apart(member=a, other=b) for other in others for a, b in ((member, other), (other, member))
    )


def _playing_stop(member: Member) -> None:
    player = member.player
    if not member.plays:
        # Playing shows a collection to the league's organisers, so nobody else can decide it.
        message = f"Only {player} can start playing, by joining to play. An organiser can invite them to."
        raise Conflict("must_join", message, about=[player])
    if player.is_guest:
        raise BadInput.at("/plays", "guest", "A guest cannot sign in to follow a league. Remove them instead.")
    _entries_end(member.league, player)
    reranks_request([member.league.scope_id])


def _entries_end(league: League, player: Player) -> None:
    entries = Entry.objects.filter(player=player, event__league=league).exclude(event__status=Event.Status.CLOSED)
    coming = entries.filter(status__in=(Entry.Status.REGISTERED, Entry.Status.WAITING))
    if entry := coming.select_related("event").first():
        message = f"{player} is entered in {entry.event.name}. Drop from it first."
        raise Conflict("still_entered", message, about=[player])
    # Or restoring the no-shows would put back someone who does not play.
    entries.filter(status=Entry.Status.NO_SHOW).update(status=Entry.Status.DROPPED)


def _held_place_free(league: League, player: Player) -> None:
    HeldPlace.objects.filter(player=player, division__event__league=league).delete()


def _require_room_for_invitations(sender: Player, players: Sequence[Player]) -> None:
    if not players:
        return
    lock(Lockable.PLAYER, [sender.pk])
    sent = Invitation.objects.filter(sender=sender).exclude(player=sender).values("player").annotate(count=Count("id"))
    full = set(sent.filter(count__gte=MAX_UNANSWERED_INVITATIONS).values_list("player", flat=True))
    if player := next((each for each in players if each.pk in full), None):
        message = (
            f"{player} has not answered {MAX_UNANSWERED_INVITATIONS} invitations from you, which is the limit. "
            "Withdraw one, or ask them to answer."
        )
        raise Conflict("too_many_invitations", message, about=[player])


def _require_owner_left(league: League) -> None:
    if not league.members.filter(role=Member.Role.OWNER).exists():
        raise Conflict("last_owner", "A league needs an owner. Make someone else one first.")
