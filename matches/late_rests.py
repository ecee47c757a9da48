"""Plants that changed hands before the truth about a match was known: it was reported late, corrected or void.

Whether they left resting is worked out again by the drain, which can take the receivers' locks in the usual order.
"""

import logging
from collections.abc import Collection
from datetime import timedelta

from django.db import InterfaceError, OperationalError, transaction
from django.db.models import Min, Q, Sum

from collection.cycle_steps import Overtaken, RestingMoved, State, Step
from collection.cycles import Backdating, CycleKey, Moment, Timelines, reset_backdated_past
from collection.ledger import given_away
from collection.models import CardSet, LedgerEntry, RestsOutdated, Scope
from common.locking import Lockable, lock
from matches.cases import Case
from matches.expected import reported_steps
from matches.models import Seat
from matches.queue import logs_wake, rests_outdate
from matches.rechecking import matches_recheck

logger = logging.getLogger(__name__)


def rests_follow() -> None:
    """Work until no row is left. A cycle that crashes keeps its row, and holds up nothing else."""
    crashed: set[CycleKey] = set()
    outdated = RestsOutdated.objects.order_by("since", "id").values_list("scope", "player")
    while due := [key for key in dict.fromkeys(map(CycleKey._make, outdated.all())) if key not in crashed]:
        for key in due:
            try:
                _follow(key)
            except (OperationalError, InterfaceError):
                raise
            except Exception:
                logger.exception("The rests of %s could not be followed", key)
                crashed.add(key)


def rests_lock(case: Case) -> set[int]:
    """Lock a match's players together with everyone whom their cards have reached since, and return them all."""
    match, players = case.match, {seat.player_id for seat in case.seats}
    if match.cycle:
        backlog = RestsOutdated.objects.filter(scope=match.scope_id).aggregate(since=Min("since"))["since"]
        since, givers = min(match.created_at, backlog or match.created_at), list(players)
        while givers:
            entries = given_away(givers.pop(), case.card_set.pk, since=since)
            receivers = set(entries.values_list("counterparty", flat=True)) - players
            players |= receivers
            givers += receivers
    lock(Lockable.PLAYER, players)
    return players


def rests_follow_among(case: Case, locked: set[int]) -> None:
    """Do the drain's work now, as far as it takes no lock beyond those of `rests_lock`."""
    outdated = RestsOutdated.objects.filter(scope=case.match.scope_id, player__in=locked).order_by("since", "id")
    while row := outdated.values_list("scope", "player").first():
        key = CycleKey._make(row)
        if all(entry.counterparty_id in locked for entry in _departures(key, case.card_set)):
            _follow(key)
        else:
            outdated = outdated.exclude(player=key.player_id)


@transaction.atomic
def _follow(key: CycleKey) -> None:
    card_set = Scope.objects.select_related("card_set").get(pk=key.scope_id).card_set
    assert card_set is not None
    receivers = {entry.counterparty_id or 0 for entry in _departures(key, card_set)}
    lock(Lockable.PLAYER, [key.player_id, *receivers])
    departures = _departures(key, card_set)
    if any(entry.counterparty_id not in receivers for entry in departures):
        return  # Another card left while this waited. The row stays for the next turn.
    RestsOutdated.objects.filter(**key._asdict()).delete()
    reported = reported_steps(key.player_id, card_set).get(key, [])
    shifted: set[int] = set()
    for entry in departures:
        shifted |= _follow_departure(key, entry, reported)
    logs_wake([key.player_id, *receivers])
    matches_recheck(shifted)


def _departures(key: CycleKey, card_set: CardSet) -> list[LedgerEntry]:
    since = RestsOutdated.objects.filter(**key._asdict()).aggregate(since=Min("since"))["since"]
    return list(given_away(key.player_id, card_set.pk, since=since).order_by("id")) if since else []


def _follow_departure(giver: CycleKey, entry: LedgerEntry, reported: Collection[tuple[Moment, Step]]) -> set[int]:
    """Free copies left first, and the others rest with their receiver. Returns as `Timelines.save`."""
    at, number, receiver = entry.effective_at, entry.number, CycleKey(giver.scope_id, entry.counterparty_id or 0)
    kept, reset = _kept(giver, entry), reset_backdated_past(giver, at)
    since = min([reset.at if reset else at, *(moment.at for moment, _ in reported)])
    timelines = Timelines({giver: since, receiver: at})

    def left_resting(state: State) -> int:
        return max(0, min(-entry.change, state.resting.get(number, 0) - kept))

    copies = left_resting(timelines[giver].state_at(Moment(at), reported))
    # The giver's reset wakes nothing that had gone by the time that it was asked for.
    overtaken = left_resting(timelines[giver].state_before_reset(at, reset, reported)) if reset else 0
    taken = _moves(number, -copies) + _moves(number, -overtaken, reset)
    if timelines[giver].moves(at, number) == taken and (taken or not timelines[receiver].moves(at, number)):
        return set()
    brought = _moves(number, max(copies, overtaken), reset_backdated_past(receiver, at))
    timelines[giver].move_instead(at, number, taken)
    timelines[receiver].move_instead(at, number, brought)
    # The receiver may have passed it on in turn.
    rests_outdate(giver.scope_id, entry.card_set_id, [receiver.player_id], since=at + timedelta(microseconds=1))
    return timelines.save()


def _kept(giver: CycleKey, entry: LedgerEntry) -> int:
    """The copies that the giver had left, counting each wager where this cycle does.

    That is in playing order for a match of its own scope, on payment for any other, and nowhere once it is undone.
    """
    history = LedgerEntry.objects.filter(player=giver.player_id, card_set=entry.card_set_id, number=entry.number)
    in_scope = Seat.objects.filter(player=giver.player_id, match__scope=giver.scope_id).values("match")
    earlier = Q(id__lte=entry.pk) | Q(match_id__in=in_scope, effective_at__lt=entry.effective_at)
    kept: int = history.filter(earlier, reversal=None, reverses=None).aggregate(kept=Sum("change"))["kept"]
    return max(0, kept)


def _moves(number: str, copies: int, reset: Backdating | None = None) -> list[Step]:
    move = RestingMoved(number, copies)
    return [Overtaken(move, reset.asked_at) if reset else move] if copies else []
