"""Time passing over a dated event, with its server up or down."""

from django.utils import timezone

from leagues.dated.uptime import uptime_beat
from leagues.models import Fixture
from leagues.models.fixture import Uptime
from plantleague.worker.drain import sweep
from tests.leagues.dated.clubs import LONDON, weekly
from tests.support.events import table_of

RULE_FALLS = "2027-03-08T08:01"
"""Just after the first round's deadline and the usual 12 hours' grace."""


def kept_up():
    """Call after moving the clock: a server has been up all the while, as if it had given every beat."""
    if not Uptime.objects.update(at=timezone.now()):
        uptime_beat()


class Club:
    """Olive's league of Ada, Bo, Cy and Di. Seeded in that order, a round robin's first round is Ada v Di, Bo v Cy."""

    def __init__(self, shop, move_clock):
        self.shop, self.move_clock = shop, move_clock
        self.olive, *self.players = shop.people("olive", "ada", "bo", "cy", "di")
        self.ada, self.bo, self.cy, self.di = self.players

    def start(self, league=None, **settings):
        self.shop.league(self.olive, self.players, **{"best_of": 1, "confirm_hours": 48, **(league or {})})
        self.event = weekly(self.shop, self.olive, self.players, **settings)
        self.event.seed(*self.players)
        self.event.pair()
        kept_up()
        sweep()
        return self.event

    def goes_on(self, until):
        self.move_clock(until)
        kept_up()
        sweep()

    def is_down(self, until):
        self.move_clock(until)
        uptime_beat()
        sweep()

    def table(self, player, number=1):
        return table_of(self.event.round(number), player)

    def match(self, player, number=1):
        return self.table(player, number)["match"]

    def due(self, player, number=1):
        due_at = Fixture.objects.get(pk=self.match(player, number)).due_at
        return f"{due_at.astimezone(LONDON):%Y-%m-%dT%H:%M}"

    def arranges(self, player, step, number=1, **body):
        return player.post(f"matches/{self.match(player, number)}/arrangement/{step}/", body)

    def agree(self, player, opponent, time, number=1):
        proposal = self.arranges(player, "propose", number, times=[time])["proposal"]["id"]
        self.arranges(opponent, "accept", number, proposal=proposal, times=[time])

    def forfeits(self, player, number=1):
        return {seat["player"] for seat in self.table(player, number)["players"] if seat["forfeits"]}


def told(person, *kinds):
    """The words of their notices of these kinds, or of kinds that begin so, oldest first."""
    notices = reversed(person.get("me/notices/")["results"])
    return [each["text"] for each in notices if each["kind"].startswith(kinds)]
