"""Moves at a live table, and the log that the last one leaves."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

import msgspec
from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from changes.recording import Change
from common.db.bulk import insert_all
from common.digests import digest_of
from common.refusals import Conflict
from matches.cases import Actor, Case, case_lock, cases_save
from matches.consent import claims_drop
from matches.models import Move, Report, Seat
from matches.positions.answering import (
    Following,
    play_answer,
    play_call_time,
    play_concede,
    play_take_back,
    require_not_conceded,
)
from matches.positions.folding import Play
from matches.positions.standing_in import play_return, stand_ins_move
from matches.positions.tables import Table, table_read
from matches.queue import work_announce

LEISURELY = timedelta(hours=1)
"""At this pace nobody is watching the table, so they are told when it is their move."""


@transaction.atomic
def move_make(
    *, actor: Actor, match_id: int, prompt: str, choices: Sequence[str], then: Following | None = None
) -> Table:
    """A repeat changes nothing, even once the game is over."""
    table, play, seat = _seat_lock(actor, match_id)
    if not (table.case.in_play or play.has_answered(seat.name, prompt)):
        require_in_play(table.case)
    moved = play_answer(play, seat.name, prompt, choices, then)
    return table if moved is play else table_advance(table, play_return(moved, seat.name), by=actor.player)


@transaction.atomic
def move_take_back(*, actor: Actor, match_id: int) -> Table:
    table, play, seat = _seat_lock(actor, match_id)
    return table_advance(table, play_return(play_take_back(play, seat.name), seat.name), by=actor.player)


@transaction.atomic
def table_concede(*, actor: Actor, match_id: int) -> Table:
    table, _, seat = _seat_lock(actor, match_id)
    return seat_concede(table, seat, by=actor.player)


def seat_return(table: Table, seat: Seat, *, by: Player) -> Table:
    """Of a locked table. The player takes their seat back from the stand-in, if it has it."""
    if not (table.play and table.case.in_play):
        return table
    return table_advance(table, play_return(table.play, seat.name), by=by)


def seat_concede(table: Table, seat: Seat, *, by: Player | None, reason: str = "") -> Table:
    """Of a locked table. It is the player's own word, or a forfeit that staff give."""
    play = play_concede(require_started(table), seat.name)
    if play is not table.play:
        table.case.record("live.conceded", actor=by, player=seat.name, reason=reason)
    return table_advance(table, play, by=by)


@transaction.atomic
def time_ask(*, actor: Actor, match_id: int, round_over: bool = False) -> Table:
    """Time is called once all who are present ask, when the round's clock runs out, or by staff who are not playing."""
    case = case_lock(match_id)
    seat, table = case.require_part(actor), table_read(case)
    if require_started(table).time_called:
        return table
    require_in_play(case)
    if seat is None or round_over:
        return time_call(table, by=actor.player, cause="round_clock" if round_over else "staff")
    require_not_conceded(require_started(table), seat.name)
    table = seat_return(table, seat, by=actor.player)
    if seat.asks_time:
        return table
    case.update(seat, asks_time=True)
    if _all_ask_time(case, require_started(table)):
        return time_call(table, by=actor.player, cause="agreement")
    case.record("live.time_asked", actor=actor.player)
    cases_save([case])
    return table


@transaction.atomic
def time_request_withdraw(*, actor: Actor, match_id: int) -> Table:
    table, play, seat = _seat_lock(actor, match_id)
    if play.time_called:
        raise Conflict("time_called", "Time has been called already, and that stands.")
    if seat.asks_time:
        table.case.update(seat, asks_time=False)
        table.case.record("live.time_unasked", actor=actor.player)
        cases_save([table.case])
    return table


def time_call(table: Table, *, by: Player | None, cause: str) -> Table:
    """Of a locked table."""
    play = play_call_time(require_started(table))
    if play is not table.play:
        table.case.record("live.time_called", actor=by, cause=cause)
    return table_advance(table, play, by=by)


