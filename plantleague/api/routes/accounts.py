"""Accounts and tokens."""

from typing import Annotated

import msgspec
from knox.models import AuthToken
from msgspec import Meta
from rest_framework.request import Request

from accounts.models import User
from accounts.services import account_create, account_sign_in
from accounts.throttling import SIGN_UP
from leagues.membership import player_rename
from plantleague.api.operations import Call, route
from plantleague.api.shapes import Input, Name, Username
from plantleague.permissions import is_administrator

_EXAMPLE = {"username": "ada", "password": "moss-on-the-north-side"}


class Credentials(Input, frozen=True):
    username: Username
    password: Annotated[str, Meta(min_length=1, max_length=1024)]


class Token(msgspec.Struct):
    token: Annotated[str, Meta(description="Shown once. Only its hash is stored.")]
    username: Username


class Account(msgspec.Struct):
    username: Username
    name: Name
    nickname: Name
    administrator: bool


class Profile(Input, frozen=True):
    name: Annotated[Name | None, Meta(description="Shown in your leagues.")] = None
    nickname: Annotated[Name | None, Meta(description="Shown on public pages, in place of your username.")] = None


@route("POST", "accounts/", 201, example=_EXAMPLE)
def create_account(request: Request, body: Credentials) -> Token:
    """Make an account"""
    SIGN_UP.count(request.META.get("REMOTE_ADDR", ""))
    return _token(account_create(username=body.username, password=body.password))


@route("POST", "tokens/", 201, example=_EXAMPLE)
def create_token(request: Request, body: Credentials) -> Token:
    """Sign in

    After ten wrong passwords in a quarter of an hour, the account answers 429.
    """
    return _token(account_sign_in(username=body.username, password=body.password))


@route("DELETE", "tokens/current/", 204)
def revoke_token(call: Call) -> None:
    """Sign out, by revoking the token that this request carries"""
    token: AuthToken = call.request.auth
    token.delete()


@route("GET", "me/")
def read_account(call: Call) -> Account:
    """Who this token belongs to"""
    player = call.player
    return Account(player.username, player.name, player.nickname, is_administrator(player))


@route("PATCH", "me/", example={"name": "Ada L.", "nickname": "Fernanda"})
def change_account(call: Call, body: Profile) -> Account:
    """Change what you are called"""
    player_rename(actor=call.player, player=call.player, name=body.name, nickname=body.nickname)
    return read_account(call)


def _token(user: User) -> Token:
    return Token(AuthToken.objects.create(user)[1], user.username)
