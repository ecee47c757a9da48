"""What a player's request does to a play: a step, nothing where it is a repeat, or a refusal."""

from collections.abc import Mapping, Sequence

from django.utils import timezone

from common.refusals import BadInput, Conflict
from engine.faults import Invalid
from engine.live import Prompt
from matches.positions.folding import Play, Step

Following = Mapping[str, Sequence[str]]
"""Choices for the prompts that come straight after the one answered, by their kind, in order."""
MOST_TAKEN_BACK = 200
"""By one player in one game. Nothing else lets a faulty client store steps without end."""


def play_answer(play: Play, player: str, prompt_id: str, choices: Sequence[str], then: Following | None = None) -> Play:
    """All of it is taken or none. A repeat gives the same `play` back.

    `then` goes on only from an answer that is not yet final. A final one can turn cards over, and a refusal of what
    follows would tell how they fell while leaving the move unmade.
    """
    prompt = play.prompt(player)
    if prompt and prompt.id == prompt_id:
        play, given = _answered(play, player, prompt, choices), []
    else:
        first, *given = _answers_from(play, player, prompt_id)
        _require_same(first, choices)
    for kind, chosen in (then or {}).items():
        prompt = play.prompt(player)
        if given and given[0].kind == kind:
            _require_same(given.pop(0), chosen)
        elif not given and prompt and prompt.kind == kind and play.can_take_back(player):
            play = _answered(play, player, prompt, chosen)
        elif chosen:  # The engine does not ask where nothing is the only answer.
            raise BadInput.at("/then", "bad_choice", f"A choice of {kind} cannot be sent with this move.")
    return play


def may_take_back(play: Play, player: str) -> bool:
    return play.can_take_back(player) and play.taken_back(player) < MOST_TAKEN_BACK


def play_take_back(play: Play, player: str) -> Play:
    if play.taken_back(player) >= MOST_TAKEN_BACK and play.can_take_back(player):
        message = f"You have taken back {MOST_TAKEN_BACK} moves in this game, which is the limit. This one stands."
        raise Conflict("nothing_to_take_back", message)
    return _after(play, Step(act="take_back", at=timezone.now(), player=player))


def play_concede(play: Play, player: str) -> Play:
    """A repeat gives the same `play` back."""
    if play.has_conceded(player):
        return play
    return _after(play, Step(act="concede", at=timezone.now(), player=player))


def play_call_time(play: Play) -> Play:
    """A repeat gives the same `play` back."""
    return play if play.time_called else _after(play, Step(act="time", at=timezone.now()))


def require_not_conceded(play: Play, player: str) -> None:
    if play.has_conceded(player):
        raise Conflict("conceded", "You have conceded this game, and the others are playing on without you.")


def _answered(play: Play, player: str, prompt: Prompt, choices: Sequence[str]) -> Play:
    at = timezone.now()
    step = Step(act="answer", at=at, player=player, prompt=prompt.id, kind=prompt.kind, choices=tuple(choices))
    try:
        return play.after(step)
    except Invalid as invalid:
        raise BadInput.of(invalid) from None


def _after(play: Play, step: Step) -> Play:
    _require_unfinished(play)
    try:
        return play.after(step)
    except Invalid as invalid:
        raise Conflict.of(invalid) from None


def _answers_from(play: Play, player: str, prompt_id: str) -> list[Step]:
    """The player's answer to this prompt, and their later ones. Another player's prompt is no more known than none."""
    own = [step for step, _ in play.taken if step.act == "answer" and step.player == player]
    for index, step in enumerate(own):
        if step.prompt == prompt_id:
            if step.stand_in:
                raise Conflict(
                    "prompt_spent", "The stand-in answered that while you were away. Look at the table again."
                )
            return own[index:]
    _require_unfinished(play)
    require_not_conceded(play, player)
    if play.prompt(player) is None:
        raise Conflict("not_your_move", "It is not your move. Wait for the table to ask you.")
    raise Conflict("prompt_outdated", "Your choices have changed, so that move was not made. Choose again.")


def _require_same(step: Step, choices: Sequence[str]) -> None:
    if step.choices != tuple(choices):
        raise Conflict("prompt_spent", "You have already answered that, with another choice. The first answer stands.")


def _require_unfinished(play: Play) -> None:
    if play.finished:
        raise Conflict("game_over", "The game is over, and takes no more moves.")
