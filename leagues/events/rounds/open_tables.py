"""The tables of an event that still need something from someone."""

from typing import Literal, NamedTuple, cast

from leagues.events.progress import Progress
from leagues.models import Pairing, Round
from matches.models import Match
from matches.selectors import awaiting_replay

State = Literal["open", "replaying", "reported", "disputed", "void", "settled", "forfeit", "drawn", "bye", "preview"]

_WORDS = {
    "open": "has no result",
    "replaying": "is waiting for its log to be replayed",
    "reported": "is reported and not confirmed",
    "disputed": "is disputed",
    "void": "is void, and the bracket needs a winner",
}


class OpenTable(NamedTuple):
    round: Round
    pairing: Pairing
    state: State
    blocks: bool
    """Whether the next round has to wait for it."""

    def described(self, progress: Progress) -> str:
        players = " v ".join(progress.names[entry_id] for entry_id in self.pairing.entries)
        table = "" if self.round.due_at else f", table {self.pairing.table}"
        return f"Round {self.round.number}{table} ({players}) {_WORDS[self.state]}."


def table_states(progress: Progress) -> dict[int, State]:
    """By pairing id."""
    replaying = awaiting_replay(Match.objects.filter(pairing__round__event=progress.event))
    states: dict[int, State] = {}
    for pairing in (each for pairings in progress.pairings.values() for each in pairings):
        status = progress.status(pairing)
        if pairing.table is None:
            states[pairing.pk] = "bye"
        elif pairing.drawn:
            states[pairing.pk] = "drawn"
        elif len(pairing.entries) - len(pairing.absent) < 2:
            states[pairing.pk] = "forfeit"
        elif status == Match.Status.OPEN and pairing.match_id in replaying:
            states[pairing.pk] = "replaying"
        else:
            states[pairing.pk] = cast(State, status or "preview")
    return states


def open_tables(progress: Progress) -> list[OpenTable]:
    states, found = table_states(progress), []
    for round_, pairing in progress.published():
        state = states[pairing.pk]
        if state in _WORDS and (state != "void" or (pairing.slot and pairing.advanced is None)):
            undecided = progress.table(pairing, provisional=True).played is None and pairing.advanced is None
            found.append(OpenTable(round_, pairing, state, undecided))
    return found
