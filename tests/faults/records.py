"""What the clients were told. The service's own data is held against this."""

from collections import Counter
from dataclasses import dataclass, field

from tests.support.logs import plants

LEAGUE = "spring"
LIVE_LEAGUE = "autumn"
"""It has no cycle, so that a player can be at several tables at once."""
STAKES = plants(1)
COPIES = 2000
"""Enough that no order of results leaves anyone short, so every verdict is known in advance."""
DEALT = dict.fromkeys(plants(0) + STAKES, COPIES)


@dataclass
class Records:
    """Threads only add to these, which needs no lock."""

    tokens: dict = field(default_factory=dict)
    matches: dict = field(default_factory=dict)
    """Each one's league, or None for a friendly."""
    logs: list = field(default_factory=list)
    """Each log that was answered 202, as its id, its match and the status that it is due."""
    table_logs: list = field(default_factory=list)
    """The same of the logs that live tables wrote."""
    answers: list = field(default_factory=list)
    """Each move that was answered 200, as its match, its player, its prompt and then its choices."""
    results: list = field(default_factory=list)
    """Match, winner, loser and the card that the loser staked."""
    trades: list = field(default_factory=list)
    moves: list = field(default_factory=list)
    """Giver, receiver and card, for gifts and trades."""

    def all_moves(self):
        return self.moves + [(loser, winner, card) for _, winner, loser, card in self.results]

    def holdings(self):
        held = {player: dict(DEALT) for player in self.tokens}
        for giver, receiver, card in self.all_moves():
            held[giver][card] -= 1
            held[receiver][card] += 1
        return held

    def points(self):
        wins = Counter((self.matches[match], winner) for match, winner, _, _ in self.results)
        return [(league, player, 3 * count) for (league, player), count in wins.items()]
