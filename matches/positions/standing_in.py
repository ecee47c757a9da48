"""Playing the seats of those who are away, in a game whose `Live.stands_in`."""

from collections.abc import Iterable

from django.utils import timezone

from matches.positions.folding import Play, Step


def play_leave(play: Play, players: Iterable[str]) -> Play:
    for player in players:
        play = play.after(Step(act="away", at=timezone.now(), player=player))
    return play


def play_return(play: Play, player: str) -> Play:
    """With a full clock. For someone who is not away, it gives the same `play` back."""
    if play.finished or not play.is_away(player):
        return play
    return play.after(Step(act="back", at=timezone.now(), player=player))


def stand_ins_move(play: Play) -> Play:
    """Only while the game waits for nobody who is present, so whoever is away keeps each choice as long as possible.

    With nobody present it makes no move, so a game is never played out in an empty room.
    """
    present, away = play.present, [name for name in play.absences if play.is_away(name)]
    while present and not any(map(play.prompt, present)):
        if not (asked := [(name, prompt) for name in away if (prompt := play.prompt(name))]):
            break
        name, prompt = asked[0]
        choices, at = tuple(play.live.plainest(prompt)), timezone.now()
        play = play.after(
            Step(act="answer", at=at, player=name, prompt=prompt.id, kind=prompt.kind, choices=choices, stand_in=True)
        )
    return play


def has_just_stood_in(play: Play) -> bool:
    """Whether nobody has moved since the last claim, which a further one then repeats."""
    acts = (step.act for step, _ in reversed(play.taken) if not step.stand_in and step.act != "time")
    return next(acts, None) == "away"
