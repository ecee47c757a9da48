"""Improving a seating by swapping two players at a time, within a number of steps."""

from collections.abc import Sequence
from random import Random
from typing import Protocol

SIDEWAYS = 0.5
"""The chance of taking a swap that adds no repeat, but is worse in some lesser way."""
UPHILL = 0.03
"""The chance of taking a swap that adds one repeat."""


class Seating(Protocol):
    """A seat stands for one player in one round. The cost is one integer, in which a repeat outweighs all else."""

    seats: int
    cost: int
    floor: int
    """No seating costs less."""
    repeat_cost: int
    """More than twice what everything else can add up to."""

    def troubled(self, seat: int) -> bool:
        """Whether this seat has a fault that is worth a worse seating on the way to mending it."""

    def swaps(self, seat: int, chance: Random) -> Sequence[tuple[int, int]]:
        """Some seats at other tables, each after the change in cost from swapping with it."""

    def swap(self, seat: int, other: int) -> None:
        """Swaps the two, leaving `cost` to the caller."""


def wander(seating: Seating, chance: Random, steps: int) -> None:
    """Moves troubled players, now and then for the worse, and ends on the best seating that it saw."""
    best = seating.cost
    since_best: list[tuple[int, int]] = []
    seat = untroubled = 0
    while steps > 0 and untroubled < seating.seats and best > seating.floor:
        seat = (seat + 1) % seating.seats
        steps -= 1
        untroubled += 1
        if not seating.troubled(seat):
            continue
        untroubled = 0
        swaps = seating.swaps(seat, chance)
        steps -= len(swaps)
        if not swaps:
            continue
        # Half are passed over, or the best swap would mostly be the one that undoes the last.
        change, other = min(swaps, key=lambda swap: (chance.random() < 0.5, swap[0], chance.random()))
        added_repeats = (2 * change + seating.repeat_cost) // (2 * seating.repeat_cost)
        if change > 0 and chance.random() >= (UPHILL**added_repeats if added_repeats else SIDEWAYS):
            continue
        seating.swap(seat, other)
        seating.cost += change
        since_best.append((seat, other))
        if seating.cost <= best:
            best = seating.cost
            since_best.clear()
    for seat, other in reversed(since_best):
        seating.swap(seat, other)
    seating.cost = best


def descend(seating: Seating, chance: Random, steps: int) -> None:
    """Takes each seat's best swap in turn, until none is an improvement."""
    seat = settled = 0
    while steps > 0 and settled < seating.seats and seating.cost > seating.floor:
        swaps = seating.swaps(seat, chance)
        steps -= 1 + len(swaps)
        settled += 1
        change, other = min(swaps, default=(0, seat))
        if change < 0:
            seating.swap(seat, other)
            seating.cost += change
            settled = 0
        seat = (seat + 1) % seating.seats
