"""Exact Swiss pairing: the fewest rematches, then repeated byes, then the closest scores."""

from collections.abc import Collection, Iterable
from random import Random

from engine.faults import Fault, Invalid, pointer
from engine.tournament.swiss.field import Field, ranked
from engine.tournament.swiss.lookahead import LOOKAHEAD_PLAYERS, look_ahead
from engine.tournament.swiss.search import search
from engine.tournament.swiss.values import Cost, Entrant, Pairing

__all__ = ["Cost", "Entrant", "Pairing", "cost_of", "pair"]


def pair(
    entrants: Iterable[Entrant],
    *,
    seed: int = 0,
    apart: Collection[frozenset[str]] = (),
    met_before: Collection[frozenset[str]] = (),
    rounds_after: int | None = None,
) -> Pairing:
    """A round of the lowest `Cost`. Among those it avoids `apart` pairs, then `met_before` pairs.

    With ten players or fewer, keeping the `rounds_after` this one clean ranks above point differences.
    """
    # As text, because Random takes an integer and its negative for the same seed.
    chance = Random(str(seed))
    field = Field(ranked(entrants, chance), apart, met_before)
    if not field.size:
        return Pairing([], None, Cost(0, 0, 0))
    if rounds_after and field.size <= LOOKAHEAD_PLAYERS:
        tables = look_ahead(field, rounds_after)
    else:
        tables = search(field, chance).tables
    names, points = field.names, field.points
    tables.sort(key=lambda table: (-points[table[0]], table[1]))
    return Pairing(
        [(names[one], names[other]) for one, other in tables if other != field.bye],
        next((names[one] for one, other in tables if other == field.bye), None),
        field.cost(tables),
    )


def cost_of(entrants: Iterable[Entrant], tables: Iterable[tuple[str, str]], bye: str | None) -> Cost:
    """The cost of any pairing, such as one made by hand. It need not seat every entrant."""
    field = Field(list(entrants))
    numbers = {name: number for number, name in enumerate(field.names)}
    try:
        numbered = [(numbers[one], numbers[other]) for one, other in tables]
        if bye is not None:
            numbered.append((numbers[bye], field.bye))
    except KeyError as missing:
        message = f"{missing.args[0]!r} is paired, but is not one of the entrants."
        raise Invalid([Fault("unknown_player", pointer("tables"), message)]) from None
    return field.cost(numbered)
