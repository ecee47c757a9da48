"""Known constructions of rounds in which no pair meets twice."""

from collections.abc import Callable, Iterator
from itertools import product
from math import gcd

from engine.tournament.seating.field import Tables

LARGEST_FIELD = 256
"""Past this many tables, arithmetic modulo their number gives rounds enough."""


def design(tables: int, size: int) -> Iterator[Tables]:
    """Rounds for `tables * size` players, as many as the constructions give, and at least one."""
    if size == 2:
        yield from _circle(2 * tables)
    elif (tables, size) == (5, 3):
        yield from _kirkman()
    elif tables < size:
        yield [list(range(start, start + size)) for start in range(0, tables * size, size)]
    else:
        yield from _lines(tables, size)


def _circle(players: int) -> Iterator[Tables]:
    last = players - 1
    for turn in range(last):
        yield [[turn, last], *([(turn + step) % last, (turn - step) % last] for step in range(1, players // 2))]


def _kirkman() -> Iterator[Tables]:
    """Two rings of seven turn about player 14. The first round has each distance within and between them once."""
    first = ((14, 0, 7), (1, 2, 4), (3, 8, 12), (6, 9, 10), (5, 11, 13))
    for turn in range(7):
        yield [[one if one == 14 else one // 7 * 7 + (one + turn) % 7 for one in table] for table in first]


def _lines(columns: int, rows: int) -> Iterator[Tables]:
    """Players stand in a grid, and a round is the lines of one slope. Two points lie on only one line."""
    slopes, column_at = _finite_field(columns) or _modular(columns, rows)
    for slope in range(slopes):
        yield [[row * columns + column_at(start, slope, row) for row in range(rows)] for start in range(columns)]
    if columns % rows == 0:
        # No line joins two players of one row, so each row can still play a design of its own.
        for tables in design(columns // rows, rows):
            yield [[row * columns + column for column in table] for row in range(rows) for table in tables]


Geometry = tuple[int, Callable[[int, int, int], int]]
"""How many slopes there are, and `start + slope * row`."""


def _modular(order: int, rows: int) -> Geometry:
    slopes = order // max(gcd(distance, order) for distance in range(1, rows))
    return slopes, lambda start, slope, row: (start + slope * row) % order


def _finite_field(order: int) -> Geometry | None:
    """For a prime power. Element 0 is zero, and element `n` is the power `n - 1` of a generator."""
    if order > LARGEST_FIELD:
        return None
    prime = next(factor for factor in range(2, order + 1) if order % factor == 0)
    degree = next(degree for degree in range(1, order) if prime**degree >= order)
    if prime**degree != order:
        return None
    elements = next(filter(None, (_powers(prime, rule) for rule in product(range(prime), repeat=degree))))
    numbers = {element: number for number, element in enumerate(elements)}

    def column_at(start: int, slope: int, row: int) -> int:
        shift = elements[1 + (slope + row - 2) % (order - 1) if slope and row else 0]
        return numbers[tuple((one + other) % prime for one, other in zip(elements[start], shift, strict=True))]

    return order, column_at


def _powers(prime: int, rule: tuple[int, ...]) -> list[tuple[int, ...]] | None:
    """Zero and the powers of x, where x to the degree is `rule`, if that reaches every polynomial."""
    zero = (0,) * len(rule)
    elements = [zero, (1, *zero[1:])]
    while len(elements) < prime ** len(rule):
        *lower, top = elements[-1]
        elements.append(tuple((one + top * other) % prime for one, other in zip((0, *lower), rule, strict=True)))
    return elements if rule[0] and len(set(elements)) == len(elements) else None
