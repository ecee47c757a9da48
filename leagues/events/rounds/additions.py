"""Adding a table or a bye to a round that is published, and taking it away again."""

from collections.abc import Sequence

import msgspec
from django.db import transaction

from accounts.models import Player
from common.refusals import BadInput, Conflict
from engine.tournament.event import AWARDED_BYE, FREE_STAGES, MATCH, ROUND_ROBIN
from leagues.events.lifecycle import event_lock, event_record, require_unclosed
from leagues.events.progress import Progress, progress_of
from leagues.events.rounds.dating import left_out
from leagues.events.rounds.naming import players_named, seated_at
from leagues.events.rounds.pairing import preview_outdate, round_numbered
from leagues.events.rounds.seating import dated_fact, idle_tell, matches_withdraw, seated_accounts, tables_number
from leagues.events.rounds.swaps import reseat
from leagues.events.rounds.tables import published_pairing
from leagues.models import Entry, Event, Pairing, Round
from leagues.roll import member_accounts
from matches.cases import Actor


def unseated(progress: Progress) -> list[Entry]:
    """Those who are in the event, have no seat in its latest round, and could be given one."""
    if not progress.rounds:
        return []
    round_ = progress.rounds[-1]
    if round_.stage not in FREE_STAGES:
        return [progress.entries[each] for pair in _missing_fixtures(progress) for each in pair]
    seated = {each for pairing in progress.pairings[round_.pk] for each in pairing.entries}
    seated |= {progress.entry_ids[player] for player in left_out(progress, round_.number)}
    return [entry for entry in progress.entries.values() if entry.is_in and entry.pk not in seated]


@transaction.atomic
def table_add(*, actor: Actor, event: Event, number: int, players: Sequence[Player]) -> Pairing:
    """A table of one is a bye. Whoever has a bye gives it up to sit at a table."""
    event_lock(event)
    require_unclosed(event)
    round_, progress = round_numbered(event, number), progress_of(event)
    entries = [_entry(progress, player, index) for index, player in enumerate(players)]
    _require_room(progress, round_, entries)
    byes = [bye for entry in entries if (bye := _bye_to_give_up(progress, round_, entry, alone=len(entries) == 1))]
    if len(entries) == 1:
        return bye_add(progress, round_, entries[0], actor=actor.player)
    pairing = Pairing(round=round_, kind=MATCH, entries=[entry.pk for entry in entries])
    pairing.added = [[bye.entries[0], bye.kind] for bye in byes]
    Pairing.objects.filter(pk__in=[bye.pk for bye in byes]).delete()
    tables_number(progress, [pairing], taken=[each.table for each in progress.pairings[round_.pk] if each.table])
    reseat(progress, round_, [pairing], actor)
    pairing.save()
    preview_outdate(round_)
    _record(progress, "table.added", round_, pairing, actor.player)
    return pairing


def bye_add(progress: Progress, round_: Round, entry: Entry, *, actor: Player) -> Pairing:
    """An awarded one, so that the next latecomer does not take it away. Hold the league's lock."""
    bye = Pairing.objects.create(round=round_, kind=AWARDED_BYE, entries=[entry.pk], added=[])
    progress.pairings[round_.pk].append(bye)
    preview_outdate(round_)
    _record(progress, "bye.added", round_, bye, actor)
    idle_tell(progress, round_, [bye], by=actor)
    return bye


@transaction.atomic
def table_remove(*, actor: Actor, event: Event, pairing_id: int) -> list[Entry]:
    """Take back an added bye, or an added table while it has no report. Returns those who have their bye again."""
    event_lock(event)
    require_unclosed(event)
    progress = progress_of(event)
    round_, pairing = published_pairing(progress, pairing_id)
    if pairing.added is None:
        message = f"That was paired with round {round_.number}. Swap its players, give a forfeit, or undo the round."
        raise Conflict("not_added", message)
    matches_withdraw([pairing], actor=actor, doing="remove the table", quietly=False)
    byes = [
        Pairing.objects.create(round=round_, kind=kind, entries=[entry_id], added=[] if kind == AWARDED_BYE else None)
        for entry_id, kind in pairing.added
    ]
    idle_tell(progress, round_, byes, by=actor.player)
    if pairing.kind == AWARDED_BYE:
        event.entries.filter(pk=pairing.entries[0], awarded_byes=round_.number).update(awarded_byes=round_.number - 1)
    pairing_delete(progress, round_, pairing, actor=actor.player)
    return [progress.entries[entry_id] for entry_id, _ in pairing.added]


