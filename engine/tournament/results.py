"""A finished match, as far as a tournament cares."""

from typing import NamedTuple

NOBODY = ""
"""The player in the empty seat of a bye or an assigned loss: never ranked, and nobody's opponent."""


class Line(NamedTuple):
    """One seat at a finished match."""

    player: str
    place: int
    """1 is best. Players who share first place have drawn."""
    score: int
    """Games won."""
    points: int = 0
    """Matchup points."""


class Played(NamedTuple):
    lines: tuple[Line, ...]
    draws: int = 0
    """Games that nobody won."""

    @classmethod
    def by_games(cls, player: str, opponent: str, wins: int, losses: int, draws: int = 0) -> "Played":
        """A match of two that went to whoever won more games, counted from `player`'s side."""
        mine = Line(player, 2 if wins < losses else 1, wins)
        theirs = Line(opponent, 2 if losses < wins else 1, losses)
        return cls((mine, theirs), draws)

    @classmethod
    def bye(cls, player: str, games: int = 2) -> "Played":
        return cls((Line(player, 1, games), Line(NOBODY, 2, 0)))

    @classmethod
    def assigned_loss(cls, player: str, games: int = 2) -> "Played":
        return cls((Line(player, 2, 0), Line(NOBODY, 1, games)))
