"""Practice against the computer."""

from collections.abc import Callable
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from engine.live import Level
from matches.cases import Actor
from matches.positions.answering import play_answer, play_call_time, play_concede, play_take_back
from matches.positions.folding import Play
from plantleague.access.lookups import edition_to_play
from plantleague.handlers.play.table import Move
from plantleague.practice.games import finished_practice, game_of, practice_read, practices
from plantleague.practice.services import practice_advance, practice_discard, practice_start
from plantleague.read_models.listing import Listing, Rows
from plantleague.read_models.play.of_practice import practice_state, practice_summary
from plantleague.read_models.play.shapes import PracticeSummary, TableState
from plantleague.read_models.shapes import BestOf, Game, Input, Mode, Slug


class NewPractice(Input, frozen=True, kw_only=True):
    game: Game
    edition: Slug | None = None
    best_of: BestOf = 1
    mode: Mode = "standard"
    players: Annotated[int, Meta(ge=2, le=10, description="You, and the computer in every other seat.")] = 2
    level: Level = "easy"
    own_cards: Annotated[bool, Meta(description="Your collection, in place of one of each card.")] = False


def start_practice(actor: Actor, body: NewPractice) -> TableState:
    """Start a game against the computer

    It moves no card and counts nowhere. The computer makes its moves within your requests.
    """
    edition = edition_to_play(actor, game=body.game, slug=body.edition)
    return practice_state(
        practice_start(player=actor.player, edition=edition, **body.given(without=("game", "edition")))
    )


def list_practice(actor: Actor, *, finished: bool = False) -> Listing[PracticeSummary]:
    rows = practices().filter(player=actor.player, finished=finished)
    return Rows(rows, lambda found: [practice_summary(game_of(row)) for row in found], newest_first=True)


def read_practice(actor: Actor, id: int) -> TableState:
    return practice_state(practice_read(actor.player, id))


def make_practice_move(actor: Actor, id: int, body: Move) -> TableState:
    """Answer your prompt in a practice game"""
    return _advanced(actor, id, lambda play, you: play_answer(play, you, body.prompt, body.choices, body.then))


def take_back_practice_move(actor: Actor, id: int) -> TableState:
    """Take back your answers that are not yet final, in a practice game"""
    return _advanced(actor, id, play_take_back)


def concede_practice(actor: Actor, id: int) -> TableState:
    """Give up a practice game"""
    return _advanced(actor, id, _given_up)


def call_practice_time(actor: Actor, id: int) -> TableState:
    """End a practice game after the round in play"""
    return _advanced(actor, id, lambda play, _: play_call_time(play))


def discard_practice(actor: Actor, id: int) -> None:
    """Delete a practice game"""
    practice_discard(player=actor.player, practice_id=id)


def export_practice(actor: Actor, id: int) -> dict[str, Any]:
    """A finished practice game's log, for `plantleague replay`"""
    exported: dict[str, Any] = msgspec.to_builtins(finished_practice(actor.player, id).log())
    return exported


def _given_up(play: Play, you: str) -> Play:
    """Computers that could play on only finish the round, since nobody is left to watch them."""
    play = play_concede(play, you)
    return play if play.finished else play_call_time(play)


def _advanced(actor: Actor, practice_id: int, act: Callable[[Play, str], Play]) -> TableState:
    return practice_state(practice_advance(player=actor.player, practice_id=practice_id, act=act))
