"""Early resets. They live here because their place in playing order depends on a player's matches."""

from collections.abc import Container
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Max, Min, QuerySet
from django.utils import timezone

from accounts.models import Player
from changes.recording import accounts_among, change_record
from collection.cycles.availability import availability
from collection.cycles.stored import CycleKey, cycles_reset
from collection.models import Scope
from common.db.locking import Lockable, lock
from common.refusals import Conflict
from matches.cases import case_read
from matches.models import Match
from matches.queue import logs_wake

INSTANT = timedelta(microseconds=1)


@transaction.atomic
def cycle_reset(
    *,
    actor: Player,
    player: Player,
    scope: Scope,
    only_when_short: bool,
    reason: str = "",
    before: datetime | None = None,
    banned: Container[str] = (),
) -> None:
    """Wake all of a player's Plants in one scope, and start their count again.

    `before` is the place in playing order of a match that it has to count for. A player is short by the terms of
    their next match, or with none by `banned`, which is their league's.
    """
    lock(Lockable.PLAYER, [player.pk])
    if only_when_short:
        assert scope.card_set is not None
        needed = scope.card_set.rules.lineup_size
        next_match = _upcoming(player, scope).filter(accepted=True).order_by("order_at", "id").first()
        barred = case_read(next_match.pk).barred if next_match else banned
        left = availability(player=player, scope=scope, banned=barred).cycle.plants_available
        if left >= needed:
            message = f"You still have {left} Plants available. An early reset is for fewer than {needed}."
            raise Conflict("reset_not_needed", message)
    at = _before_next_match(player, scope)
    cycles_reset([CycleKey(scope.pk, player.pk)], at=min(at, before - INSTANT) if before else at)
    change_record(
        "cycle.reset",
        f"player:{player.pk}",
        actor=actor,
        scope_id=scope.pk,
        concerns=accounts_among([player]),
        reason=reason,
    )
    logs_wake([player.pk])


def _before_next_match(player: Player, scope: Scope) -> datetime:
    """A player finds that they are short once their next match exists, and the reset must count for it."""
    next_at: datetime | None = _upcoming(player, scope).aggregate(at=Min("order_at"))["at"]
    # A dated match can stand in the future, and yet be played today.
    return min(next_at - INSTANT, timezone.now()) if next_at else timezone.now()


def _upcoming(player: Player, scope: Scope) -> QuerySet[Match]:
    matches = Match.objects.filter(scope=scope, seats__player=player)
    played = matches.filter(pk__in=player.seats.filter(accepted=True).values("match"))
    played = played.exclude(status=Match.Status.VOID).exclude(status=Match.Status.OPEN, live_at=None)
    last_played = played.aggregate(at=Max("order_at"))["at"]
    return matches.filter(status=Match.Status.OPEN, **({"order_at__gt": last_played} if last_played else {}))
