"""Penalties, and points given or taken by hand."""

from django.db import transaction

from accounts.models import Player
from changes.recording import accounts_among
from common.refusals import BadInput, Conflict, Forbidden, NotFound
from leagues.events.entries import entry_of
from leagues.events.lifecycle import event_lock
from leagues.events.progress import progress_of
from leagues.events.rounds.tables import forfeit_set
from leagues.events.waiting_list import places_fill
from leagues.lifecycle import league_lock, league_record
from leagues.members.membership import member_of
from leagues.models import Adjustment, Entry, Event, League
from leagues.roll import member_accounts
from matches.cases import Actor
from matches.models import Match
from matches.queue import reranks_request

Kind = Adjustment.Kind


@transaction.atomic
def adjustment_give(
    *,
    actor: Actor,
    league: League,
    player: Player,
    kind: Kind,
    reason: str,
    points: int = 0,
    event: Event | None = None,
) -> Adjustment:
    if event:
        event_lock(event)
    else:
        league_lock(league)
    member_of(league, player)
    if (kind == Kind.POINTS) != bool(points):
        raise BadInput.at("/points", "malformed", 'Give "points" other than 0 with the kind "points", and only then.')
    if event:
        entry = entry_of(event, player)
        if kind in (Kind.MATCH_LOSS, Kind.DISQUALIFICATION):
            _lose_open_table(actor, event, entry, reason, required=kind == Kind.MATCH_LOSS)
        if kind == Kind.DISQUALIFICATION:
            entry.status = Entry.Status.DROPPED
            entry.save()
            places_fill(event)
    elif kind in (Kind.MATCH_LOSS, Kind.DISQUALIFICATION):
        raise BadInput.at("/event", "event_required", "Name the event that this penalty is in.")
    adjustment = Adjustment.objects.create(
        league=league,
        event=event,
        player=player,
        kind=kind,
        points=points,
        reason=reason,
        given_by=actor.player,
    )
    details = {"player": player.username, "kind": kind, "points": points, "reason": reason}
    league_record(league, "adjustment.given", actor=actor.player, concerns=accounts_among([player]), **details)
    reranks_request([league.scope_id])
    return adjustment


@transaction.atomic
def adjustment_withdraw(*, actor: Player, league: League, adjustment_id: int, reason: str) -> Adjustment:
    """Points and a disqualification stop counting. A forfeit or a drop that came with it stays until changed."""
    league_lock(league)
    adjustment = league.adjustments.filter(pk=adjustment_id).first()
    if adjustment is None:
        raise NotFound("unknown_adjustment", f"{league.name} has no adjustment {adjustment_id}.")
    if adjustment.player == actor and adjustment.given_by != actor:
        raise Forbidden("own_penalty", "This was given to you, so someone else has to withdraw it.")
    if not adjustment.withdrawn:
        adjustment.withdrawn = True
        adjustment.save()
        concerns = list(member_accounts(league).filter(player=adjustment.player_id))
        league_record(
            league, "adjustment.withdrawn", actor=actor, concerns=concerns, adjustment=adjustment_id, reason=reason
        )
        reranks_request([league.scope_id])
    return adjustment


def _lose_open_table(actor: Actor, event: Event, entry: Entry, reason: str, *, required: bool) -> None:
    progress = progress_of(event)
    tables = list(progress.published())
    # In dated rounds later fixtures can be open too, and the one that is due first is the one in hand.
    for _, pairing in tables if event.round_days else reversed(tables):
        if entry.pk in pairing.entries and progress.status(pairing) in Match.UNSETTLED:
            players = [progress.entries[each].player for each in {*pairing.absent, entry.pk}]
            forfeit_set(actor=actor, event=event, pairing_id=pairing.pk, players=players, reason=reason)
            return
    if required:
        message = f"{entry.player} has no open table to lose. Correct their last result, or take points instead."
        raise Conflict("no_open_table", message, about=[entry.player])
