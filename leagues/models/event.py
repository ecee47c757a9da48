import secrets
from datetime import date

import msgspec
from django.db import models
from django.utils import timezone

from accounts.models import Player
from engine.house_rules import EASY, HouseRules
from engine.tournament.calendar import Calendar
from engine.tournament.event import MATCH, Plan, RoundTerms
from engine.tournament.formats import FORMATS
from engine.tournament.formats.base import Format
from engine.tournament.scoring import Scoring
from leagues.models.league import League
from leagues.models.terms import EventTerms
from matches.models import Match


def new_seed() -> int:
    return secrets.randbelow(10**9)


class Event(models.Model):
    """A night or a tournament. Every write to it, or to what hangs from it, holds its league's lock."""

    class Status(models.TextChoices):
        PLANNED = "planned"
        RUNNING = "running"
        CLOSED = "closed"

    league = models.ForeignKey(League, on_delete=models.PROTECT, related_name="events")
    name = models.CharField(max_length=120)
    starts_at = models.DateTimeField()
    minutes = models.PositiveIntegerField(default=180, help_text="How long it is in a calendar.")
    plan = models.JSONField(default=dict, help_text="An `engine.tournament.event.Plan`.")
    scoring = models.JSONField(null=True, help_text="Its own `Scoring`, in place of the league's.")
    seed = models.BigIntegerField(default=new_seed)
    cap = models.PositiveIntegerField(null=True)
    round_minutes = models.PositiveSmallIntegerField(null=True)
    round_days = models.PositiveSmallIntegerField(null=True, help_text="Set if its rounds last days.")
    due_time = models.TimeField(null=True, help_text="Local. Unless set, a round is due as the next one opens.")
    skip_dates = models.JSONField(default=list, help_text="Local dates, in order. No round is open over one.")
    auto_rounds = models.BooleanField(default=False, help_text="Its rounds pair and publish themselves.")
    all_open = models.BooleanField(default=False, help_text="Its first round opens every fixture that is known.")
    fresh_cycles = models.BooleanField(default=False)
    mode = models.CharField(max_length=20, blank=True, default="", help_text="Its own, in place of the league's.")
    banned = models.JSONField(default=list, help_text="The cards that it bans besides the league's, in order.")
    house_rules = models.TextField(blank=True, default="", help_text="In words, besides the league's.")
    prizes = models.TextField(blank=True)
    is_final = models.BooleanField(default=False, help_text="Seeded from the season's table, and not part of it.")
    imported = models.CharField(max_length=64, blank=True, help_text="A digest of the results that it came from.")

    status = models.CharField(max_length=10, choices=Status, default=Status.PLANNED)
    started_at = models.DateTimeField(null=True)
    terms = models.JSONField(null=True, help_text="`EventTerms`, pinned when it starts.")
    changed_at = models.DateTimeField(default=timezone.now)
    next_at = models.DateTimeField(null=True, help_text="When the sweep next has something to do for it.")
    held_up = models.CharField(max_length=40, blank=True, default="", help_text="The refusal that staff were told of.")

    class Meta:
        indexes = [models.Index(fields=["next_at"], condition=models.Q(next_at__isnull=False), name="events_to_sweep")]

    @property
    def rules(self) -> Plan:
        return msgspec.convert(self.plan, Plan)

    @property
    def pinned(self) -> EventTerms | None:
        started = self.terms and self.status != self.Status.PLANNED
        return msgspec.convert(self.terms, EventTerms) if started else None

    @property
    def match_scoring(self) -> Scoring:
        """That of its next round."""
        if self.scoring is not None:
            return msgspec.convert(self.scoring, Scoring)
        return pinned.scoring if (pinned := self.pinned) else self.league.match_scoring

    @property
    def house_rules_today(self) -> HouseRules:
        """Those of its next match. It adds to its league's bans and words, and cannot lift any."""
        league = self.league
        return HouseRules(
            mode=self.mode or league.mode,
            banned=tuple(sorted({*league.banned, *self.banned})),
            words="\n\n".join(filter(None, (league.house_rules, self.house_rules))),
        )

    def best_of_in(self, stage: str = "") -> int:
        """That of its next match."""
        if (self.mode or self.league.mode) == EASY:
            return 1
        return self.rules.best_of_in(stage) or self.league.best_of

    @property
    def calendar(self) -> Calendar:
        """Only an event with `round_days` has one."""
        assert self.round_days is not None
        skipped = [date.fromisoformat(each) for each in self.skip_dates]
        return Calendar(self.starts_at, self.league.zone, self.round_days, self.due_time, skipped)

    @property
    def format(self) -> Format:
        return FORMATS[self.rules.format]


