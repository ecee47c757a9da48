"""What a card's change of owner does to cycles."""

from collections.abc import Iterable

from collection.cycle_steps import RestingMoved, Step, read_state, resting_unheld
from collection.cycles import CycleKey, Moment
from collection.models import Cycle, Holding


def cycles_of(player_ids: Iterable[int], card_set_id: int) -> list[Cycle]:
    return list(Cycle.objects.filter(player__in=player_ids, scope__card_set=card_set_id))


def resting_handover(
    cycles: Iterable[Cycle], holding: Holding, *, copies: int, receiver_id: int, moment: Moment
) -> list[tuple[CycleKey, Moment, Step]]:
    """The steps for unheld copies that are about to leave this holding.

    In each of the giver's cycles free copies leave first. Any others go on resting with the receiver,
    so that passing a Plant to a friend and back does not wake it.
    """
    steps: list[tuple[CycleKey, Moment, Step]] = []
    for cycle in cycles:
        if cycle.player_id != holding.player_id:
            continue
        counted = read_state(cycle.state).resting.get(holding.number, 0)
        free = holding.unheld - resting_unheld(owned=holding.owned, staked=holding.staked, resting=counted)
        if (resting := copies - free) > 0:
            for player_id, change in ((cycle.player_id, -resting), (receiver_id, resting)):
                steps.append(
                    (CycleKey(cycle.scope_id, player_id), moment, RestingMoved(holding.number, change))
                )
    return steps
