"""Changing a password, and setting a forgotten one."""

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import transaction
from knox.models import AuthToken

from accounts.audit import audit_record
from accounts.links import Purpose, link_issue, link_use
from accounts.models import Player, User
from accounts.players import require_reachable
from accounts.throttling import SIGN_IN
from common.refusals import BadInput, Conflict


def password_check(password: str) -> None:
    try:
        validate_password(password)
    except ValidationError as error:
        raise BadInput.at("/password", "weak_password", " ".join(error.messages)) from None


def password_confirm(player: Player, password: str, *, path: str) -> User:
    """For what a borrowed phone or a leaked token should not be enough to do."""
    user = _user_of(player)
    SIGN_IN.count(player.folded_username)
    if not user.check_password(password):
        raise BadInput.at(path, "wrong_credentials", "That is not your current password.")
    SIGN_IN.forgive(player.folded_username)
    return user


def password_change(*, player: Player, current: str, password: str) -> User:
    """Other browsers are signed out. API tokens stay, since whoever does this can see and revoke them."""
    user = password_confirm(player, current, path="/current")
    _set(user, password, "password_changed")
    return user


@transaction.atomic
def reset_link_issue(*, actor: Player | None, player: Player) -> str:
    _user_of(player)
    require_reachable([player])
    audit_record("reset_link_issued", f"player:{player.pk}", actor=actor)
    return link_issue(player, Purpose.RESET)


@transaction.atomic
def password_reset(*, code: str, password: str) -> User:
    """Every browser and token is signed out, in case the password was lost to someone else."""
    user = _user_of(link_use(code, Purpose.RESET))
    _set(user, password, "password_reset")
    AuthToken.objects.filter(user=user).delete()
    return user


@transaction.atomic
def _set(user: User, password: str, action: str) -> None:
    password_check(password)
    user.set_password(password)
    user.save(update_fields=["password"])
    SIGN_IN.forgive(user.player.folded_username)
    audit_record(action, f"player:{user.player.pk}", actor=user.player)


def _user_of(player: Player) -> User:
    if player.user is None:
        raise Conflict("guest", f"{player} is a guest, and has no password.")
    return player.user
