"""A club that plays in divisions: when its rounds open, and what time does to a match that nobody plays."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta
from itertools import count
from typing import NamedTuple
from zoneinfo import ZoneInfo

from tests.simulation.model.matches import UNSETTLED, Match

ROUNDS = 3
"""Of a round robin of three or four."""
ZONE, OPENS, DUE = ZoneInfo("Europe/London"), time(9), time(20)
GRACE, AWAY_ROUNDS = timedelta(hours=12), 2
RULES = STAFF, BOTH_LOSE, DRAW, SILENT_LOSES = "staff", "both_lose", "draw", "silent_loses"
LEFT = "left"
HOUR = timedelta(hours=1)


@dataclass
class Round:
    number: int
    opens_at: datetime
    due_at: datetime


class Calendar(NamedTuple):
    first_day: date
    days: int
    skipped: date

    def windows(self):
        for index in count():
            days = [self.first_day + timedelta(days=index * self.days + day) for day in range(self.days)]
            if self.skipped not in days:
                yield tuple(
                    datetime.combine(*each, ZONE).astimezone(UTC) for each in ((days[0], OPENS), (days[-1], DUE))
                )

    def deadline_after(self, due_at):
        return next(later for _, later in self.windows() if later > due_at)


class Proposal(NamedTuple):
    id: int
    by: str
    times: list


@dataclass(eq=False)
class Fixture:
    match: Match
    division: "Division"
    round: Round
    table: int
    due_at: datetime
    time_lost: timedelta = timedelta()
    meets_at: datetime | None = None
    proposal: Proposal | None = None
    answered: set = field(default_factory=set)
    """Those who have arranged, or sat down at its live table."""
    rule: str = ""
    """What was done at its deadline."""
    losers: set = field(default_factory=set)
    drawn: bool = False
    counted: bool = False
    """Its no-shows have been held against them."""

    @property
    def opened_at(self):
        return max(self.match.created_at, self.round.opens_at)

    @property
    def falls_at(self):
        return self.due_at + GRACE + self.time_lost

    @property
    def to_play(self):
        match = self.match
        return match.state == UNSETTLED and not (match.table or match.standing or match.disputed)

    @property
    def undecided(self):
        return self.to_play and not (self.rule or self.match.has_report or self.division.closed)

    def move(self, due_at):
        self.due_at, self.rule = due_at, ""

    def give_back(self, began, ended):
        """Whole hours move the deadline. The rest is only time to report in."""
        lost = ended - max(began, self.opened_at)
        if self.match.state != UNSETTLED or self.rule or self.falls_at <= began or lost <= timedelta():
            return
        hours = lost // HOUR * HOUR if self.to_play and began < self.due_at else timedelta()
        self.due_at += hours
        self.time_lost += lost - hours


@dataclass(eq=False)
class Division:
    id: int
    players: list
    rounds: list = field(default_factory=list)
    fixtures: list = field(default_factory=list)
    walkovers: list = field(default_factory=list)
    """The round and the winner of each table that was paired with a player who had been dropped."""
    met: set = field(default_factory=set)
    away: set = field(default_factory=set)
    """Players, each with the number of a round."""
    dropped: set = field(default_factory=set)
    closed: bool = False

    def is_over(self, now):
        if len(self.rounds) < ROUNDS or now < self.rounds[-1].due_at + GRACE:
            return False
        return all(each.match.state != UNSETTLED or each.losers or each.drawn for each in self.fixtures)

    def no_shows(self, player):
        missed = [each for each in self.fixtures if player in each.losers and each.rule in RULES]
        return sum((player, each.round.number) not in self.away for each in missed)

    def points(self):
        points = Counter(dict.fromkeys(self.players, 0))
        waiting = self._round_without_results()
        points.update(3 * [winner for round_, winner in self.walkovers if round_ is not waiting])
        for fixture in (each for each in self.fixtures if each.round is not waiting):
            match = fixture.match
            if match.settled:
                leaders = [name for name, place in match.result.account.places.items() if place == 1]
            else:
                leaders = list(set(match.players) - fixture.losers) if fixture.losers or fixture.drawn else []
            points.update(3 * leaders if len(leaders) == 1 else leaders)
        return points

    def _round_without_results(self):
        """The latest round's forfeits count from its first result, if it has a match that could give one."""
        tables = [each for each in self.fixtures if each.round is self.rounds[-1] and not each.losers]
        return self.rounds[-1] if tables and not any(each.match.settled or each.drawn for each in tables) else None


@dataclass
class Club:
    """One season of it."""

    league: str
    rule: str
    drop_after: int | None
    all_open: bool
    calendar: Calendar
    divisions: list = field(default_factory=list)

    @property
    def fixtures(self):
        return [fixture for division in self.divisions for fixture in division.fixtures]

    def coming(self, division, now):
        """The rounds that are not published, with the dates that they would get now. None is more than half gone."""
        last = division.rounds[-1].opens_at if division.rounds else None
        windows = (
            (opens_at, due_at)
            for opens_at, due_at in self.calendar.windows()
            if (last is None or opens_at > last) and now - opens_at <= due_at - now
        )
        return [Round(number, *next(windows)) for number in range(len(division.rounds) + 1, ROUNDS + 1)]

    def opening(self, division, now):
        coming = self.coming(division, now)
        return (coming if self.all_open else coming[:1]) if coming and coming[0].opens_at <= now else []

    def deadline(self, division, round_, players):
        put_off = any((player, round_.number) in division.away for player in players)
        return self.calendar.deadline_after(round_.due_at) if put_off else round_.due_at

    def has_work(self, now):
        waiting = (each for each in self.fixtures if (each.undecided and self._verdict(each, now)) or _to_count(each))
        due = (each for each in self.divisions if not each.closed and (self.opening(each, now) or each.is_over(now)))
        return any(waiting) or any(due)

    def judge(self, now):
        """Returns the fixtures that it decides. Dropping a player can decide some that were passed over."""
        decided = []
        for fixture in 2 * sorted(self.fixtures, key=lambda each: (each.due_at, each.match.id)):
            if fixture.undecided and (verdict := self._verdict(fixture, now)):
                fixture.rule, fixture.losers = verdict
                fixture.drawn = fixture.rule == DRAW
                decided.append(fixture)
            if _to_count(fixture):
                self._hold_against(fixture)
        return decided

    def _verdict(self, fixture, now):
        match, is_late = fixture.match, fixture.falls_at <= now
        players = set(match.players)
        gone = players & fixture.division.dropped
        if match.stakes:
            return (STAFF, set()) if is_late else None
        if gone and (is_late or now < fixture.opened_at):
            return LEFT, gone
        if not is_late:
            return None
        silent = players - fixture.answered - {report.sender for report in match.reports}
        losers = {BOTH_LOSE: players, SILENT_LOSES: silent}.get(self.rule, set())
        return (self.rule if losers or self.rule == DRAW else STAFF), losers

    def _hold_against(self, fixture):
        fixture.counted, division = True, fixture.division
        for player in fixture.losers if self.drop_after else ():
            if division.no_shows(player) >= self.drop_after and (player, fixture.round.number) not in division.away:
                division.dropped.add(player)


def _to_count(fixture):
    return bool(fixture.losers) and fixture.rule in RULES and not (fixture.counted or fixture.division.closed)
