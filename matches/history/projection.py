"""Where a player's cycles will stand once their valid reports are confirmed."""

from datetime import UTC, datetime

from django.utils import timezone

from collection.cycles.change_of_owner import cycle_states
from collection.cycles.steps import State, Step
from collection.cycles.stored import CycleKey, Moment, Timelines
from collection.models import CardSet
from engine.game import Cards
from matches.cases import Case
from matches.history.playing_order import order_of_slip
from matches.history.timeline import History, played, unsettled_parts, uses_collections
from matches.models import Seat

_END_OF_TIME = datetime.max.replace(tzinfo=UTC)


def reported_steps(player_id: int, card_set: CardSet) -> dict[CycleKey, list[tuple[Moment, Step]]]:
    """What a player's unconfirmed reports would add to each of their cycles."""
    steps: dict[CycleKey, list[tuple[Moment, Step]]] = {}
    for _, part in unsettled_parts([player_id], until=_END_OF_TIME):
        if part.outcome and part.card_set_id == card_set.pk:
            step = played(part.outcome, part.name, part.stake, part.cycle, card_set)
            steps.setdefault(CycleKey(part.scope_id, player_id), []).append((part.moment, step))
    return steps


def expected_states(player_id: int, card_set: CardSet) -> dict[CycleKey, State]:
    reported = reported_steps(player_id, card_set)
    timelines = Timelines({key: min(moment.at for moment, _ in steps) for key, steps in reported.items()})
    states = cycle_states([player_id], card_set.pk)
    for key, steps in reported.items():
        states[key] = timelines[key].state_at(Moment(_END_OF_TIME), steps)
    return states


def cards_for(case: Case, seat: Seat, *, on_a_slip: bool = False) -> Cards | None:
    """What a log sent now would be checked against, or None if this seat's cards are not checked.

    A slip tells no time, so it takes `order_of_slip`.
    """
    if not uses_collections(case) or seat.guest or seat.borrowed_deck:
        return None
    moment = Moment(order_of_slip(case) if on_a_slip or case.match.order_fixed else timezone.now(), case.match.pk)
    return History([case], until=moment.at).cards(case, seat, moment)[0]
