"""Taking a player's move, and playing on until someone has a choice to make."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.live import Prompt, check_answer
from engine.plantopia.live import opening, plainest, planting, rounds
from engine.plantopia.live.position import Position
from engine.plantopia.log import one_is_left
from engine.wording import broken, quote

_ONCE_ALL_ARE_DONE = {
    "mulligan": opening.finish,
    "planting": rounds.ask_weather,
    "weather": rounds.ask_bonus,
    "bonus": rounds.close,
}


def prompt(position: Position, player: str) -> Prompt | None:
    chair = position.chairs.get(player)
    return chair.prompt if chair else None


def apply(position: Position, player: str, choices: Sequence[str]) -> Position:
    check_answer(prompt(position, player), choices)
    return _carry_on(_answered(position, player, choices))


def take_back(position: Position, player: str) -> Position:
    chair = position.chairs.get(player)
    if chair is None or chair.draft is None or chair.prompt is None:
        raise broken("nothing_to_take_back", "Only a Planting action that you are still choosing can be taken back.")
    return planting.next_action(position, player)


def end(position: Position, conceded: str | None) -> Position:
    if position.ending is not None:
        raise broken("game_over", "The game is already over.")
    if conceded is None:
        return replace(position, time_called=True)
    if conceded not in position.players:
        raise broken("not_a_player", f"{quote(conceded)} is not in this game, so cannot concede it.")
    if conceded in position.conceded:
        return position
    position = replace(position, conceded=(*position.conceded, conceded))
    if one_is_left(position.players, position.conceded):
        return rounds.stop(position, "concession")
    if position.chairs[conceded].draft is not None:
        position = planting.next_action(position, conceded)
    return _carry_on(position)


def _answered(position: Position, player: str, choices: Sequence[str]) -> Position:
    if position.stage == "characters":
        return opening.pick(position, player, choices[0])
    if position.stage == "planting":
        return planting.answer(position, player, tuple(choices))
    return replace(position.cleared(player), sealed=position.sealed | {player: tuple(choices)})


def _carry_on(position: Position) -> Position:
    while position.ending is None:
        moved = planting.commit_next(position) or _play_for_conceded(position)
        if moved is None and position.waiting_for:
            break
        position = moved or _ONCE_ALL_ARE_DONE[position.stage](position)
    return position


def _play_for_conceded(position: Position) -> Position | None:
    for player in position.conceded:
        if asked := prompt(position, player):
            return _answered(position, player, plainest.answer(asked))
    return None
