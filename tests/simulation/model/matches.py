"""A match, its wager, and what its result does to the cards."""

from dataclasses import dataclass, field
from datetime import datetime

from tests.simulation.model.cards import ONE_OF_ONES, Cards
from tests.simulation.model.tables import DAY, Claim, Table

UNSETTLED, VOID = "unsettled", "void"


@dataclass(frozen=True)
class Terms:
    game: str
    league: str | None = None
    judges: tuple = ()
    best_of: int = 1
    cycle: bool = False
    wagers: bool = False
    check_ownership: bool = False
    confirm_hours: int | None = None
    proof: str = "optional"
    hide_moves: bool = False
    spectators: bool = False
    move_seconds: int | None = 180
    banned: tuple = ()

    def allowed(self, numbers):
        return [number for number in numbers if number not in self.banned]


@dataclass(eq=False)
class Account:
    """What somebody says happened: the body of a log or a slip, and what it comes to."""

    kind: str
    body: dict
    score: dict
    places: dict
    beaten: str | None = None
    """Who lost outright, and so loses their stake."""
    must_be: str | None = None
    """`legal` or `illegal`, where that does not depend on the order of other matches."""
    breaks_seals: bool = False
    """It was finished by hand, and is known to differ from what the live table holds."""

    def plants_of(self, player):
        """Round by round. A slip's may not be noted."""
        if self.kind == "slip":
            return self.body.get("plants", {}).get(player) or [[]] * sum(self.score.values())
        return [
            each["lineups"][player]
            + [shown for duel in each.get("sudden_death", ()) if (shown := duel["plants"][player])]
            for each in self.body["rounds"]
        ]


@dataclass(eq=False)
class Report:
    id: int
    sender: str | None
    """None for a live table's own log."""
    account: Account
    sent_at: datetime
    corrects: bool = False
    status: str = "pending"
    was_valid: bool = False
    may_be_withdrawn: bool = False
    played_at: datetime | None = None


