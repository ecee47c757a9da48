"""A league's members."""

from typing import Annotated

import msgspec
from msgspec import Meta

from accounts.players import player_named
from leagues.lifecycle import league_named
from leagues.membership import member_join, member_update
from leagues.models import Member
from plantleague.api.operations import Answer, Call, route
from plantleague.api.paging import Page, Paged, page_of
from plantleague.api.shapes import Input, Username
from plantleague.permissions import require_organiser, require_owner


class Joining(Input, frozen=True):
    """Nothing: an account joins only by its own act."""


class MemberChanges(Input, frozen=True):
    role: Member.Role | None = None
    borrowed_deck: bool | None = None


class Membership(msgspec.Struct):
    player: Username
    role: Member.Role
    plays: bool
    borrowed_deck: Annotated[bool, Meta(description="Ownership and resting are not checked for them.")]


@route("GET", "leagues/<slug:slug>/members/")
def list_members(call: Call, slug: str, query: Paged) -> Page[Membership]:
    """A league's members"""
    members = league_named(slug).members.select_related("player")
    return page_of(call, query, members, lambda rows: [_membership(row) for row in rows])


@route("POST", "leagues/<slug:slug>/members/", 201, 200, example={})
def join_league(call: Call, slug: str, body: Joining) -> Answer[Membership]:
    """Join a league to play in it

    Joining again changes nothing, and answers 200.
    """
    member, joined = member_join(player=call.player, league=league_named(slug))
    return Answer(_membership(member), 201 if joined else 200)


@route("PATCH", "leagues/<slug:slug>/members/<str:player>/", example={"role": "organiser"})
def change_member(call: Call, slug: str, player: str, body: MemberChanges) -> Membership:
    """Change a member's role, or mark their deck as borrowed

    Roles are for an owner to give.
    """
    league = league_named(slug)
    (require_owner if body.role else require_organiser)(call.actor, league)
    return _membership(
        member_update(actor=call.player, league=league, player=player_named(player), **body.given())
    )


def _membership(member: Member) -> Membership:
    return Membership(member.player.username, Member.Role(member.role), member.plays, member.borrowed_deck)
