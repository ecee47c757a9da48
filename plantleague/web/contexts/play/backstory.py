"""What befell a match that its position does not show. It is for the players and staff."""

from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

from matches.models import Match
from plantleague.access.permissions import takes_part
from plantleague.read_models.live.last_word import ClaimRuling, claim_refused, claim_upheld
from plantleague.read_models.play.shapes import TableState
from plantleague.web.contexts.rulings import last_word_told
from plantleague.web.contexts.seats import AtMatch


class Backstory(NamedTuple):
    called_off: str = ""
    """By whom, and why."""
    upheld: ClaimRuling | None = None
    refused: ClaimRuling | None = None
    """Until the next move."""
    asking_off: Sequence[str] = ()
    """Who has asked to call the match off, by name or as "you"."""
    disputed: bool = False


def backstory_of(state: TableState, at: AtMatch) -> Backstory:
    if not (at.viewer and takes_part(at.viewer, at.case)):
        return Backstory()
    if ending := state.ending:
        if ending.state == "void":
            return Backstory(called_off=last_word_told(at))
        may_be_conceded = ending.result is None or ending.result.conceded
        return Backstory(upheld=claim_upheld(at.case.match) if may_be_conceded else None)
    return Backstory(
        refused=_refused(state, at),
        asking_off=["you" if seat == at.seat else at.names[seat.name] for seat in at.case.seats if seat.asks_void],
        disputed=at.case.match.status == Match.Status.DISPUTED,
    )


def _refused(state: TableState, at: AtMatch) -> ClaimRuling | None:
    # Only a stake or a log sends the claim of a game in play to staff.
    if (state.wager or state.by_hand) and not state.claim and (refused := claim_refused(at.case.match)):
        allowed = timedelta(seconds=state.move_seconds or 0)
        begun = [seat.due_at - allowed for seat in state.seats if seat.due_at]
        return refused if begun and max(begun) <= refused.at else None
    return None
