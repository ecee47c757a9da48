"""How two players arrange a match, play it and report it."""

from datetime import timedelta
from zoneinfo import ZoneInfo

from tests.support.live import LiveMatch
from tests.support.logs import STANDARD, log_of, plants, round_won

VENUE = "The Fern Shop"
ROUNDS_A_CYCLE = 5
AN_HOUR = timedelta(hours=1)


class Playing:
    """Each plays the run of Plants that their count of matches gives, so a log is legal only in its true order."""

    def __init__(self, club, ledger, rng):
        self.club, self.agenda, self.people, self.ledger, self.rng = club, club.agenda, club.people, ledger, rng

    def propose(self, game, player, times):
        body = {"times": [self._on_own_clock(player, each) for each in times], "place": self.rng.choice((VENUE, ""))}
        return self.people[player].post(f"matches/{game.match}/arrangement/propose/", body)["proposal"]["id"]

    def agree(self, game, time):
        one, other = self.rng.sample(game.players, 2)
        proposal = self.propose(game, one, [time - AN_HOUR, time])
        body = {"proposal": proposal, "times": [self._on_own_clock(other, time)]}
        self.people[other].post(f"matches/{game.match}/arrangement/accept/", body)
        game.meets_at = time
        self.agenda.at(time - AN_HOUR)

    def by_log(self, game, winner, loser):
        log = log_of(round_won(winner, loser, *self._runs(winner, loser)), played_at=self.agenda.now.isoformat())
        self.ledger.count(game.match, game.players, winner)
        self.agenda.when_up(self._send, game, winner, loser, log)

    def by_slip(self, game, winner, loser):
        self.ledger.count(game.match, game.players, winner)
        noted = self._noted(winner, loser)
        self.agenda.when_up(self._slip, game, winner, loser, noted)
        self.agenda.when_up(self._confirm_mostly, game, loser)

    def by_slip_in_silence(self, game, winner, loser):
        self.ledger.count(game.match, game.players, winner)
        self.agenda.when_up(self._slip, game, winner, loser, self._noted(winner, loser))

    def by_a_wrong_slip(self, game, winner, loser):
        noted = self._noted(winner, loser)
        self._slip(game, loser, winner, noted)
        self.people[winner].post(f"matches/{game.match}/dispute/", {"reason": "I won."})
        game.confirmed = True
        self.ledger.count(game.match, game.players, winner)
        self.agenda.at(self.agenda.now + 17 * AN_HOUR, self._rule, game, winner, loser, noted)

    def live(self, game, *_):
        """Whoever the cards favour wins."""
        runs = dict(zip(game.players, self._runs(*game.players), strict=True))
        table = LiveMatch(game.match, *(self.people[each] for each in game.players), seed=self.rng.random()).sit()
        state = {"status": "playing"}
        while state["status"] == "playing":
            for person in table.players:
                state = table.state(person)
                while prompt := state["prompt"]:
                    state = table.move(person, prompt, _choices(table, prompt, runs[person.name]))
        game.reported = game.confirmed = True
        score = state["view"]["score"]
        self.ledger.count(game.match, game.players, max(score, key=score.get) if any(score.values()) else None)
        self.club.shop.drain()

    def _runs(self, *players):
        runs = [self.ledger.played[each] % ROUNDS_A_CYCLE for each in players]
        self.ledger.played.update(players)
        return runs

    def _noted(self, *players):
        return {each: [plants(run)] for each, run in zip(players, self._runs(*players), strict=True)}

    def _send(self, game, sender, other, log):
        log_id = self.people[sender].send(game.match, log, expect=202)
        game.reported = True
        self.agenda.at(self.agenda.now + AN_HOUR, self._confirm_log, game, other, log_id)

    def _confirm_log(self, game, player, log_id):
        self.club.drain_once_now()
        answer = self.people[player].request("POST", f"logs/{log_id}/confirm/").json()
        assert answer["status"] == "settled", (game, self.people[player].get(f"logs/{log_id}/"))
        game.confirmed = True

    def _slip(self, game, winner, loser, noted):
        self.people[winner].slip(game.match, {winner: 1, loser: 0}, plants=noted)
        game.reported = True

    def _confirm_mostly(self, game, player):
        if self.rng.random() < 0.85:
            self.people[player].post(f"matches/{game.match}/confirm/")
            game.confirmed = True

    def _rule(self, game, winner, loser, noted):
        self.club.olive.slip(game.match, {winner: 1, loser: 0}, plants=noted, reason="The shop saw it.")

    def _on_own_clock(self, player, time):
        return f"{time.astimezone(ZoneInfo(self.club.zones[player])):%Y-%m-%dT%H:%M}"


def _choices(table, prompt, run):
    if prompt["kind"] == "lineup":
        return table.chance.sample(plants(run), 5)
    # A sudden death must not rest a Plant of a later run.
    spare = [each for each in prompt["options"] if each in STANDARD[5 * ROUNDS_A_CYCLE :]]
    return [table.chance.choice(spare)] if spare else table.any_answer(prompt)
