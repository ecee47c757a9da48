"""Giving a guest's matches to the account that they belong to."""

from accounts.models import Player
from collection.cycles import CycleKey, cycle_hand_over
from common.locking import Lockable, lock
from common.refusals import Conflict
from matches.models import Match, Placing, Seat
from matches.queue import logs_wake, reranks_request
from matches.rechecking import matches_recheck


def seats_hand_over(*, scope_id: int, guest: Player, player: Player) -> int:
    """Returns how many matches moved. Each seat keeps the name that its logs use, and stays unchecked."""
    seats = Seat.objects.filter(player=guest, match__scope=scope_id)
    everyone = Seat.objects.filter(match__in=seats.values("match"))
    lock(Lockable.PLAYER, [guest.pk, player.pk, *everyone.values_list("player", flat=True)])
    shared = everyone.filter(player=player)
    if met := shared.exclude(match__status=Match.Status.VOID).first():
        message = f"{guest.name} and {player} met in match {met.match_id}, so they cannot be the same person."
        raise Conflict("players_met", message)
    moved = seats.exclude(match__in=shared.values("match")).update(player=player)
    Placing.objects.filter(player=guest, result__match__scope=scope_id).update(player=player)
    matches_recheck(cycle_hand_over(CycleKey(scope_id, guest.pk), CycleKey(scope_id, player.pk)))
    logs_wake([player.pk])
    reranks_request([scope_id])
    return moved