class Entry(models.Model):
    class Status(models.TextChoices):
        REGISTERED = "registered"
        WAITING = "waiting"
        DROPPED = "dropped"
        NO_SHOW = "no_show"

    event = models.ForeignKey(Event, on_delete=models.CASCADE, related_name="entries", db_index=False)
    player = models.ForeignKey(Player, on_delete=models.PROTECT, related_name="entries")
    status = models.CharField(max_length=10, choices=Status)
    queued_at = models.DateTimeField(default=timezone.now, help_text="Its place on the waiting list.")
    promoted = models.BooleanField(default=False, help_text="It left the waiting list when a place came free.")
    checked_in = models.BooleanField(default=False)
    seed = models.PositiveIntegerField(null=True)
    awarded_byes = models.PositiveSmallIntegerField(default=0, help_text="For this many rounds from the first.")
    away = models.JSONField(default=list, help_text="The numbers of the dated rounds that they will miss.")
    paid = models.BooleanField(default=False)
    prize = models.CharField(max_length=200, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["event", "player"], name="one_entry_a_player")]

    @property
    def is_in(self) -> bool:
        return self.status == self.Status.REGISTERED


class Round(models.Model):
    """A preview until it is published, which sets up its matches."""

    event = models.ForeignKey(Event, on_delete=models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveSmallIntegerField()
    stage = models.CharField(max_length=20)
    seeds = models.JSONField(default=list, help_text="Entry ids, in the first round of a seeded stage.")
    notes = models.JSONField(default=list)
    basis = models.CharField(max_length=64, blank=True, help_text="A digest of what a preview was paired from.")
    published_at = models.DateTimeField(null=True)
    terms = models.JSONField(null=True, help_text="`RoundTerms`, pinned when it is published.")
    house_rules = models.JSONField(null=True, help_text="`HouseRules`, pinned when it is published.")
    ends_at = models.DateTimeField(null=True, help_text="Set while its clock runs.")
    paused_seconds = models.IntegerField(null=True, help_text="What is left on a paused clock.")
    opens_at = models.DateTimeField(null=True, help_text="Its place in the calendar, whenever it was published.")
    due_at = models.DateTimeField(null=True, help_text="Set when a dated round is published.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["event", "number"], name="one_round_a_number")]

    @property
    def pinned(self) -> RoundTerms | None:
        return msgspec.convert(self.terms, RoundTerms) if self.terms and self.published_at else None

    @property
    def pinned_house_rules(self) -> HouseRules | None:
        is_pinned = self.house_rules is not None and self.published_at
        return msgspec.convert(self.house_rules, HouseRules) if is_pinned else None


class Pairing(models.Model):
    """A table of a round, or a bye. It names players by entry id."""

    round = models.ForeignKey(Round, on_delete=models.CASCADE, related_name="pairings")
    table = models.PositiveIntegerField(null=True)
    kind = models.CharField(max_length=12, default=MATCH)
    slot = models.CharField(max_length=12, blank=True, help_text="Its place in a bracket.")
    entries = models.JSONField(help_text="The first calls first.")
    absent = models.JSONField(default=list, help_text="Those who forfeit.")
    drawn = models.BooleanField(default=False, help_text="It was not played, and counts as a draw.")
    match = models.OneToOneField(Match, null=True, on_delete=models.PROTECT, related_name="pairing")
    provisional = models.JSONField(null=True, help_text="Drawn rounds, and each entry's id, place and score.")
    advanced = models.BigIntegerField(null=True, help_text="Whom the bracket went on with; 0 for nobody.")
    overruled = models.BigIntegerField(
        null=True, help_text="The later winner that a ruling kept out of the bracket; 0 for nobody."
    )
    extra_minutes = models.PositiveSmallIntegerField(default=0)
    featured = models.BooleanField(default=False, help_text="Staff chose it for the TV, while it is played live.")
    added = models.JSONField(
        null=True, help_text="Set if it joined a published round: the entry id and kind of each bye that it replaced."
    )


class EventTable(models.Model):
    """An event's standings as last worked out. Only the drain writes them."""

    event = models.OneToOneField(Event, on_delete=models.CASCADE, related_name="+")
    rows = models.JSONField(default=list)
    winners = models.JSONField(default=list, help_text="Usernames. Empty until someone has won.")


class Checkpoint(models.Model):
    """A league's older events and weeks, summed up so that ranking need not read them. Only the drain writes it."""

    league = models.OneToOneField(League, on_delete=models.CASCADE, related_name="+")
    past = models.TextField(help_text="A `leagues.standings.checkpoints.Past`, as JSON.")


class RankingFailure(models.Model):
    """The last attempt to work out a league's tables, or only its ratings, crashed. Only the drain writes it."""

    league = models.OneToOneField(League, on_delete=models.CASCADE, related_name="+")
    only_ratings = models.BooleanField()


class Adjustment(models.Model):
    """A penalty, or points given or taken by hand. A withdrawn one keeps its row."""

    class Kind(models.TextChoices):
        WARNING = "warning"
        POINTS = "points"
        MATCH_LOSS = "match_loss"
        DISQUALIFICATION = "disqualification"

    league = models.ForeignKey(League, on_delete=models.PROTECT, related_name="adjustments")
    event = models.ForeignKey(Event, null=True, on_delete=models.CASCADE, related_name="adjustments")
    player = models.ForeignKey(Player, on_delete=models.PROTECT, related_name="+", db_index=False)
    kind = models.CharField(max_length=20, choices=Kind)
    points = models.IntegerField(default=0)
    reason = models.TextField()
    given_by = models.ForeignKey(Player, on_delete=models.PROTECT, related_name="+", db_index=False)
    given_at = models.DateTimeField(default=timezone.now)
    withdrawn = models.BooleanField(default=False)
