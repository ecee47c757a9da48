"""The games that can be played. Adding one is adding its line to `GAMES`."""

from collections.abc import Mapping
from typing import Any

import msgspec

from engine.collecting import Collecting
from engine.decoding import Reader, malformed
from engine.game import AnyGame, Game
from engine.game_defaults import with_defaults
from engine.lineups import AnyLineups
from engine.live import AnyLive
from engine.plantalea import PLANTALEA, review
from engine.plantalea.counting import PLANTALEA_COUNTING
from engine.plantalea.lineups import PLANTALEA_LINEUPS
from engine.plantalea.live import PLANTALEA_LIVE
from engine.plantopia import PLANTOPIA
from engine.plantopia.counting import PLANTOPIA_COUNTING
from engine.plantopia.live import PLANTOPIA_LIVE
from engine.reviewing import Reviewer
from engine.statistics import AnyCounting
from engine.wording import listed, quote


class _Games(dict[str, AnyGame]):
    """Takes any `Game`, and holds it as a `FullGame`."""

    def __init__(self, games: Mapping[str, Game[Any, Any]]) -> None:
        for name, game in games.items():
            self[name] = game

    def __setitem__(self, name: str, game: Game[Any, Any]) -> None:
        super().__setitem__(name, with_defaults(game, PLANTALEA.collecting))


GAMES: Mapping[str, AnyGame] = _Games(
    {
        PLANTALEA.name: PLANTALEA,
        PLANTOPIA.name: PLANTOPIA,
    }
)
LIVE_GAMES: Mapping[str, AnyLive] = {
    PLANTALEA.name: PLANTALEA_LIVE,
    PLANTOPIA.name: PLANTOPIA_LIVE,
}
"""Those that can also be played move by move."""
LINEUP_GAMES: Mapping[str, AnyLineups] = {
    PLANTALEA.name: PLANTALEA_LINEUPS,
}
"""Those whose players choose line-ups before play."""
COUNTED_GAMES: Mapping[str, AnyCounting] = {
    PLANTALEA.name: PLANTALEA_COUNTING,
    PLANTOPIA.name: PLANTOPIA_COUNTING,
}
"""Those whose logs add to statistics. The others have only what their results give."""
REVIEWERS: Mapping[str, Reviewer] = {
    PLANTALEA.name: review,
}
"""Those whose logs can be solved with every card face up."""


class _Heading(msgspec.Struct):
    game: object = None


_HEADING = Reader(_Heading)


def collecting_of(game: str) -> Collecting:
    """For a game that is known to be collectible."""
    rules = GAMES[game].collecting
    assert rules is not None
    return rules


def series_lengths() -> list[int]:
    """Those of any game, for a file that does not say which was played."""
    return sorted({length for game in GAMES.values() for length in game.series_lengths})


def game_of(data: bytes | str) -> AnyGame:
    """The game that a log's `game` key names."""
    name = _HEADING.read(data).game
    if isinstance(name, str) and name in GAMES:
        return GAMES[name]
    known = listed([quote(name) for name in GAMES], "or")
    sent = f", not {quote(name)}" if isinstance(name, str) else ""
    raise malformed(f'The log\'s "game" must be {known}{sent}.', "game")
