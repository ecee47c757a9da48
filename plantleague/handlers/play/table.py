"""A match's live table."""

from typing import Annotated

from msgspec import Meta

from leagues.events.live_tables import claim_rule, table_claim, table_sit, table_time_ask
from leagues.models import League
from matches.cases import Actor, case_read
from matches.live.playing import move_make, move_take_back, table_concede, time_request_withdraw
from matches.live.sitting import seat_leave, seat_reset
from matches.positions.tables import table_read
from plantleague.access.permissions import require_match_reader, require_match_viewer, reset_is_unconditional
from plantleague.read_models.play.of_match import table_state
from plantleague.read_models.play.shapes import TableState
from plantleague.read_models.shapes import Input, Reason, Word

Choices = Annotated[list[Annotated[str, Meta(max_length=200)]], Meta(max_length=200)]


class Move(Input, frozen=True):
    prompt: Annotated[str, Meta(min_length=1, max_length=200, description="The `id` of your prompt.")]
    choices: Annotated[Choices, Meta(description="From `least` to `most` of its options, in order.")]
    then: Annotated[
        dict[Word, Choices],
        Meta(max_length=10, description="By kind, the further answers that make this one final. All or none."),
    ] = {}


class ClaimRuling(Input, frozen=True):
    uphold: bool
    reason: Reason = ""


def read_table(actor: Actor, id: int, *, as_spectator: bool = False) -> TableState:
    case = case_read(id)
    require_match_reader(actor, case)
    return table_state(None if as_spectator else actor, table_read(case))


def watch_table(viewer: Actor | None, id: int) -> TableState:
    """For pages, which a public league shows to anyone."""
    case = case_read(id)
    if not (viewer and case.seat_of(viewer.player.pk)):
        require_match_viewer(viewer, case, League.objects.filter(scope=case.match.scope_id).first())
    return table_state(viewer, table_read(case))


def sit_down(actor: Actor, id: int) -> TableState:
    """Sit down to play a match live

    That accepts a challenge. Play starts, and wagering closes, once everyone has sat down.
    After that, it takes your seat back from a stand-in.
    """
    return table_state(actor, table_sit(actor=actor, match_id=id))


def get_up(actor: Actor, id: int) -> TableState:
    """Leave a table at which play has not started"""
    return table_state(actor, seat_leave(actor=actor, match_id=id))


def reset_to_play(actor: Actor, id: int) -> TableState:
    """Reset your cycle early, where too few of your Plants are awake to sit down"""
    case = case_read(id)
    case.require_seat(actor)
    reset_is_unconditional(actor, actor.player, League.objects.filter(scope=case.match.scope_id).first())
    return table_state(actor, seat_reset(actor=actor, match_id=id))


def make_move(actor: Actor, id: int, body: Move) -> TableState:
    """Answer your prompt

    A repeat changes nothing. Another answer to a prompt that you have answered is refused.
    """
    table = move_make(actor=actor, match_id=id, prompt=body.prompt, choices=body.choices, then=body.then)
    return table_state(actor, table)


def take_back_move(actor: Actor, id: int) -> TableState:
    """Take back your answers that are not yet final"""
    return table_state(actor, move_take_back(actor=actor, match_id=id))


def concede_match(actor: Actor, id: int) -> TableState:
    """Give up a live match

    You lose it, and any card that you staked. If two or more players are left, they play on.
    """
    return table_state(actor, table_concede(actor=actor, match_id=id))


def claim_match(actor: Actor, id: int) -> TableState:
    """Claim a match whose other player has run out of time

    With cards staked, or a log sent by hand, the claim goes to the league's staff, or in a friendly waits a day.
    Where the table `stands_in`, a claim during play has the late seats played for their players until they return.
    """
    return table_state(actor, table_claim(actor=actor, match_id=id))


def rule_on_claim(actor: Actor, id: int, body: ClaimRuling) -> TableState:
    """Uphold or refuse a claim

    Upheld, it is a concession, or a no-show. Refused, every clock starts afresh.
    """
    return table_state(actor, claim_rule(actor=actor, match_id=id, uphold=body.uphold, reason=body.reason.strip()))


def ask_for_time(actor: Actor, id: int) -> TableState:
    """Ask to end the match after the round in play

    Time is called once every player who is present has asked, or at once by staff who are not playing.
    """
    return table_state(actor, table_time_ask(actor=actor, match_id=id))


def withdraw_time_request(actor: Actor, id: int) -> TableState:
    """Stop asking for time"""
    return table_state(actor, time_request_withdraw(actor=actor, match_id=id))
