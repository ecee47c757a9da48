"""The tie-breaks. Each gives every player an exact figure, and the higher one ranks first."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from engine.tournament.records import Record

# Game-win weighs a drawn game as a third of a win, whatever a league awards for matches.
DRAWN_GAMES_PER_WIN = 3


class Field(NamedTuple):
    """What a tie-break may look at."""

    records: Mapping[str, Record]
    points: Mapping[str, int]
    points_for_win: int
    floor: Fraction


class Figures(NamedTuple):
    """A fraction for each player. They share a denominator, so plain integers add and compare exactly."""

    numerators: dict[str, int]
    denominator: int


def match_win(field: Field) -> Figures:
    shares = {
        player: (field.points[player], field.points_for_win * record.played)
        for player, record in field.records.items()
    }
    return _floored(shares, field)


def game_win(field: Field) -> Figures:
    shares = {
        player: (
            DRAWN_GAMES_PER_WIN * record.games_won + record.games_drawn,
            DRAWN_GAMES_PER_WIN * record.games,
        )
        for player, record in field.records.items()
    }
    return _floored(shares, field)


def opponents_match_win(field: Field) -> Figures:
    return _opponents_mean(match_win(field), field)


def opponents_game_win(field: Field) -> Figures:
    return _opponents_mean(game_win(field), field)


TIEBREAKS: Mapping[str, Callable[[Field], Figures]] = {
    "omw": opponents_match_win,
    "gw": game_win,
    "ogw": opponents_game_win,
}


def _floored(shares: Mapping[str, tuple[int, int]], field: Field) -> Figures:
    """Each (earned, possible) pair as a fraction no lower than the floor; 0 for a player yet to play."""
    denominator = lcm(field.floor.denominator, *{possible for _, possible in shares.values() if possible})
    floor = int(field.floor * denominator)
    numerators = {
        player: max(floor, earned * (denominator // (possible or 1))) if field.records[player].played else 0
        for player, (earned, possible) in shares.items()
    }
    return Figures(numerators, denominator)


def _opponents_mean(figures: Figures, field: Field) -> Figures:
    scale = lcm(*{len(record.opponents) or 1 for record in field.records.values()})
    figure_of = figures.numerators.__getitem__
    numerators = {
        player: sum(map(figure_of, record.opponents)) * (scale // (len(record.opponents) or 1))
        for player, record in field.records.items()
    }
    return Figures(numerators, figures.denominator * scale)
