"""Adding results up into one record for each player."""

from collections import defaultdict
from collections.abc import Iterable

import msgspec

from engine.tournament.results import NOBODY, Played


class Record(msgspec.Struct):
    won: int = 0
    drawn: int = 0
    lost: int = 0
    games: int = 0
    games_won: int = 0
    games_drawn: int = 0
    opponents: list[str] = []
    """One entry for each meeting, so a rematch weighs twice."""

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost


def tally(players: Iterable[str], results: Iterable[Played]) -> dict[str, Record]:
    """The record of everyone who is listed or has a result."""
    records = defaultdict(Record, {player: Record() for player in players})
    for lines, draws in results:
        games, leaders = draws, 0
        for _, place, score, _ in lines:
            games += score
            leaders += place == 1
        for player, place, score, _ in lines:
            record = records[player]
            if place != 1:
                record.lost += 1
            elif leaders == 1:
                record.won += 1
            else:
                record.drawn += 1
            record.games += games
            record.games_won += score
            record.games_drawn += draws
            for line in lines:
                if line.player not in (player, NOBODY):
                    record.opponents.append(line.player)
    records.pop(NOBODY, None)
    return dict(records)
