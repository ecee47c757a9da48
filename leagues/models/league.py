import secrets
from datetime import timedelta
from zoneinfo import ZoneInfo

import msgspec
from django.db import models
from django.utils import timezone

from collection.models import Edition, Scope
from engine.house_rules import HouseRules
from engine.tournament.scoring import Scoring
from engine.tournament.seasons import SeasonRules


def new_code() -> str:
    return secrets.token_urlsafe(12)


class League(models.Model):
    """A season. Each match copies the terms as they stand when it is set up."""

    class EarlyReset(models.TextChoices):
        ORGANISER = "organiser"
        WHEN_SHORT = "when_short"

    class Proof(models.TextChoices):
        OPTIONAL = "optional"
        WAGERS = "wagers"
        ALWAYS = "always"

    class Unplayed(models.TextChoices):
        STAFF = "staff"
        BOTH_LOSE = "both_lose"
        DRAW = "draw"
        SILENT_LOSES = "silent_loses"

    class Access(models.TextChoices):
        OPEN = "open"
        INVITE_LINK = "invite_link"
        PRIVATE = "private"

    slug = models.SlugField(max_length=60, unique=True)
    name = models.CharField(max_length=120)
    game = models.CharField(max_length=30)
    edition = models.ForeignKey(Edition, on_delete=models.PROTECT, related_name="leagues")
    scope = models.OneToOneField(Scope, on_delete=models.PROTECT, related_name="league")
    created_at = models.DateTimeField(default=timezone.now)

    best_of = models.PositiveSmallIntegerField(default=1)
    mode = models.CharField(max_length=20, default="standard")
    banned = models.JSONField(default=list, help_text="The numbers of the cards that may not be played, in order.")
    house_rules = models.TextField(blank=True, default="", help_text="In words, for what replay cannot check.")
    cycle = models.BooleanField(default=False)
    wagers = models.BooleanField(default=False)
    check_ownership = models.BooleanField(default=False)
    confirm_hours = models.PositiveSmallIntegerField(null=True, default=48)
    early_reset = models.CharField(max_length=12, choices=EarlyReset, default=EarlyReset.ORGANISER)
    confirm_at_next_event = models.BooleanField(default=False, help_text="In place of `confirm_hours`.")
    proof = models.CharField(
        max_length=8, choices=Proof, default=Proof.OPTIONAL, help_text="Which results need a log from the players."
    )
    hide_moves = models.BooleanField(default=False, help_text="Until the cycles that they were played in have reset.")
    spectators = models.BooleanField(default=False, help_text="Whoever may see a match can watch it being played.")
    move_seconds = models.PositiveIntegerField(null=True, default=180, help_text="For each move of live play.")
    max_meetings = models.PositiveSmallIntegerField(null=True, help_text="Of two players, outside events.")
    scoring = models.JSONField(default=dict, help_text="An `engine.tournament.scoring.Scoring`.")
    season = models.JSONField(null=True, help_text="`SeasonRules`, where events make the table, not matches.")
    time_zone = models.CharField(max_length=60, default="UTC")

    venues = models.JSONField(default=list, help_text="The names of the places where its players meet.")
    unplayed = models.CharField(
        max_length=12, choices=Unplayed, default=Unplayed.STAFF, help_text="For a match that misses its deadline."
    )
    grace_hours = models.PositiveSmallIntegerField(default=12, help_text="To report in, after a deadline.")
    away_rounds = models.PositiveSmallIntegerField(default=2, help_text="How many a player may be away for, an event.")
    drop_after = models.PositiveSmallIntegerField(null=True, help_text="This many no-shows drop a player.")
    follows = models.ForeignKey(
        "self", null=True, on_delete=models.SET_NULL, related_name="later_seasons", help_text="It was copied from this."
    )
    carry_ratings = models.BooleanField(default=False, help_text="Its ratings go on from the season that it follows.")

    access = models.CharField(max_length=12, choices=Access, default=Access.OPEN)
    public = models.BooleanField(default=False, help_text="Its tables can be seen without signing in.")
    invite_code = models.CharField(max_length=30, default=new_code)
    calendar_key = models.CharField(max_length=30, default=new_code)
    standalone = models.BooleanField(default=False, help_text="It only holds an event that was made alone.")
    closed = models.BooleanField(default=False)
    archived = models.BooleanField(default=False, help_text="No list shows it. Its addresses still work.")

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def grace(self) -> timedelta:
        return timedelta(hours=self.grace_hours)

    @property
    def match_scoring(self) -> Scoring:
        return msgspec.convert(self.scoring, Scoring)

    @property
    def house_rules_today(self) -> HouseRules:
        """Those of its next match outside an event."""
        return HouseRules(mode=self.mode, banned=tuple(self.banned), words=self.house_rules)

    @property
    def season_rules(self) -> SeasonRules | None:
        return None if self.season is None else msgspec.convert(self.season, SeasonRules)


class Table(models.Model):
    """The league table: its standings and ratings as last worked out. Only the drain writes them.

    The table that players sit at is a `Pairing`.
    """

    league = models.OneToOneField(League, on_delete=models.PROTECT, related_name="table")
    rows = models.JSONField(default=list)
    ratings = models.JSONField(default=list)
    version = models.PositiveIntegerField(default=0)
    rests_until = models.DateTimeField(null=True, help_text="Keeps a huge table from hogging a worker.")
