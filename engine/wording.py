"""Pieces of the sentences that players read, in any game."""

from engine.faults import Fault, Invalid, pointer


def broken(code: str, message: str, *steps: str | int, player: str | None = None) -> Invalid:
    """The refusal of one broken rule, at the place that these steps lead to."""
    return Invalid([Fault(code, pointer(*steps), message, player)])


def broken_in_round(index: int, code: str, message: str, *steps: str | int, player: str | None = None) -> Invalid:
    """Like `broken`, with the steps starting from a round and the message naming it."""
    return broken(code, f"Round {index + 1}: {message}", "rounds", index, *steps, player=player)


def counted(count: int, singular: str, plural: str | None = None) -> str:
    return f"{count} {singular if count == 1 else plural or singular + 's'}"
