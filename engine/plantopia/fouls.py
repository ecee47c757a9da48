"""A broken rule, before anyone has said where in the log it is."""

from engine.faults import Invalid
from engine.wording import broken


class Foul(Exception):
    """Whoever catches it knows the round and step, so legal moves need not carry their place around."""

    def __init__(self, code: str, player: str | None, message: str, *steps: str | int) -> None:
        super().__init__(message)
        self.code, self.player, self.steps = code, player, steps

    def at(self, heading: str, *steps: str | int) -> Invalid:
        return broken(self.code, f"{heading}: {self}", *steps, *self.steps, player=self.player)
