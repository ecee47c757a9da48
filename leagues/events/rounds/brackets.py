"""Keeping a bracket in step with results that change after it has gone on from them."""

from collections import defaultdict
from typing import Literal, NamedTuple

import msgspec
from django.db import transaction
from django.utils import timezone

from common.refusals import BadInput, Conflict
from engine.tournament.event import Table
from engine.tournament.first_calls import with_first_calls
from leagues.events.lifecycle import event_lock, event_record
from leagues.events.progress import Progress, progress_of
from leagues.events.rounds.naming import players_named, tables_have
from leagues.events.rounds.seating import matches_open, seated_as, started_tables
from leagues.models import Event, Pairing, Round
from matches.cases import Actor
from matches.models import Match
from matches.settlement.voiding import matches_call_off

Ruling = Literal["keep", "void"]
"""For later matches that have started: let the bracket stand as it was played, or void them."""

_UNDECIDED = -1


class _Misplaced(NamedTuple):
    round: Round
    pairing: Pairing
    players: tuple[str, ...] | None
    """Who belongs there now, or None if that is not known yet or the match is no longer needed."""


def reversed_tables(progress: Progress) -> list[tuple[Pairing, int]]:
    """The tables whose winner is no longer whom the bracket went on with, and the entry that now is."""
    found = []
    for _, pairing in progress.published():
        if pairing.advanced is not None:
            winner = progress.table(pairing).winner
            if winner is None and progress.status(pairing) != Match.Status.VOID:
                continue
            now = _UNDECIDED if winner is None else progress.entry_ids[winner]
            if now not in (pairing.advanced, pairing.overruled):
                found.append((pairing, now))
    return found


def bracket_byes(progress: Progress, number: int) -> dict[str, str]:
    """Those who are still in the bracket and have no match in this round, each with the title of their next."""
    view = progress.view()
    rounds = view.rounds[:number]
    if not any(each.seeds for each in rounds):
        return {}
    before = msgspec.structs.replace(view, rounds=[*rounds[:-1], msgspec.structs.replace(rounds[-1], tables=[])])
    bracket = progress.event.format.bracket(before)
    idle = set(view.active) - {player for table in rounds[-1].tables for player in table.players}
    waiting = [each for each in bracket.slots.values() if each.winner is None] if bracket else []
    return {player: each.slot.title for each in waiting for player in each.players if player in idle and player}


@transaction.atomic
def bracket_rule(*, actor: Actor, event: Event, ruling: Ruling, reason: str) -> None:
    event_lock(event)
    if not bracket_mend(progress_of(event), actor=actor, ruling=ruling, reason=reason):
        raise Conflict("nothing_to_rule", "The bracket agrees with every result.")


def bracket_mend(progress: Progress, *, actor: Actor | None, ruling: Ruling | None = None, reason: str = "") -> bool:
    """Returns whether anything changed, which leaves `progress` out of date. Hold the league's lock."""
    reversals = reversed_tables(progress)
    if not reversals:
        return False
    if ruling and not reason:
        raise BadInput.at("/reason", "reason_required", "A ruling on a bracket needs a reason.")
    tables, went_on_with = (
        [pairing for pairing, _ in reversals],
        [pairing.advanced for pairing, _ in reversals],
    )
    for pairing, winner in reversals:
        pairing.advanced, pairing.overruled = None if winner == _UNDECIDED else winner, None
    misplaced = _misplaced(progress)
    started = started_tables(each.pairing for each in misplaced)
    if misplaced and not (started and ruling == "keep") and progress.event.status == Event.Status.CLOSED:
        message = f'{progress.event.name} is closed. Reopen it to play matches again, or rule to "keep" its bracket.'
        raise Conflict("bracket_ruling_needed" if started and not ruling else "event_closed", message)
    if started and ruling is None:
        message = (
            f"The bracket went on with the other player, and {tables_have(started)} started. Rule on it: "
            '"keep" lets the bracket stand as played, and "void" replays what followed.'
        )
        matches = [pairing.match_id for pairing in started]
        raise Conflict("bracket_ruling_needed", message, about=players_named(*started), matches=matches)
    if started and ruling == "keep":
        for (pairing, winner), advanced in zip(reversals, went_on_with, strict=True):
            pairing.advanced, pairing.overruled = advanced, winner
    else:
        _reseat(progress, misplaced, actor, reason or "An earlier result in the bracket has changed.")
    Pairing.objects.bulk_update(tables, ["advanced", "overruled"])
    event, by = progress.event, actor.player if actor else None
    event_record(event, "bracket.mended", actor=by, ruling=ruling if started else None, reason=reason)
    return True


def _misplaced(progress: Progress) -> list[_Misplaced]:
    bracket = progress.event.format.bracket(progress.view(provisional=True))
    assert bracket is not None
    found = []
    for round_, pairing in progress.published():
        if pairing.slot:
            slot = bracket.slots.get(pairing.slot)
            belong = tuple(filter(None, slot.players)) if slot else ()
            if set(belong) != set(progress.table(pairing).players):
                found.append(_Misplaced(round_, pairing, belong if len(belong) == 2 else None))
    return found


def _reseat(progress: Progress, misplaced: list[_Misplaced], actor: Actor | None, reason: str) -> None:
    event, view = progress.event, progress.view()
    match_ids = [each.pairing.match_id for each in misplaced if each.pairing.match_id]
    matches_call_off(actor=actor, match_ids=match_ids, reason=reason)
    acting, changed = actor.player if actor else None, defaultdict(list)
    for round_, pairing, players in misplaced:
        if players is None:
            left = progress.table(pairing).players
            event_record(event, "table.removed", actor=acting, round=round_.number, table=pairing.table, players=left)
            pairing.delete()
            continue
        changed[round_.number].append(pairing.table)
        earlier = msgspec.structs.replace(view, rounds=view.rounds[: round_.number - 1])
        absent = tuple(player for player in players if player not in view.active)
        seated_as(pairing, progress, with_first_calls(earlier, [Table(players, absent=absent)])[0])
        matches_open(progress, round_, [pairing], by=acting, at=timezone.now())
        pairing.save()
    for number, tables in changed.items():
        event_record(event, "tables.changed", actor=acting, round=number, tables=tables)
    event.rounds.filter(published_at=None).delete()
    for round_ in reversed(progress.rounds):
        if round_.pairings.exists():
            break
        round_.delete()
