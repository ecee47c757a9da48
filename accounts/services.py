"""Making accounts and signing in to them."""

import re
import unicodedata

from django.contrib.auth.hashers import make_password
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction

from accounts.audit import audit_record
from accounts.models import Player, User
from accounts.players import folded
from accounts.throttling import SIGN_IN
from common.refusals import BadInput, Conflict, Unauthenticated

USERNAME = re.compile(r"\w[\w.@+-]{0,59}")


def account_create(*, username: str, password: str | None) -> User:
    """With no password, nobody can sign in to the account until one is set."""
    username = unicodedata.normalize("NFKC", username)
    if not USERNAME.fullmatch(username):
        raise BadInput.at(
            "/username",
            "bad_username",
            "A username has up to 60 letters, digits and . @ + - _ and starts with a letter or digit.",
        )
    if password is not None:
        _check_password(password)
    hashed = make_password(password)
    try:
        with transaction.atomic():
            user = User.objects.create(username=username, password=hashed)
            player = Player.objects.create(user=user, username=username, folded_username=folded(username))
            audit_record("account_created", f"player:{player.pk}", actor=player)
    except IntegrityError:
        raise Conflict("username_taken", f"The username {username} is taken. Choose another.") from None
    return user


def account_sign_in(*, username: str, password: str) -> User:
    key = folded(username)
    SIGN_IN.count(key)
    user = User.objects.select_related("player").filter(player__folded_username=key, is_active=True).first()
    if user is None:
        make_password(password)  # Takes as long as checking one.
    if user is None or not user.check_password(password):
        raise Unauthenticated("wrong_credentials", "That username and password do not match.")
    SIGN_IN.forgive(key)
    return user


@transaction.atomic
def administrator_set(*, player: Player, administrator: bool) -> None:
    if not User.objects.filter(player=player).update(is_staff=administrator):
        raise Conflict("guest", f"{player} is a guest, and has no account.")
    audit_record("administrator_set", f"player:{player.pk}", actor=None, administrator=administrator)


def _check_password(password: str) -> None:
    try:
        validate_password(password)
    except ValidationError as error:
        raise BadInput.at("/password", "weak_password", " ".join(error.messages)) from None
