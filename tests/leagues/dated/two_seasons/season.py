"""A club, and what its players do week by week in one season."""

from collections import Counter
from datetime import datetime, timedelta
from random import Random

from tests.leagues.dated.clubs import LONDON
from tests.leagues.dated.two_seasons.agenda import Agenda
from tests.leagues.dated.two_seasons.ledger import Game, Ledger
from tests.leagues.dated.two_seasons.playing import Playing

ROUNDS = 11
ZONES = ("Europe/London", "Europe/London", "America/New_York", "Australia/Sydney")
MONDAY, TUESDAY, WEDNESDAY, THURSDAY, FRIDAY, SATURDAY, SUNDAY = range(7)


class Club:
    """A player whose name sorts earlier is the stronger, and wins unless the match is live or unplayed."""

    def __init__(self, shop, clock, now):
        self.shop, self.olive, self.people, self.zones = shop, shop.person("olive"), {}, {}
        self.season, self._drained_at = None, None
        self.agenda = Agenda(clock, now, after_sweep=lambda: self.season.ledger.check_reminders(self.agenda.now))

    def sign_up(self, names):
        for name in names:
            self.people[name], self.zones[name] = self.shop.collector(name), ZONES[len(self.people) % len(ZONES)]
            if self.zones[name] != LONDON.key:
                self.people[name].patch("me/", {"time_zone": self.zones[name]})
        return [self.people[name] for name in names]

    def drain_once_now(self):
        if self._drained_at != self.agenda.now:
            self._drained_at = self.agenda.now
            self.shop.drain()


class Season:
    """`steady` players turn up and report on paper. The `ghost` never answers, and is dropped after two rounds."""

    def __init__(self, club, slug, draw, mondays, *, unplayed_is_drawn=False, steady=(), ghost=None):
        self.club, self.agenda, self.slug, self.mondays = club, club.agenda, slug, mondays
        self.divisions = {each["event"]: [p["player"] for p in each["players"]] for each in draw["divisions"]}
        self.unplayed_is_drawn, self.steady, self.ghost = unplayed_is_drawn, set(steady), ghost
        self.ledger, self.rng = Ledger(), Random(slug)
        self.playing = Playing(club, self.ledger, self.rng)
        self.outage, self.away, self.no_shows = None, set(), set()
        self.disputed, self.ways = set(), Counter()
        club.season = self

    def on(self, number, day, hour):
        """In London, in the week of this round."""
        return self.mondays[number - 1] + timedelta(days=day, hours=hour)

    def go_down(self, number):
        """From Friday noon until Monday noon: over a deadline, its grace, and the next round's opening."""
        self.outage = number
        self.agenda.outage(self.on(number, FRIDAY, 12), self.on(number + 1, MONDAY, 12))

    def play(self):
        for number in range(1, ROUNDS + 1):
            self.agenda.at(self.on(number, MONDAY, 9), self._start_week, number)
            for day, hour in ((THURSDAY, 15), (FRIDAY, 11), (SATURDAY, 21), (7, 8.5)):
                self.agenda.at(self.on(number, day, hour))
        for day in (TUESDAY, WEDNESDAY):  # Silence settles the last slips, and then the divisions close.
            self.agenda.at(self.on(ROUNDS, 7 + day, 9), self.club.shop.drain)
        self.agenda.run()

    def _start_week(self, number):
        for event, players in self.divisions.items():
            round_ = self.club.people[players[0]].get(f"events/{event}/rounds/{number}/")
            dates = [datetime.fromisoformat(round_[name]) for name in ("opens_at", "due_at")]
            assert [each.timestamp() for each in dates] == [
                self.on(number, *when).timestamp() for when in ((MONDAY, 9), (SUNDAY, 20))
            ]
            for table in round_["tables"]:
                self._plan(number, table)
            if number < ROUNDS - 1 and self.rng.random() < 0.4:
                self._be_away(event, self.rng.choice(players), number + 1)

    def _be_away(self, event, player, number):
        clear_weeks = self.outage not in (number, number + 1) and self.on(number + 1, 0, 0) == self.on(number, 7, 0)
        if clear_weeks and player != self.ghost and all(player != each for each, _ in self.away):
            self.club.people[player].post(f"events/{event}/entries/{player}/away/", {"round": number})
            self.away.add((player, number))

    def _plan(self, number, table):
        players = sorted(seat["player"] for seat in table["players"])
        if self.ghost in players and number > 2:
            assert table["match"] is None
            self.ledger.count(("table", table["id"]), players, next(each for each in players if each != self.ghost))
            return
        put_off = any((each, number) in self.away for each in players)
        game = Game(table["match"], number, players, self.on(number + put_off, SUNDAY, 20))
        assert datetime.fromisoformat(table["due_at"]) == game.due_at
        self.ledger.games[game.match] = game
        if number == self.outage:
            self.agenda.at(self.on(number, FRIDAY, 11), setattr, game, "due_at", game.due_at + timedelta(days=3))
        if self.ghost in players:
            self._leave_unplayed(game, self.ghost)
        elif put_off:
            self._meet(game, "after the next round's", self.playing.by_log, self.on(number + 1, SATURDAY, 17))
        else:
            self._plan_as_usual(game)

    def _plan_as_usual(self, game):
        luck, playing = self.rng.random(), self.playing
        is_steady = not self.steady.isdisjoint(game.players)
        time = self.on(game.round, *self.rng.choice(((WEDNESDAY, 19), (SATURDAY, 15))))
        lost = game.round == self.outage and time.weekday() == SATURDAY
        is_let_down = luck < (0.15 if game.round == self.outage else 0.04)
        if is_let_down and not is_steady and (fresh := sorted(set(game.players) - self.no_shows)):
            self._leave_unplayed(game, self.rng.choice(fresh))
        elif lost and luck < 0.4:
            self.playing.agree(game, time)
            later = self.on(game.round + 1, TUESDAY, 19)
            self.agenda.at(time, self._meet, game, "after the outage", playing.by_slip, later)
        elif lost:
            self._meet(game, "in the outage", self.rng.choice((playing.by_log, playing.by_slip)), time)
        elif game.round == self.outage and luck < 0.5:
            self._meet(game, "unconfirmed in the outage", playing.by_slip_in_silence, self.on(game.round, THURSDAY, 19))
        elif luck < 0.07 and not is_steady:
            self._meet(game, "live", playing.live, time)
        elif luck < 0.08:
            self.disputed.add(game.match)
            self._meet(game, "disputed", playing.by_a_wrong_slip, time)
        elif luck < 0.25:
            self._meet(game, "log", playing.by_log, time)
        elif luck < 0.35:
            self._meet(game, "slip", playing.by_slip, time)
        else:
            self.ways["unarranged"] += 1
            self.agenda.offline_at(time, playing.by_slip, game, *game.players)

    def _meet(self, game, way, play, time):
        self.ways[way] += 1
        self.playing.agree(game, time)
        self.agenda.offline_at(time, play, game, *game.players)

    def _leave_unplayed(self, game, silent):
        [willing] = set(game.players) - {silent}
        self.ways["unplayed"] += 1
        self.no_shows.add(silent)
        self.playing.propose(game, willing, [self.on(game.round, FRIDAY, 19)])
        self.ledger.count(game.match, game.players, None if self.unplayed_is_drawn else willing)
        self.ledger.unplayed.add(game.match)
