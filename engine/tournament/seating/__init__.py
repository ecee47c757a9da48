"""Seating at tables of two to five: their sizes, one round by score, or a whole schedule."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from random import Random

from engine.faults import Fault, Invalid, pointer
from engine.tournament.seating.by_score import seat_round
from engine.tournament.seating.field import Field, repeats, shuffled
from engine.tournament.seating.in_advance import plan_rounds
from engine.tournament.seating.sizes import check_sizes, table_sizes

__all__ = ["repeats", "schedule", "seat_by_score", "table_sizes"]


def seat_by_score(
    points: Mapping[str, int],
    sizes: Sequence[int],
    *,
    history: Sequence[Sequence[str]] = (),
    seed: int = 0,
    apart: Collection[frozenset[str]] = (),
    met_before: Collection[frozenset[str]] = (),
) -> list[tuple[str, ...]]:
    """One round, the top table first and the highest score first at each.

    It minimises repeats, then the spread of scores, `apart` pairs, `met_before` pairs, and further
    turns at the smaller tables. `history` is the event's earlier tables, and may name players who have left.
    """
    check_sizes(sizes, len(points))
    if not points:
        return []
    # As text, because Random takes an integer and its negative for the same seed.
    chance = Random(str(seed))
    names = sorted(shuffled(sorted(points), chance), key=lambda name: -points[name])
    field = Field(names, sizes, history, apart, met_before)
    return field.named(seat_round(field, [points[name] for name in names], chance))


def schedule(
    players: Sequence[str],
    sizes: Sequence[int],
    rounds: int,
    *,
    history: Sequence[Sequence[str]] = (),
    seed: int = 0,
    apart: Collection[frozenset[str]] = (),
) -> list[list[tuple[str, ...]]]:
    """The next `rounds` rounds after `history`, the largest table first in each.

    It looks for the fewest repeats, then equal turns at the smaller tables, then the fewest `apart`
    pairs, and last shares out evenly the repeats that remain.
    """
    _check_names(players)
    check_sizes(sizes, len(players))
    if rounds < 0:
        raise Invalid([Fault("bad_rounds", pointer("rounds"), f"A schedule has 0 rounds or more, not {rounds}.")])
    if not players or not rounds:
        return [[] for _ in range(rounds)]
    chance = Random(str(seed))
    # Those who have left keep their numbers, so that the seed finds again the design that they began.
    everyone = shuffled(sorted(set(players).union(*history)), chance)
    present = set(players)
    field = Field([name for name in everyone if name in present], sizes, history, apart)
    plan = plan_rounds(field, [field.numbers.get(name) for name in everyone], rounds, chance)
    return [field.named(sorted(tables, key=len, reverse=True)) for tables in plan]


def _check_names(players: Iterable[str]) -> None:
    seen = set()
    for index, name in enumerate(players):
        if name in seen:
            message = f"{name!r} is entered twice. Give each player a different name."
            raise Invalid([Fault("repeated_player", pointer("players", index), message)])
        seen.add(name)
