from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from accounts.models import Player
from collection.models import Edition, Scope

DEFAULT_MOVE_SECONDS = 180

_BEGUN_LIVE = Q(live_at__isnull=False, live_finished_at=None)
IN_PLAY = _BEGUN_LIVE & Q(status__in=("open", "reported", "disputed"))
"""The matches whose live table takes moves. A result or a void ends that, whoever gives it."""


class Match(models.Model):
    """Its terms never change. Every write to it, or to what hangs from it, holds its players' locks."""

    class Status(models.TextChoices):
        OPEN = "open"
        REPORTED = "reported"
        DISPUTED = "disputed"
        SETTLED = "settled"
        VOID = "void"

    class Proof(models.TextChoices):
        OPTIONAL = "optional"
        WAGERS = "wagers"
        ALWAYS = "always"

    UNSETTLED = (Status.OPEN, Status.REPORTED, Status.DISPUTED)

    scope = models.ForeignKey(Scope, on_delete=models.PROTECT, related_name="matches")
    game = models.CharField(max_length=30)
    edition = models.ForeignKey(Edition, on_delete=models.PROTECT, related_name="+")
    rules_version = models.PositiveSmallIntegerField()
    best_of = models.PositiveSmallIntegerField()
    mode = models.CharField(max_length=20)
    banned = models.JSONField(default=list, help_text="The numbers of the cards that may not be played, in order.")
    house_rules = models.TextField(blank=True, default="", help_text="In words: its league's, then its event's.")
    cycle = models.BooleanField()
    wagers = models.BooleanField(help_text="Whether the players may agree a wager.")
    check_ownership = models.BooleanField(help_text="Check it even with no cycle and no wager.")
    refereed = models.BooleanField(help_text="Whether organisers can rule on it. A friendly has none.")
    confirm_hours = models.PositiveSmallIntegerField(null=True, help_text="How long until silence confirms.")
    proof = models.CharField(max_length=8, choices=Proof, default=Proof.OPTIONAL)
    move_seconds = models.PositiveIntegerField(
        null=True, default=DEFAULT_MOVE_SECONDS, help_text="The time for each move, if it is played live."
    )
    must_decide = models.BooleanField(default=False, help_text="In a bracket, where there are no draws.")
    order_fixed = models.BooleanField(default=False, help_text="It was paired, which fixes its playing order.")
    dated = models.BooleanField(
        default=False, help_text="It was paired for a round that lasts days, so its playing order is when it is played."
    )
    created_by = models.ForeignKey(Player, on_delete=models.PROTECT, related_name="+", db_index=False)
    created_at = models.DateTimeField(default=timezone.now)

    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    accepted = models.BooleanField(help_text="False while it is a challenge that someone has not taken up.")
    order_at = models.DateTimeField(help_text="Its place in playing order.")
    wagered_at = models.DateTimeField(null=True)
    live_at = models.DateTimeField(null=True, help_text="When play started at its live table.")
    live_finished_at = models.DateTimeField(null=True, help_text="When that table wrote its log.")
    confirm_by = models.DateTimeField(null=True)
    confirm_by_held = models.DateTimeField(null=True, help_text="The deadline that a dispute took away.")
    settling_failed = models.BooleanField(default=False, help_text="Silence could not settle it, and it is flagged.")
    report = models.ForeignKey(
        "Report",
        null=True,
        on_delete=models.PROTECT,
        related_name="+",
        db_index=False,
        help_text="The report that stands for now, or that was settled.",
    )

    class Meta:
        indexes = [
            models.Index(fields=["confirm_by"], condition=Q(confirm_by__isnull=False), name="awaiting_silence"),
            # Every replay asks for its players' unsettled matches, and must not walk the settled ones to find them.
            models.Index(
                fields=["id"], condition=Q(status__in=("open", "reported", "disputed")), name="unsettled_matches"
            ),
            # Without the statuses in its condition, since SQLite matches no list of parameters to one.
            models.Index(fields=["status"], condition=_BEGUN_LIVE, name="matches_in_play"),
        ]

    @property
    def paired(self) -> bool:
        """A round set it up, and chose its first caller."""
        return self.order_fixed or self.dated


