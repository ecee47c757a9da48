"""Naming the people at a table to one of its viewers."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from engine.wording import listed
from plantleague.read_models.play.shapes import TableState
from plantleague.web.contexts.play.backstory import Backstory
from plantleague.web.wording.live_play import listed_first


class Speaker(NamedTuple):
    state: TableState
    names: Mapping[str, str]
    stakes: Mapping[str, str]
    """What each player's staked card is called."""
    backstory: Backstory

    def who(self, player: str, you: str = "You") -> str:
        """Whoever acts on a match and has no seat at it is one of its staff."""
        return you if player == self.state.you else self.names.get(player, "An organiser")

    def all_of(self, players: Iterable[str]) -> str:
        return listed([self.who(player, "you") for player in players])

    def opening(self, players: Iterable[str]) -> str:
        """To start a sentence with."""
        return listed_first([self.who(player, "you") for player in players])

    @property
    def others(self) -> list[str]:
        return [player for player in self.names if player != self.state.you]
