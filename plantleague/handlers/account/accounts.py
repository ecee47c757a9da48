"""One's own account, and the reset link made for someone else's."""

from typing import Annotated

import msgspec
from django.db import transaction
from msgspec import Meta

from accounts.models import User
from accounts.passwords import password_change
from accounts.players import player_named
from leagues.arranging.players import availability_set
from leagues.members.membership import player_rename
from matches.cases import Actor
from plantleague.access.password_help import reset_link_give
from plantleague.access.permissions import is_administrator
from plantleague.privacy.account_closing import account_close
from plantleague.privacy.personal_data import personal_data
from plantleague.read_models.shapes import Input, Name, Profile, Username
from plantleague.read_models.values import Download, Site

Password = Annotated[str, Meta(min_length=1, max_length=1024)]
TimeZone = Annotated[str, Meta(max_length=60, description="Blank for that of each league.", examples=["Europe/London"])]
Contact = Annotated[
    str,
    Meta(
        max_length=120,
        pattern=r"^[^\x00-\x1f\x7f]*(?!\n)$",
        description="one line of text",
        examples=["ada_l on the club's chat"],
    ),
]


class OwnProfile(Profile, frozen=True):
    """Only your opponents in dated matches that are still to play see your `contact`."""

    time_zone: TimeZone | None = None
    contact: Contact | None = None


class Credentials(Input, frozen=True):
    username: Username
    password: Password


class NewPassword(Input, frozen=True):
    current: Password
    password: Password


class Closure(Input, frozen=True):
    password: Password


class ResetLink(msgspec.Struct):
    link: Annotated[str, Meta(description="It works once, for a day.")]


class Account(msgspec.Struct):
    username: Username
    name: Name
    nickname: Name
    administrator: bool
    time_zone: TimeZone
    contact: Contact


def change_password(actor: Actor, body: NewPassword) -> User:
    """Gives the user as they are stored, so that a page can keep its own session signed in."""
    return password_change(player=actor.player, current=body.current, password=body.password)


def issue_reset_link(actor: Actor, site: Site, player: str) -> ResetLink:
    """Make a link with which a player sets a new password

    It is for site administrators, and for the organisers of a league that one of them made and still owns.
    """
    return ResetLink(site.shareable(f"/reset/{reset_link_give(actor, player_named(player))}/"))


def read_account(actor: Actor) -> Account:
    """Who this token belongs to"""
    player = actor.player
    return Account(
        player.username, player.name, player.nickname, is_administrator(player), player.time_zone, player.contact
    )


def export_account(actor: Actor) -> Download:
    """Everything that the service holds about you, as one JSON file"""
    return Download(msgspec.json.format(msgspec.json.encode(personal_data(actor.player))), "plantleague-my-data.json")


@transaction.atomic
def change_account(actor: Actor, body: OwnProfile) -> Account:
    """Change what you are called, your time zone or your contact line"""
    availability_set(player=actor.player, time_zone=body.time_zone, contact=body.contact)
    if body.name is not None or body.nickname is not None:
        player_rename(actor=actor.player, player=actor.player, name=body.name, nickname=body.nickname)
    return read_account(actor)


def close_account(actor: Actor, body: Closure) -> None:
    """Close your account, for good

    Your names, cards, lists and sign-ins go. Your results stay, under your username.
    """
    account_close(player=actor.player, password=body.password)