class Seat(models.Model):
    match = models.ForeignKey(Match, on_delete=models.PROTECT, related_name="seats", db_index=False)
    player = models.ForeignKey(Player, on_delete=models.PROTECT, related_name="seats")
    position = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=80, help_text="What this match's logs call the player.")
    accepted = models.BooleanField()
    guest = models.BooleanField()
    borrowed_deck = models.BooleanField()
    wager_offer = models.JSONField(null=True, help_text="The cards that this player proposes, by name.")
    offer_ended = models.BooleanField(default=False, help_text="A report came before their offer was agreed.")
    stake = models.CharField(max_length=3, blank=True)
    stake_held = models.BooleanField(default=False)
    asks_void = models.BooleanField(default=False)
    void_reason = models.TextField(blank=True, default="")
    sat_at = models.DateTimeField(null=True, help_text="When they sat down at the live table.")
    asks_time = models.BooleanField(default=False)
    claimed_at = models.DateTimeField(null=True, help_text="Set while a claim stands against this player.")
    absence = models.CharField(
        max_length=8, blank=True, default="", help_text="During live play, away or conceded. Derived from the moves."
    )
    took_backup = models.BooleanField(default=False, help_text="During live play, when it held face-down cards.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "player"], name="one_seat_a_player")]
        indexes = [models.Index(fields=["claimed_at"], condition=Q(claimed_at__isnull=False), name="standing_claims")]


class Report(models.Model):
    """One account of a match: a log, or a slip with the bare result.

    The pending logs are the queue, and only the drain changes a pending row.
    """

    class Kind(models.TextChoices):
        LOG = "log"
        SLIP = "slip"

    class Status(models.TextChoices):
        PENDING = "pending"
        WAITING = "waiting"
        VALID = "valid"
        REJECTED = "rejected"

    match = models.ForeignKey(Match, on_delete=models.PROTECT, related_name="reports")
    sender = models.ForeignKey(
        Player,
        null=True,
        on_delete=models.PROTECT,
        related_name="+",
        db_index=False,
        help_text="Nobody, for the log that a live table wrote.",
    )
    kind = models.CharField(max_length=4, choices=Kind)
    body = models.TextField(help_text="The log or slip as JSON.")
    digest = models.CharField(max_length=64, help_text="Of the body, to recognise a repeat.")
    decisive = models.BooleanField(default=False, help_text="From an organiser who is not playing.")
    correction_reason = models.TextField(blank=True, help_text="Set when it proposes to change a result.")
    received_at = models.DateTimeField(default=timezone.now)
    order_at = models.DateTimeField(help_text="The place in playing order that it gives the match.")

    status = models.CharField(max_length=10, choices=Status, default=Status.PENDING)
    verdict = models.JSONField(null=True)
    outcome = models.JSONField(null=True)
    moves = models.CharField(max_length=64, blank=True, help_text="Equal for logs of the same play.")
    edition_revision = models.PositiveIntegerField(null=True, help_text="What it was last replayed against.")

    class Meta:
        indexes = [
            models.Index(fields=["id"], condition=Q(status="pending"), name="pending_logs"),
            models.Index(fields=["match"], condition=Q(status="waiting"), name="waiting_logs"),
        ]
        constraints = [models.UniqueConstraint(fields=["match"], condition=Q(sender=None), name="one_log_a_table")]

    @property
    def from_table(self) -> bool:
        return self.sender_id is None


class Result(models.Model):
    """A correction or a void ends a result's life, and keeps its row."""

    class Checked(models.TextChoices):
        REPLAYED = "replayed"
        SCORE_CHECKED = "score_checked"
        AGREED = "agreed"
        ENTERED = "entered"

    match = models.ForeignKey(Match, on_delete=models.PROTECT, related_name="results")
    report = models.ForeignKey(Report, on_delete=models.PROTECT, related_name="+", db_index=False)
    live = models.BooleanField(default=True)
    checked = models.CharField(max_length=15, choices=Checked)
    outcome = models.JSONField()
    draws = models.PositiveSmallIntegerField()
    before = models.JSONField(help_text="The cards that the verdict depends on, for each player checked.")
    decided_by = models.ForeignKey(Player, null=True, on_delete=models.PROTECT, related_name="+", db_index=False)
    reason = models.TextField(blank=True)
    settled_at = models.DateTimeField(default=timezone.now)
    recount = models.BooleanField(default=True, help_text="Statistics have yet to follow it. These rows are a queue.")

    class Meta:
        indexes = [models.Index(fields=["id"], condition=Q(recount=True), name="results_to_count")]
        constraints = [models.UniqueConstraint(fields=["match"], condition=Q(live=True), name="one_live_result")]


class Placing(models.Model):
    """One player's line of a result, in the form that standings read."""

    result = models.ForeignKey(Result, on_delete=models.PROTECT, related_name="placings")
    player = models.ForeignKey(Player, on_delete=models.PROTECT, related_name="+", db_index=False)
    place = models.PositiveSmallIntegerField()
    score = models.IntegerField()
    points = models.IntegerField()


class Transfer(models.Model):
    match = models.ForeignKey(Match, on_delete=models.PROTECT, related_name="+")
    number = models.CharField(max_length=3)
    giver = models.ForeignKey(Player, on_delete=models.PROTECT, related_name="+", db_index=False)
    receiver = models.ForeignKey(Player, on_delete=models.PROTECT, related_name="+", db_index=False)
    live = models.BooleanField(default=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["match"], condition=Q(live=True), name="one_live_transfer"),
            models.CheckConstraint(condition=~Q(giver=F("receiver")), name="transfers_change_hands"),
        ]