def pairing_delete(progress: Progress, round_: Round, pairing: Pairing, *, actor: Player) -> None:
    _record(progress, "table.removed" if pairing.table else "bye.removed", round_, pairing, actor)
    progress.pairings[round_.pk].remove(pairing)
    pairing.delete()


def _entry(progress: Progress, player: Player, index: int) -> Entry:
    entry = progress.entries.get(progress.entry_ids.get(player.username, 0))
    if entry is None or not entry.is_in:
        message = f"{player} is not in {progress.event.name}. Let them in first."
        raise BadInput.at(f"/players/{index}", "not_entered", message, about=[player])
    return entry


def _require_room(progress: Progress, round_: Round, entries: Sequence[Entry]) -> None:
    format_, number = progress.event.format, round_.number
    if not format_.has_rounds:
        raise Conflict("no_rounds", "Open play has no rounds. Set a match up in it instead.")
    if not round_.published_at:
        raise Conflict("not_published", f"Round {number} is a preview. Pair it again, and it seats everyone.")
    if len(entries) > 1 and len(entries) not in format_.seats:
        raise BadInput.at("/players", "bad_pairing", f"This format has no table of {len(entries)}.")
    if len(entries) > 1 and number < len(progress.rounds):
        message = f"Round {number + 1} has been paired since. Add the table to the latest round."
        raise Conflict("later_round", message)
    is_fixture = number == len(progress.rounds) and {entry.pk for entry in entries} in _missing_fixtures(progress)
    if round_.stage not in FREE_STAGES and not is_fixture:
        message = (
            f"Round {number} follows from its seeds, so it has no place for that. "
            "A table that was forfeited can be played after all."
        )
        raise Conflict("seeded_stage", message)


def _missing_fixtures(progress: Progress) -> list[set[int]]:
    """A round robin leaves out a match whose two players have both left. These are those where both are back."""
    round_ = progress.rounds[-1]
    if round_.stage != ROUND_ROBIN or round_.seeds:
        return []
    view = progress.view()
    free = set(view.active) - {player for table in view.rounds[-1].tables for player in table.players}
    due = progress.event.format.schedule(msgspec.structs.replace(view, rounds=view.rounds[:-1]))[0]
    return [{progress.entry_ids[player] for player in pair} for pair in due if free.issuperset(pair)]


def _bye_to_give_up(progress: Progress, round_: Round, entry: Entry, *, alone: bool) -> Pairing | None:
    seat = next((pairing for pairing in progress.pairings[round_.pk] if entry.pk in pairing.entries), None)
    if seat and (seat.table or alone):
        where = f"is {seated_at(seat)}" if seat.table else "has a bye"
        advice = f"Choose players who have no {'match' if round_.due_at else 'table'}."
        message = f"{entry.player} {where} in round {round_.number} already. {advice}"
        raise Conflict("already_seated", message, about=[entry.player, *players_named(seat)])
    return seat


def _record(progress: Progress, kind: str, round_: Round, pairing: Pairing, actor: Player) -> None:
    players = [progress.names[each] for each in pairing.entries]
    concerns = seated_accounts(progress, [pairing])
    told = set(concerns).intersection(member_accounts(progress.event.league))
    event_record(
        progress.event,
        kind,
        actor=actor,
        concerns=concerns,
        told=told,
        round=round_.number,
        table=pairing.table,
        players=players,
        **dated_fact(progress.event),
    )
