"""Creating a league, changing its settings, and ending its season."""

from collections.abc import Collection
from functools import cache
from typing import Any
from zoneinfo import available_timezones

import msgspec
from django.db import IntegrityError, transaction

from accounts.models import Player
from changes.recording import change_record
from collection.models import Edition, Scope
from common.db.locking import Lockable, lock
from common.refusals import BadInput, Conflict, NotFound
from engine.games import GAMES
from engine.tournament.scoring import PRESETS
from leagues.models import Event, League, Member, Table
from leagues.models.league import new_code
from leagues.pinning import terms_keep, terms_reopen
from leagues.roll import member_accounts
from leagues.terms import bans_check, event_bans_check, house_rules_change, house_rules_tidied, league_terms
from matches.queue import reranks_request

SETTINGS = (
    "best_of", "mode", "cycle", "wagers", "check_ownership", "confirm_hours", "confirm_at_next_event", "early_reset",
    "max_meetings", "scoring", "season", "time_zone", "access", "public", "proof", "hide_moves", "spectators",
    "move_seconds", "banned", "house_rules", "venues", "unplayed", "grace_hours", "away_rounds", "drop_after",
)  # fmt: skip


def league_named(slug: str) -> League:
    leagues = League.objects.select_related("edition", "scope").defer("edition__data")
    if league := leagues.filter(slug=slug).first():
        return league
    raise _unknown(slug)


def default_scoring(edition: Edition) -> dict[str, Any]:
    return msgspec.structs.asdict(PRESETS[GAMES[edition.game].default_scoring])


def league_create(*, owner: Player, slug: str, name: str, edition: Edition, **settings: Any) -> League:
    settings = {"scoring": default_scoring(edition), **settings}
    settings = house_rules_tidied(League(game=edition.game, edition=edition), settings)
    league = League(slug=slug, name=name, game=edition.game, edition=edition, **settings)
    _check(league)
    try:
        with transaction.atomic():
            league.scope = Scope.objects.create(card_set=edition.card_set)
            league.save()
            Member.objects.create(league=league, player=owner, role=Member.Role.OWNER, founder=True, plays=False)
            Table.objects.create(league=league)
            league_record(league, "league.created", actor=owner, concerns=[owner.pk])
    except IntegrityError:
        raise Conflict("slug_taken", f"There is already a league called {slug}. Choose another slug.") from None
    return league


def league_update(*, actor: Player, league: League, **settings: Any) -> League:
    """Of a locked league. A setting holds from now on. What was played keeps its terms, until it is rescored."""
    if (edition := settings.pop("edition", league.edition)) != league.edition:
        _edition_change(actor, league, edition)
    settings = house_rules_tidied(league, settings)
    terms_keep(league, settings)
    house_rules = league.house_rules_today
    before = {name: getattr(league, name) for name, value in settings.items() if getattr(league, name) != value}
    for name in before:
        setattr(league, name, settings[name])
    _check(league)
    if before:
        league.save(update_fields=list(before))
        after = {name: settings[name] for name in before}
        league_record(league, "league.changed", actor=actor, was=before, now=after)
        reranks_request([league.scope_id])
    if league.house_rules_today != house_rules:
        for event in league.events.exclude(status=Event.Status.CLOSED).order_by("starts_at", "id"):
            event_bans_check(event, lead=f"{event.name} has house rules of its own, which count too. ")
        changed = house_rules_change(league, house_rules, league.house_rules_today)
        league_record(
            league, "house_rules.changed", actor=actor, concerns=set(member_accounts(league)), changed=changed
        )
    return league


@transaction.atomic
def league_close(*, actor: Player, league: League, closed: bool = True) -> League:
    """A closed league takes no new members, events or matches. Late results and corrections still count."""
    league_lock(league)
    if closed and (running := league.events.filter(status="running").first()):
        raise Conflict("event_running", f"{running.name} is still running. Close it first.")
    if league.closed != closed:
        if not closed:
            terms_reopen(league)
        league.closed = closed
        league.save(update_fields=["closed"])
        league_record(league, "league.closed" if closed else "league.reopened", actor=actor)
    return league


@transaction.atomic
def league_links_renew(*, actor: Player, league: League) -> League:
    """The old invite link and calendar address stop working."""
    league_lock(league)
    league.invite_code, league.calendar_key = new_code(), new_code()
    league.save(update_fields=["invite_code", "calendar_key"])
    league_record(league, "links.renewed", actor=actor)
    return league


def league_lock(league: League) -> None:
    """Hold the league, and read it again now that nobody else can change it."""
    lock(Lockable.LEAGUE, [league.pk])
    try:
        league.refresh_from_db()
    except League.DoesNotExist:
        raise _unknown(league.slug) from None


def require_open(league: League) -> None:
    if league.closed:
        raise Conflict("league_closed", f"{league.name} is closed. Reopen it, or copy it for a new season.")


def league_record(
    league: League, kind: str, /, *, actor: Player | None, concerns: Collection[int] = (), **facts: Any
) -> None:
    change_record(kind, f"league:{league.slug}", actor=actor, scope_id=league.scope_id, concerns=concerns, **facts)


def _unknown(slug: str) -> NotFound:
    return NotFound("unknown_league", f"There is no league called {slug}.")


def _edition_change(actor: Player, league: League, edition: Edition) -> None:
    if (edition.game, edition.card_set_id) != (league.game, league.scope.card_set_id):
        message = f"{edition.slug} has other cards than this league plays, so its collections would not carry over."
        raise BadInput.at("/edition", "card_set_differs", message)
    league_record(league, "edition.changed", actor=actor, was=league.edition.slug, now=edition.slug)
    league.edition = edition
    league.save(update_fields=["edition"])


def _check(league: League) -> None:
    league_terms(league).check()
    bans_check(league, league.banned, mode=league.mode)
    require_time_zone(league.time_zone)


def require_time_zone(name: str) -> None:
    if name not in time_zones():
        message = f'A time zone is named like "Europe/London", and "{name}" is not one.'
        raise BadInput.at("/time_zone", "unknown_time_zone", message)


time_zones = cache(available_timezones)
