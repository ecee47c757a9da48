"""Giving a new site its owner and first league, and noting that a phone can reach it."""

import secrets

from django.db import transaction

from accounts.audit import audit_record
from accounts.models import AuditEntry, User
from accounts.services import account_create, administrator_set
from common.db.locking import THE_SITE, Lockable, lock
from common.refusals import NotFound
from plantleague.access.permissions import actor_for
from plantleague.access.setup_link import setup_path
from plantleague.handlers.account.accounts import OwnProfile, change_account
from plantleague.handlers.league.founding import Founding, found_league
from plantleague.read_models.shapes import Profile
from plantleague.read_models.values import Site


def require_unclaimed(code: str) -> None:
    if not secrets.compare_digest(setup_path() or "", f"/setup/{code}/"):
        raise NotFound("unknown_link", "This set-up link is not the server's, or the site has an owner already.")


@transaction.atomic
def claim_site(
    site: Site, code: str, *, username: str, password: str, profile: Profile, league: Founding
) -> tuple[User, str]:
    """Gives the owner, and their league's short name."""
    lock(Lockable.LEAGUE, [THE_SITE])
    require_unclaimed(code)
    user = account_create(username=username, password=password)
    administrator_set(player=user.player, administrator=True)
    user.refresh_from_db()
    actor = actor_for(user.player)
    change_account(actor, OwnProfile(name=profile.name, nickname=profile.nickname))
    return user, found_league(actor, site, league)


def read_phone_check(check: str) -> AuditEntry | None:
    """The entry made when a phone first opened this check's link."""
    return AuditEntry.objects.filter(scope_id=None, action="phone_reached", subject=f"check:{check}").first()


def note_phone_check(check: str) -> None:
    if read_phone_check(check) is None:
        audit_record("phone_reached", f"check:{check}", actor=None)
