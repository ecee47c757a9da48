"""Creating a league, and changing its settings."""

from typing import Any

from django.db import IntegrityError, transaction

from accounts.audit import audit_record
from accounts.models import Player
from collection.models import Edition, Scope
from common.locking import Lockable, lock
from common.refusals import Conflict, NotFound
from leagues.matchmaking import league_terms
from leagues.models import League, Member, Table


def league_named(slug: str) -> League:
    leagues = League.objects.select_related("edition", "scope").defer("edition__data")
    if league := leagues.filter(slug=slug).first():
        return league
    raise NotFound("unknown_league", f"There is no league called {slug}.")


def league_create(*, owner: Player, slug: str, name: str, edition: Edition, **settings: Any) -> League:
    league = League(slug=slug, name=name, game=edition.game, edition=edition, **settings)
    league_terms(league).check()
    try:
        with transaction.atomic():
            league.scope = Scope.objects.create(card_set=edition.card_set)
            league.save()
            Member.objects.create(league=league, player=owner, role=Member.Role.OWNER, plays=False)
            Table.objects.create(league=league)
            league_audit(league, "league_created", actor=owner)
    except IntegrityError:
        raise Conflict(
            "slug_taken", f"There is already a league called {slug}. Choose another slug."
        ) from None
    return league


@transaction.atomic
def league_update(*, actor: Player, league: League, **settings: Any) -> League:
    """New terms apply from the next match that is set up."""
    league_lock(league)
    before = {
        name: getattr(league, name) for name, value in settings.items() if getattr(league, name) != value
    }
    for name in before:
        setattr(league, name, settings[name])
    league_terms(league).check()
    if before:
        league.save(update_fields=list(before))
        after = {name: settings[name] for name in before}
        league_audit(league, "league_changed", actor=actor, before=before, after=after)
    return league


def league_lock(league: League) -> None:
    """Hold the league, and read it again now that nobody else can change it."""
    lock(Lockable.LEAGUE, [league.pk])
    league.refresh_from_db()


def league_audit(league: League, action: str, *, actor: Player | None, **details: Any) -> None:
    audit_record(action, f"league:{league.slug}", actor=actor, scope_id=league.scope_id, **details)
