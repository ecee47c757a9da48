"""Pieces of the sentences that players read, in any game."""

from collections.abc import Sequence

from engine.faults import Fault, Invalid, pointer

MAX_ECHO_CHARACTERS = 40


def broken(code: str, message: str, *steps: str | int, player: str | None = None) -> Invalid:
    """The refusal of one broken rule, at the place that these steps lead to."""
    return Invalid([Fault(code, pointer(*steps), message, player)])


def broken_in_round(index: int, code: str, message: str, *steps: str | int, player: str | None = None) -> Invalid:
    """Like `broken`, with the steps starting from a round and the message naming it."""
    return broken(code, f"Round {index + 1}: {message}", "rounds", index, *steps, player=player)


def counted(count: int, singular: str, plural: str | None = None) -> str:
    return f"{count} {singular if count == 1 else plural or singular + 's'}"


def clip(text: str, limit: int = MAX_ECHO_CHARACTERS) -> str:
    """Someone's input, made short and printable enough to repeat in a message."""
    shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text[:limit])
    return shown + "..." if len(text) > limit else shown


def quote(text: str) -> str:
    return f'"{clip(text)}"'


def listed(words: Sequence[str], last: str = "and") -> str:
    """The words as a phrase: "a, b and c"."""
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)
