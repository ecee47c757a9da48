"""Where a player's cycles will stand once their valid reports are confirmed."""

from datetime import UTC, datetime

from collection.cycle_steps import State
from collection.cycles import CycleKey, Moment, Timelines
from collection.handover import cycle_states
from collection.models import CardSet
from matches.history import played, unsettled_parts

_END_OF_TIME = datetime.max.replace(tzinfo=UTC)


def expected_states(player_id: int, card_set: CardSet) -> dict[CycleKey, State]:
    reported = [
        (
            CycleKey(part.scope_id, player_id),
            part.moment,
            played(part.outcome, part.name, part.stake, part.cycle, card_set.kinds),
        )
        for _, part in unsettled_parts([player_id], until=_END_OF_TIME)
        if part.outcome and part.card_set_id == card_set.pk
    ]
    reported.sort(key=lambda each: each[1], reverse=True)
    timelines = Timelines({key: moment.at for key, moment, _ in reported})
    states = cycle_states([player_id], card_set.pk)
    for key in {key for key, _, _ in reported}:
        steps = [(moment, step) for other, moment, step in reported if other == key]
        states[key] = timelines[key].state_at(Moment(_END_OF_TIME), steps)
    return states
