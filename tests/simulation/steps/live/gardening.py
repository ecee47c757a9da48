"""A short game of Plantopia at a live table, from which players walk away, come back and concede."""

import json
from datetime import timedelta

from matches.models import Move, Report
from matches.positions import folding
from tests.simulation.mismatch import require
from tests.simulation.model.consent import RETRIES
from tests.simulation.model.matches import Account
from tests.simulation.steps.arranging import set_up_match
from tests.simulation.steps.live.following import play_path
from tests.simulation.steps.working import drain
from tests.support.live import any_answer

TURNS_BEFORE_TIME = 14


def play_in_the_gardens(world):
    """To the end in one step, since the other steps at a table know only Plantalea's."""
    match = set_up_match(world, "gardens")
    for player in match.players:
        world.expect(world.ask("sit down", player, play_path(match), needs_key=False))
        match.accept(player, world.now)
    match.start_play(world.now)
    game = _Game(world, match)
    game.look()
    for _ in range(TURNS_BEFORE_TIME):
        if game.playing:
            world.rng.choices((game.move, game.walk_away, game.come_back, game.concede), (10, 3, 2, 1))[0]()
    if game.playing:
        game.ask_for_time()
    while game.playing:
        game.move()
    game.check_ending()
    world.check()
    drain(world)


class _Game:
    def __init__(self, world, match):
        self.world, self.match, self.table = world, match, match.table
        self.away, self.conceded, self.answers, self.ever_away = set(), [], [], set()

    @property
    def state(self):
        return self.table.seen[self.match.players[0]]

    @property
    def playing(self):
        return self.state["status"] == "playing"

    @property
    def present(self):
        return [name for name in self.match.players if name not in (*self.away, *self.conceded)]

    def look(self):
        if self.world.chance(0.2):
            folding._cache.clear()
        self.table.seen = {name: self.world.look(name, play_path(self.match)) for name in self.match.players}
        if not self.playing:
            return
        shown = [{seat["player"] for seat in self.state["seats"] if seat[each]} for each in ("away", "conceded")]
        require(shown == [self.away, set(self.conceded)], f"Match {self.match.id} has {shown} away and conceded.")
        asked = [name for name in self.present or self.away if self.table.prompt(name)]
        require(asked, f"Match {self.match.id} has stranded {self.present}.")

    def move(self, player=None):
        world = self.world
        player = player or world.rng.choice([name for name in self.present or sorted(self.away) if self._asked(name)])
        prompt = self.table.prompt(player)
        move = {"prompt": prompt["id"], "choices": any_answer(world.rng, prompt)}
        world.expect(world.ask("move", player, f"matches/{self.match.id}/moves/", move, needs_key=False))
        self.answers.append((player, move["prompt"], move["choices"]))
        self.away.discard(player)
        self.look()

    def walk_away(self):
        """Everyone who has a choice to make, once somebody is waiting for them."""
        if not (waiting := [name for name in self.present if not self._asked(name)]):
            return self.move()
        late = set(self.present) - set(waiting)
        self.world.clock.shift(timedelta(seconds=self.match.move_seconds) + 2 * RETRIES)
        self._act("call a stand-in", waiting[0], "claim")
        self.away |= late
        self.ever_away |= late
        return self.look()

    def come_back(self):
        for player in sorted(self.away)[:1]:
            self.world.happened("stand-in", "relieved")
            if self._asked(player) and self.world.chance(0.5):
                self.move(player)
            else:
                self._act("sit down", player, "")
                self.away.remove(player)
                self.look()

    def concede(self):
        player = self.world.rng.choice([name for name in self.match.players if name not in self.conceded])
        self._act("concede", player, "concede")
        self.away.discard(player)
        self.conceded.append(player)
        self.look()

    def ask_for_time(self):
        coming_back = sorted(self.away)[: max(0, 2 - len(self.present))]
        for player in (*self.present, *coming_back):
            require(not self.state["time_called"], f"Time is called in match {self.match.id} before {player} asks.")
            self._act("ask for time", player, "time")
            self.away.discard(player)
            self.look()
        require(self.state["time_called"], f"{self.present} have asked for time in match {self.match.id}, in vain.")

    def check_ending(self):
        match, places = self.match, self.state["view"]["ending"]["places"]
        due = {name: len(match.players) - index for index, name in enumerate(self.conceded)}
        require(due.items() <= places.items(), f"{self.conceded} conceded match {match.id}, which ends {places}.")
        steps = map(json.loads, Move.objects.filter(table=match.id).order_by("number").values_list("step", flat=True))
        answers = [step for step in steps if step["act"] == "answer"]
        own = [(each["player"], each["prompt"], each.get("choices", [])) for each in answers if "stand_in" not in each]
        require(own == self.answers, f"Match {match.id} has accepted {self.answers}, and stored {own}.")
        stood_in = {each["player"] for each in answers if "stand_in" in each}
        require(stood_in <= self.ever_away, f"A stand-in played for {stood_in} in match {match.id}.")
        log = json.loads(Report.objects.get(match=match.id).body)
        self.table.account = Account("log", log, self.state["score"], places, must_be="legal")
        self.world.happened("garden table", "after a concession" if self.conceded else "all played")

    def _asked(self, player):
        return self.table.prompt(player) is not None

    def _act(self, kind, player, act):
        self.world.expect(self.world.ask(kind, player, play_path(self.match, act), needs_key=False))
