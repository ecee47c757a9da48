"""Open play: no rounds, and players find their own opponents."""

from engine.tournament.event import Event, Round, blocked
from engine.tournament.formats.base import Format


class OpenPlay(Format):
    seats = range(2, 6)
    has_rounds = False

    def next_stage(self, event: Event) -> str:
        raise blocked("no_rounds", "Open play has no rounds. Start the event, and set matches up in it one by one.")

    def pair(self, event: Event) -> Round:
        return Round(self.next_stage(event), [])
