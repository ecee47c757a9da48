"""Comparing two logs of one match by what was played, however each was written down."""

from collections.abc import Iterator
from typing import Literal

import msgspec
from msgspec import UNSET

from engine.decoding import Steps
from engine.faults import pointer
from engine.game import Difference
from engine.plantalea.edition import Edition
from engine.plantalea.log import PlantaleaLog, Round
from engine.wording import listed

_Kind = Literal["players", "first_call", "call", "plant", "action", "round_end", "match_end"]


class _Move(msgspec.Struct, frozen=True, gc=False):
    """Two logs agree on a move when `play` is equal. The rest says where this log has it."""

    play: tuple[_Kind, str | None, tuple[str | None, ...]]
    """The kind of move, who made it, and what they chose."""
    where: str
    steps: Steps


def moves(log: PlantaleaLog) -> bytes:
    return msgspec.json.encode([move.play for move in _moves(log)])


def first_difference(first: PlantaleaLog, second: PlantaleaLog, edition: Edition) -> Difference | None:
    # Each log's last move is its only `match_end`, so a shorter log differs before it runs out.
    for ours, theirs in zip(_moves(first), _moves(second), strict=True):
        if ours.play != theirs.play:
            steps = ours.steps
            kind, player, choice = ours.play
            if kind == theirs.play[0] == "action" and len(choice) == len(theirs.play[2]) and player and choice[0]:
                # Both say that it was played here, so they differ on which card it is.
                steps = (*steps[:2], "actions", player)
            where = theirs.where if kind == "match_end" else ours.where
            return Difference(pointer(*steps), where, _in_words(ours, edition), _in_words(theirs, edition))
    return None


def _moves(log: PlantaleaLog) -> Iterator[_Move]:
    players = tuple(sorted(log.players))
    yield _Move(("players", None, players), "The players", ("players",))
    for index, round_ in enumerate(log.rounds):
        steps = ("rounds", index)
        yield _Move(("first_call", round_.first_caller, ()), f"Round {index + 1}", (*steps, "first_caller"))
        yield from _matchup_moves(round_, index, players)
        for slot, step in enumerate(round_.sudden_death):
            where, at = f"Round {index + 1}, sudden death {slot + 1}", (*steps, "sudden_death", slot)
            yield _Move(("call", None, (step.category,)), where, (*at, "category"))
            for player in players:
                yield _Move(("plant", player, (step.plants[player],)), where, (*at, "plants", player))
        where = f"Round {index + 1}, sudden death {len(round_.sudden_death) + 1}"
        yield _Move(("round_end", None, ()), where, steps)
    if log.ending is UNSET:
        yield _Move(("match_end", None, ()), "The end of the match", ("rounds",))
    else:
        yield _Move(
            ("match_end", log.ending.player or None, (log.ending.reason,)),
            "The end of the match",
            ("ending",),
        )


def _matchup_moves(round_: Round, index: int, players: tuple[str, ...]) -> Iterator[_Move]:
    """The log need not be legal, so its line-ups and matchups may be of any lengths."""
    lineups, matchups = round_.lineups, round_.matchups
    for slot in range(max(len(matchups), *map(len, lineups.values()))):
        where = f"Round {index + 1}, matchup {slot + 1}"
        at = ("rounds", index, "matchups", slot)
        if slot < len(matchups):
            yield _Move(("call", None, (matchups[slot].category,)), where, (*at, "category"))
        else:
            yield _Move(("call", None, ()), where, at[:-1])
        for player in players:
            plant = lineups[player][slot : slot + 1]
            lineup = ("rounds", index, "lineups", player)
            yield _Move(("plant", player, plant), where, (*lineup, slot) if plant else lineup)
        if slot < len(matchups):
            played = matchups[slot].actions_played
            for player in players:
                cards = (round_.actions.get(player),) * played.count(player)
                yield _Move(("action", player, cards), where, (*at, "actions_played") if played else at)


def _in_words(move: _Move, edition: Edition) -> str:
    kind, player, choice = move.play
    chosen = [item for item in choice if item is not None]
    match kind:
        case "players":
            return f"{listed(chosen)} play"
        case "first_call":
            return f"{player} calls first"
        case "call":
            return f"the category is {chosen[0]}" if chosen else "no category is called"
        case "plant":
            return f"{player} shows {edition.label(chosen[0]) if chosen else 'no Plant'}"
        case "action":
            card = edition.label(chosen[0]) if chosen else "an Action" if choice else "no Action"
            return f"{player} plays {card}" + (f" {len(choice)} times" if len(choice) > 1 else "")
        case "round_end":
            return "the round is over"
        case "match_end":
            return f"{player} concedes" if player else "time is called" if chosen else "the match is over"