@dataclass(eq=False)
class Match:
    id: int
    players: list
    terms: Terms
    created_at: datetime
    accepted: set
    cards: Cards
    state: object = UNSETTLED
    """`UNSETTLED`, `VOID`, or the verdict of its result."""
    result: Report | None = None
    reports: list = field(default_factory=list)
    offers: dict = field(default_factory=dict)
    stakes: dict = field(default_factory=dict)
    held: bool = False
    wagered_at: datetime | None = None
    asks_void: set = field(default_factory=set)
    objectors: set = field(default_factory=set)
    disputed: bool = False
    quiet_since: datetime | None = None
    before_dispute: tuple = (None, None)
    """The report that silence was about to confirm, and since when it had been quiet."""
    paired: bool = False
    """For a round of a night."""
    fixture: object = None
    """Of a match in a dated round."""
    stands_on: Report | None = None
    """Its result, or the report that later matches count meanwhile."""
    moved_to: datetime | None = None
    owed: set = field(default_factory=set)
    """Stakes that were ever owed in place of being handed over."""
    endings: list = field(default_factory=list)
    """As the feed must tell them."""
    seated: dict = field(default_factory=dict)
    """When each player sat down at its live table."""
    table: Table | None = None
    """Once live play has started."""
    claim: Claim | None = None

    @property
    def played_at(self):
        """Its place in playing order."""
        return self.moved_to or self.created_at

    @property
    def settled(self):
        return self.state not in (UNSETTLED, VOID)

    @property
    def taken_up(self):
        return len(self.accepted) == len(self.players)

    @property
    def checks_cards(self):
        return self.terms.cycle or self.terms.check_ownership or bool(self.stakes)

    @property
    def standing(self):
        return [report for report in self.reports if report.status == "valid"]

    @property
    def is_reported(self):
        return bool(self.reports or self.table) and self.state != VOID

    @property
    def has_report(self):
        return any(report.status != "rejected" for report in self.reports)

    @property
    def may_go_live(self):
        is_open = self.state == UNSETTLED and not (self.table or self.has_report or self.disputed)
        return is_open and self.terms.game == "plantalea"

    @property
    def in_play(self):
        return bool(self.table) and not self.table.account and self.state == UNSETTLED

    @property
    def played_out(self):
        return bool(self.table and self.table.account)

    @property
    def move_seconds(self):
        return self.terms.move_seconds or (DAY.total_seconds() if self.stakes else None)

    def needs_log(self, person):
        required = self.terms.proof == "always" or (self.terms.proof == "wagers" and self.stakes)
        return bool(required) and not self.decided_by(person)

    def start_play(self, now):
        self.table = Table()
        self.moved_to = self.created_at if self.paired else now
        self.offers.clear()
        self.asks_void.clear()

    def opponent(self, player):
        return next(other for other in self.players if other != player)

    def verdict(self, account):
        beaten = account.beaten if self.stakes else None
        return tuple(sorted(account.score.items())), tuple(sorted(account.places.items())), beaten

    def decided_by(self, person):
        return person in self.terms.judges and not (self.stakes and person in self.players)

    def accept(self, player, now):
        if player in self.players and player not in self.accepted:
            self.accepted.add(player)
            self.quiet_since = now

    def note_calm(self):
        if not self.disputed:
            self.before_dispute = (self.standing[0] if self.standing and self.taken_up else None), self.quiet_since

    def take_report(self, report):
        self.reports.append(report)
        report.played_at = self.played_at
        if report.account.kind == "log" and not self.table:
            stated = not self.paired and report.account.body.get("played_at")
            report.played_at = datetime.fromisoformat(stated) if stated else self.created_at
        elif self.fixture and not (self.table or self.stands_on):
            report.played_at = report.sent_at
        if self.offers:
            self.offers.clear()
            self.cards.happened("stakes", "offer ended")

    def stand_on(self, report):
        self.stands_on = report
        if report:
            self.moved_to = report.played_at

    def offer_wager(self, player, stakes, now):
        """Returns the code of the refusal, if there is one."""
        if self.state == VOID:
            return "match_void"
        if self.stakes:
            return None if stakes == self.stakes else "wager_fixed"
        if not self.terms.wagers:
            return "wagers_off"
        if self.reports or self.table:
            return "wager_too_late"
        if refusal := self.cards.lack(player, {stakes[player]: 1}):
            return refusal
        other = self.opponent(player)
        if self.offers.get(other) == stakes:
            if not self.cards.free(other, stakes[other]):
                return "offer_lapsed"
            self.stakes, self.held, self.wagered_at = stakes, True, now
            for each, number in stakes.items():
                self.cards.staked[each][number] += 1
            self.cards.happened("stakes", "held")
        self.offers = {} if self.stakes else {**self.offers, player: stakes}
        self.accept(player, now)
        return None

    def release(self):
        if self.held:
            self.held = False
            for player, number in self.stakes.items():
                self.cards.staked[player][number] -= 1

    def become(self, state, result=None):
        """Take a new result, or be void."""
        was, now = (each[2] if each not in (UNSETTLED, VOID) else None for each in (self.state, state))
        self.cards.happened("result", "void" if state == VOID else "corrected" if self.settled else self.terms.game)
        kind = "match.voided" if state == VOID else "result.corrected" if self.settled else "match.settled"
        self.endings.append((kind, result and result.account.score))
        self.release()
        if was and was != now:
            self._award(self.opponent(was), was, self.stakes[was], undoing=True)
            self.cards.happened("stakes", "taken back")
        if now and now != was:
            self._award(now, self.opponent(now), self.stakes[now])
            self.cards.happened("stakes", "1-of-1 won" if self.stakes[now] in ONE_OF_ONES else "won")
        self.state, self.result, self.claim = state, result, None
        self.asks_void.clear()
        self.offers.clear()
        if result:
            self.accepted = set(self.players)

    def _award(self, giver, receiver, number, *, undoing=False):
        if not self.cards.award(giver, receiver, number, self.id, undoing=undoing):
            self.owed.add(number)
