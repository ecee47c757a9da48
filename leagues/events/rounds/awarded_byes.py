"""Making awarded byes count where their rounds are published already, and saying which cannot."""

from collections.abc import Collection

from accounts.models import Player
from common.refusals import Conflict
from engine.faults import Invalid
from engine.tournament.event import FREE_STAGES, SWISS
from leagues.events.lifecycle import require_unclosed
from leagues.events.progress import Progress, progress_of
from leagues.events.rounds.additions import bye_add, pairing_delete
from leagues.models import Entry, Event, Pairing, Round


def byes_change(event: Event, entry: Entry, *, was: int, actor: Player) -> None:
    """Follow a change of the entry's `awarded_byes`. Hold the league's lock."""
    progress = progress_of(event)
    if entry.awarded_byes > was:
        require_unclosed(event)
        obstacles = [_obstacle(progress, entry, number) for number in range(was + 1, entry.awarded_byes + 1)]
        if all(obstacles):
            message = f"That bye for {entry.player} would never count: {obstacles[0]}"
            raise Conflict("bye_has_no_effect", message, about=[entry.player])
        if entry.is_in:
            byes_catch_up(progress, entry, actor=actor)
    for round_ in progress.rounds[entry.awarded_byes : was]:
        if (seat := _seat(progress, round_, entry)) and seat.table is None and seat.added is not None:
            require_unclosed(event)
            pairing_delete(progress, round_, seat, actor=actor)


def byes_catch_up(progress: Progress, entry: Entry, *, actor: Player) -> None:
    """Give the entry its byes in the rounds that were paired without it."""
    for round_ in progress.rounds[: entry.awarded_byes]:
        if round_.stage in FREE_STAGES and not _seat(progress, round_, entry):
            bye_add(progress, round_, entry, actor=actor)


def bye_warnings(event: Event, entries: Collection[Entry]) -> dict[int, str]:
    """By entry id, for those with more byes than will count."""
    awarded = [entry for entry in entries if entry.awarded_byes]
    if not awarded:
        return {}
    progress, warnings = progress_of(event), {}
    for entry in awarded:
        obstacles = [_obstacle(progress, entry, number) for number in range(1, entry.awarded_byes + 1)]
        obstacles += [
            f"they have none in round {round_.number}. To give it, lower their awarded byes and raise them again."
            for round_ in progress.rounds[: entry.awarded_byes]
            if entry.is_in and not _seat(progress, round_, entry)
        ]
        if obstacle := next(filter(None, obstacles), ""):
            warnings[entry.pk] = f"Not every awarded bye counts: {obstacle}"
    return warnings


def _obstacle(progress: Progress, entry: Entry, number: int) -> str:
    """Why the entry cannot have a bye in this round, if it cannot."""
    if number > len(progress.rounds):
        last = progress.event.rules.rounds or number
        if number <= last and _swiss_is_next(progress):
            return ""
        return f"round {number} is not a Swiss round. A player with no table can be given a bye at the desk."
    round_ = progress.rounds[number - 1]
    if round_.stage not in FREE_STAGES:
        return f"round {number} is not a Swiss round."
    if (seat := _seat(progress, round_, entry)) and seat.table:
        way_out = " Remove that table first." if seat.added is not None else " Byes count from the first round."
        where = "have a match" if round_.due_at else f"are at table {seat.table}"
        return f"they {where} in round {number}.{way_out}"
    return ""


def _swiss_is_next(progress: Progress) -> bool:
    try:
        return progress.event.format.next_stage(progress.view(provisional=True)) == SWISS
    except Invalid:
        return False


def _seat(progress: Progress, round_: Round, entry: Entry) -> Pairing | None:
    return next((pairing for pairing in progress.pairings[round_.pk] if entry.pk in pairing.entries), None)
