"""What staff can decide about one table: a provisional result, a forfeit, a new match, more time, the TV."""

from collections.abc import Sequence

from django.db import transaction
from django.utils.text import capfirst

from accounts.models import Player
from common.refusals import BadInput, Conflict, NotFound
from engine.game import Slip
from leagues.events.lifecycle import event_lock, event_numbered, event_record
from leagues.events.progress import Progress, progress_of
from leagues.events.rounds.brackets import Ruling, bracket_mend
from leagues.events.rounds.naming import players_named, seated_at, table_called
from leagues.events.rounds.seating import matches_open, seated_accounts, started_tables
from leagues.lifecycle import require_open
from leagues.models import Event, Pairing, Round
from matches.cases import Actor, case_read
from matches.live.leaving import seats_forfeit
from matches.models import Match
from matches.reports.slips import slip_outcome
from matches.settlement.voiding import matches_call_off


def event_of_pairing(pairing_id: int) -> Event:
    for event_id in Pairing.objects.filter(pk=pairing_id).values_list("round__event", flat=True):
        return event_numbered(event_id)
    raise _unknown(pairing_id)


@transaction.atomic
def provisional_set(*, actor: Actor, event: Event, pairing_id: int, slip: Slip | None) -> None:
    """A result to pair the next round by. It moves no table or card, and the real one takes its place."""
    progress, _, pairing = _table_lock(event, pairing_id)
    if progress.status(pairing) not in Match.UNSETTLED:
        message = f"{capfirst(table_called(pairing))} is not waiting for a result."
        raise Conflict("table_decided", message, about=players_named(pairing))
    if pairing.advanced is not None:
        raise Conflict("bracket_moved_on", "The bracket has gone on from this table. Enter its real result instead.")
    case = case_read(pairing.match_id or 0)
    pairing.provisional = result = None
    if slip:
        outcome = slip_outcome(case, slip)
        entry_of = {entry.player_id: entry.pk for entry in progress.entries.values()}
        lines = [[entry_of[s.player_id], outcome.places[s.name], outcome.score[s.name]] for s in case.seats]
        pairing.provisional = [outcome.draws, lines]
        result = {key: getattr(outcome, key) for key in ("places", "score", "draws", "conceded", "timed_out")}
    pairing.save()
    score = slip.wins if slip else None
    event_record(
        event,
        "provisional_result.set",
        actor=actor.player,
        concerns=seated_accounts(progress, [pairing]),
        match=pairing.match_id,
        score=score,
        result=result,
    )


@transaction.atomic
def forfeit_set(
    *,
    actor: Actor,
    event: Event,
    pairing_id: int,
    players: Sequence[Player],
    reason: str,
    ruling: Ruling | None = None,
) -> None:
    """These players lose without playing, and wagers go back. With none, the table plays after all.

    Once live play has started, a forfeit is a concession, unless it leaves nobody playing.
    """
    progress, round_, pairing = _table_lock(event, pairing_id)
    absent = [progress.entry_ids.get(player.username) for player in players]
    for index, entry_id in enumerate(absent):
        if entry_id not in pairing.entries:
            message = f"{players[index]} is not {seated_at(pairing)}."
            raise BadInput.at(
                f"/players/{index}", "not_seated", message, about=[players[index], *players_named(pairing)]
            )
    playable = pairing.match_id and progress.status(pairing) != Match.Status.VOID
    if set(absent) == set(pairing.absent) and (playable or absent):
        return
    leaving = [player for player, entry_id in zip(players, absent, strict=True) if entry_id not in pairing.absent]
    if playable and seats_forfeit(actor, pairing.match_id or 0, leaving, reason=reason):
        return
    if not reason and (pairing.absent or pairing.drawn or started_tables([pairing], wagers_too=False)):
        message = f"{capfirst(table_called(pairing))} has a result, so give a reason."
        raise BadInput.at("/reason", "reason_required", message, about=players_named(pairing))
    if len(pairing.entries) - len(absent) > 1:
        require_open(event.league)
        playing = [progress.entries[each].player for each in pairing.entries if each not in absent]
        if left := event.league.members.filter(player__in=playing, plays=False).select_related("player").first():
            message = f"{left.player} has left the league, and cannot be given a new match."
            raise Conflict("not_a_member", message, about=[left.player])
    was = [progress.names[entry_id] for entry_id in pairing.absent]
    matches_call_off(actor=actor, match_ids=[pairing.match_id or 0], reason=reason or "A forfeit.", quietly=True)
    pairing.absent, pairing.drawn, pairing.provisional = absent, False, None
    assert round_.published_at is not None
    matches_open(progress, round_, [pairing], by=actor.player, at=round_.published_at)
    pairing.save()
    event_record(
        event,
        "forfeit.set",
        actor=actor.player,
        concerns=seated_accounts(progress, [pairing]),
        round=round_.number,
        table=pairing.table,
        players=list(map(str, players)),
        was=was,
        reason=reason,
    )
    bracket_mend(progress_of(event), actor=actor, ruling=ruling, reason=reason)


@transaction.atomic
def extension_set(*, actor: Actor, event: Event, pairing_id: int, minutes: int) -> None:
    progress, round_, pairing = _table_lock(event, pairing_id)
    told = () if minutes == pairing.extra_minutes else None
    pairing.extra_minutes = minutes
    pairing.save()
    event_record(
        event,
        "time.extended",
        actor=actor.player,
        concerns=seated_accounts(progress, [pairing]),
        told=told,
        round=round_.number,
        table=pairing.table,
        minutes=minutes,
    )


@transaction.atomic
def featured_set(*, actor: Actor, event: Event, pairing_id: int, featured: bool) -> None:
    """An event has one featured table at most, so choosing another lets the last one go."""
    _, round_, pairing = _table_lock(event, pairing_id)
    if featured and not event.league.spectators:
        raise Conflict("no_spectators", "This league does not allow spectators. An organiser can, in its settings.")
    if featured == pairing.featured:
        return
    Pairing.objects.filter(round__event=event, featured=True).update(featured=False)
    Pairing.objects.filter(pk=pairing_id).update(featured=featured)
    event_record(event, "table.featured", actor=actor.player, round=round_.number, table=pairing.table, on=featured)


def _table_lock(event: Event, pairing_id: int) -> tuple[Progress, Round, Pairing]:
    event_lock(event)
    progress = progress_of(event)
    round_, pairing = published_pairing(progress, pairing_id)
    if pairing.table is None:
        raise Conflict("bye", "That is a bye, which has no match.")
    return progress, round_, pairing


def published_pairing(progress: Progress, pairing_id: int) -> tuple[Round, Pairing]:
    for round_, pairing in progress.published():
        if pairing.pk == pairing_id:
            return round_, pairing
    if Pairing.objects.filter(pk=pairing_id).exists():
        raise Conflict("not_published", "That table is in a preview. Publish its round first.")
    raise _unknown(pairing_id)


def _unknown(pairing_id: int) -> NotFound:
    return NotFound("unknown_pairing", f"There is no pairing {pairing_id}.")