def table_advance(table: Table, play: Play, *, by: Player | None) -> Table:
    """Store the steps by which `play` is ahead of a locked table, those that follow, and its case's changes."""
    case, was = table.case, require_started(table)
    if play is was:
        return table
    require_in_play(case)
    if play.absences != was.absences and not play.finished:
        play = _absences_note(case, play, by=by)
    play = stand_ins_move(play)
    new = enumerate(play.taken[len(was.taken) :], start=len(was.taken) + 1)
    insert_all(Move(table_id=case.match.pk, number=n, step=step.text, digest=digest) for n, (step, digest) in new)
    table_touch(case, "live.moved")
    if play.finished:
        _log_write(case, play, by=by)
    else:
        _claims_answer(case, was, play, by=by)
        _turns_tell(table, was, play, by=by)
    cases_save([case])
    return replace(table, play=play)


def table_touch(case: Case, kind: str) -> None:
    """Wake those who are looking at the table, and nobody else."""
    match = case.match
    case.new_changes.append(
        Change(
            kind=kind,
            subject=f"table:{match.pk}",
            actor=None,
            scope_id=match.scope_id,
            in_league=match.refereed,
            concerns=case.accounts,
        )
    )


def require_started(table: Table) -> Play:
    table.case.require_not_void()
    table.case.require_known_rules()
    if table.play is None:
        raise Conflict("not_started", "Play has not started at this table. It starts when everyone has sat down.")
    return table.play


def require_in_play(case: Case) -> None:
    if case.match.live_finished_at:
        raise Conflict("game_over", "The game is over, and takes no more moves.")
    if not case.in_play:
        raise Conflict("already_settled", f"Match {case.match.pk} has been given a result, which ended its table.")


def _seat_lock(actor: Actor, match_id: int) -> tuple[Table, Play, Seat]:
    case = case_lock(match_id)
    seat, table = case.require_seat(actor), table_read(case)
    return table, require_started(table), seat


def _all_ask_time(case: Case, play: Play) -> bool:
    """Those who are away hold nobody up. But one player alone could end the game whenever a rival's wifi dropped."""
    return len(play.present) > 1 and all(case.seat_named(name).asks_time for name in play.present)


def _absences_note(case: Case, play: Play, *, by: Player | None) -> Play:
    """Whoever has gone may have been the only one who had not asked for time."""
    for seat in case.seats:
        if absence := play.absences.get(seat.name, ""):
            case.update(seat, asks_time=False)
        elif seat.absence:
            case.record("live.returned", actor=by)
        case.update(seat, absence=absence)
    if play.time_called or not _all_ask_time(case, play):
        return play
    case.record("live.time_called", actor=by, cause="agreement")
    return play_call_time(play)


def _log_write(case: Case, play: Play, *, by: Player | None) -> None:
    body = msgspec.json.encode(play.live.log(play.position), order="sorted")
    log = Report.objects.create(
        match=case.match, kind=Report.Kind.LOG, body=body.decode(), digest=digest_of(body), order_at=case.match.order_at
    )
    case.update(case.match, live_finished_at=timezone.now())
    claims_drop(case)
    case.record("live.finished", actor=by, log=log.pk)
    work_announce()


def _claims_answer(case: Case, was: Play, play: Play, *, by: Player | None) -> None:
    """A claim ends when its player's clock does, so taking a move back does not end it."""
    still = {name for name, turn in play.turns.items() if turn.prompt and turn.since == was.turns.get(name, turn).since}
    if back := [seat for seat in case.seats if seat.claimed_at and seat.name not in still]:
        claims_drop(case, back)
        case.record("live.claim_ended", actor=by, players=[seat.name for seat in back])


def _turns_tell(table: Table, was: Play, play: Play, *, by: Player | None) -> None:
    case = table.case
    waited = timezone.now() - max(turn.since for turn in was.turns.values())
    pace = timedelta(seconds=table.move_seconds) if table.move_seconds else waited
    asked = [case.seat_named(name) for name in play.present if play.prompt(name) and not was.prompt(name)]
    if pace < LEISURELY or not (told := [seat.player_id for seat in asked if seat.player_id in case.accounts]):
        return
    due_at = msgspec.to_builtins(replace(table, play=play).due_at(asked[0].name))
    case.new_changes.append(
        Change(
            kind="live.your_move",
            subject=f"match:{case.match.pk}",
            actor=by,
            scope_id=case.match.scope_id,
            in_league=False,  # The desk and the league's pages show no moves.
            concerns=told,
            facts={"due_at": due_at},
        )
    )
