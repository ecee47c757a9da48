"""Seating one round by score: exactly for a small field, and by search for a larger one."""

from collections import Counter
from collections.abc import Sequence
from math import prod
from random import Random

from engine.tournament.seating.exact import cheapest
from engine.tournament.seating.field import Field, Tables, dealt, shuffled
from engine.tournament.seating.scored_round import SHARES, Prices, ScoredRound
from engine.tournament.seating.search import descend, wander

EXACT_PLAYERS = 16
REGROUP_PLAYERS = 64
REGROUPS = 24
STEPS = 120_000
STEPS_A_PLAYER = 150
ORDERS_A_TABLE = 8


def seat_round(field: Field, points: Sequence[int], chance: Random) -> Tables:
    """The field is numbered from the highest score down."""
    prices = Prices(field, points)
    if field.size <= EXACT_PLAYERS:
        tables = cheapest(range(field.size), field.sizes, prices.table, chance)
    else:
        tables = _searched(prices, chance)
    return _top_first(tables, points)


def _top_first(tables: Tables, points: Sequence[int]) -> Tables:
    return sorted(tables, key=lambda table: (-SHARES // len(table) * sum(points[one] for one in table), min(table)))


def _searched(prices: Prices, chance: Random) -> Tables:
    players = prices.field.size
    seating = ScoredRound(prices, dealt(range(players), _size_order(prices, chance)))
    wander(seating, chance, STEPS + STEPS_A_PLAYER * players)
    descend(seating, chance, 2 * STEPS_A_PLAYER * players)
    return _regrouped(seating.tables, prices, chance) if players <= REGROUP_PLAYERS else seating.tables


def _size_order(prices: Prices, chance: Random) -> Sequence[int]:
    """Where down the ranking the smaller tables go, so that they fall on the breaks between scores."""
    field = prices.field
    counts = Counter(field.sizes)
    # With many tables of each size the choice below is quadratic, and any order is nearly as good.
    if prod(count + 1 for count in counts.values()) > ORDERS_A_TABLE * len(field.sizes):
        return shuffled(field.sizes, chance)
    # By the tables of each size still to place: the lowest cost, a lot for ties, players seated, the last size used.
    layers = [{tuple(counts.values()): (0, 0.0, 0, 0)}]
    for _ in field.sizes:
        layer: dict[tuple[int, ...], tuple[int, float, int, int]] = {}
        for left, (cost, _noise, seated, _kind) in layers[-1].items():
            for kind, size in enumerate(counts):
                if left[kind]:
                    step = cost + prices.shape(range(seated, seated + size)), chance.random(), seated + size, kind
                    after = _changed(left, kind, -1)
                    layer[after] = min(step, layer.get(after, step))
        layers.append(layer)
    order, left, sizes = [], (0,) * len(counts), list(counts)
    for layer in reversed(layers[1:]):
        kind = layer[left][-1]
        order.append(sizes[kind])
        left = _changed(left, kind, 1)
    return order[::-1]


def _changed(counts: tuple[int, ...], index: int, change: int) -> tuple[int, ...]:
    return (*counts[:index], counts[index] + change, *counts[index + 1 :])


def _regrouped(tables: Tables, prices: Prices, chance: Random) -> Tables:
    """Seats neighbouring tables again exactly, which finds gains that take several swaps at once."""
    width = 12 // prices.field.largest
    starts = len(tables) - width + 1
    tables = _top_first(tables, prices.points)
    for turn in range(min(REGROUPS, 2 * starts)):
        window = slice(turn % starts, turn % starts + width)
        if any(map(prices.table, tables[window])):
            players = [player for table in tables[window] for player in table]
            better = cheapest(players, [len(table) for table in tables[window]], prices.table, chance)
            tables[window] = _top_first(better, prices.points)
    return tables
