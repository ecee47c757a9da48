"""The test's own record of a season, kept from what its players did and never from what the service says."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime

from changes.models import Notice

POINTS = {"won": 3, "drawn": 1, "lost": 0}


@dataclass(eq=False)
class Game:
    match: int
    round: int
    players: list
    due_at: datetime
    meets_at: datetime | None = None
    reported: bool = False
    confirmed: bool = False


class Ledger:
    def __init__(self):
        self.games, self.outcomes = {}, {}
        self.played, self.unplayed = Counter(), set()
        self.reminders, self._last_notice = set(), 0

    def count(self, key, players, winner):
        """With no winner it is a draw. A later count of the same table corrects it."""
        self.outcomes[key] = {each: ("won" if each == winner else "lost") if winner else "drawn" for each in players}

    def table(self, players):
        """Each one's points, wins, draws and losses."""
        records = defaultdict(Counter)
        for outcomes in self.outcomes.values():
            for player, outcome in outcomes.items():
                records[player].update({outcome: 1, "points": POINTS[outcome]})
        return {each: [records[each][column] for column in ("points", *POINTS)] for each in players}

    def check_reminders(self, now):
        """Each that has just been sent is the first of its kind, and true, and about a time that is to come."""
        new = Notice.objects.filter(pk__gt=self._last_notice, kind__startswith="reminder.", at__gte=now).order_by("id")
        for notice in new.select_related("player"):
            self._last_notice, player, kind = notice.pk, notice.player.username, notice.kind.removeprefix("reminder.")
            game = self.games[int(notice.subject.removeprefix("match:"))]
            fact = {"confirm": "confirm_by", "starting": "meets_at"}.get(kind, "due_at")
            about = datetime.fromisoformat(notice.facts[fact])
            is_true = {
                "confirm": game.reported and not game.confirmed,
                "starting": not game.reported and about == game.meets_at,
                "due": not game.reported and about == game.due_at,
                "unarranged": not (game.reported or game.meets_at) and about == game.due_at,
            }
            reminder = (kind, game.match, player, about)
            assert (is_true[kind], about > now, player in game.players) == (True, True, True), (reminder, game, now)
            assert reminder not in self.reminders
            self.reminders.add(reminder)