class Flag(models.Model):
    """Something about a match that an organiser should look at."""

    class Code(models.TextChoices):
        DISPUTED = "disputed"
        REPORTS_DIFFER = "reports_differ"
        RECHECK_FAILED = "recheck_failed"
        NOW_ILLEGAL = "now_illegal"
        VALUES_DIFFER = "values_differ"
        SETTLING_FAILED = "settling_failed"
        CLAIMED = "claimed"
        SEALS_DIFFER = "seals_differ"
        LEVEL_IN_BRACKET = "level_in_bracket"

    match = models.ForeignKey(Match, on_delete=models.PROTECT, related_name="flags")
    code = models.CharField(max_length=20, choices=Code)
    message = models.TextField()
    raised_by = models.ForeignKey(Player, null=True, on_delete=models.PROTECT, related_name="+", db_index=False)
    raised_at = models.DateTimeField(default=timezone.now)
    cleared_at = models.DateTimeField(null=True)


class CardValues(models.Model):
    """An edition as it stood when games started, since values can be typed in later. A row never changes."""

    digest = models.CharField(max_length=64, primary_key=True)
    body = models.TextField(help_text="The game, the edition's slug and its data, as JSON.")


class LiveTable(models.Model):
    """What live play started from. With its moves it gives every position: see `matches.positions`."""

    match = models.OneToOneField(Match, primary_key=True, on_delete=models.PROTECT, related_name="live_table")
    setup = models.TextField(help_text="An `engine.live.Setup` as JSON. Its seed and its cards are secret.")
    card_values = models.ForeignKey(CardValues, on_delete=models.PROTECT, related_name="+", db_index=False)
    digest = models.CharField(max_length=64, help_text="Names its first position. Secret.")
    move_seconds = models.PositiveIntegerField(null=True)
    outages = models.JSONField(default=list, help_text="When the server was down. Only the heartbeat writes it.")


class Move(models.Model):
    """One accepted step at a live table. Rows are only ever added."""

    table = models.ForeignKey(LiveTable, on_delete=models.PROTECT, related_name="moves", db_index=False)
    number = models.PositiveIntegerField()
    step = models.TextField(help_text="A `matches.positions.folding.Step` as JSON. Secret.")
    digest = models.CharField(max_length=64, help_text="Names the position that it leads to. Secret.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "number"], name="one_move_a_number")]


class Heartbeat(models.Model):
    """When a server was last known to be taking moves. Its one row exists only while a clock runs."""

    at = models.DateTimeField()


class Rerank(models.Model):
    """A scope's results have changed since its tables were stored."""

    scope = models.ForeignKey(Scope, on_delete=models.PROTECT, related_name="+")
    matches = models.JSONField(null=True, help_text="The ids of those whose results are all that has changed.")
    event = models.BigIntegerField(null=True, help_text="The id of the event that is all that has changed.")
