from django.db import models
from django.utils import timezone

from accounts.models import Player
from collection.models import Edition, Scope


class League(models.Model):
    """A season. Each match copies the terms as they stand when it is set up."""

    class EarlyReset(models.TextChoices):
        ORGANISER = "organiser"
        WHEN_SHORT = "when_short"

    slug = models.SlugField(max_length=60, unique=True)
    name = models.CharField(max_length=120)
    game = models.CharField(max_length=30)
    edition = models.ForeignKey(Edition, on_delete=models.PROTECT, related_name="leagues")
    scope = models.OneToOneField(Scope, on_delete=models.PROTECT, related_name="league")
    created_at = models.DateTimeField(default=timezone.now)

    best_of = models.PositiveSmallIntegerField(default=1)
    mode = models.CharField(max_length=20, default="standard")
    cycle = models.BooleanField(default=False)
    wagers = models.BooleanField(default=False)
    check_ownership = models.BooleanField(default=False)
    confirm_hours = models.PositiveSmallIntegerField(null=True, default=48)
    early_reset = models.CharField(max_length=12, choices=EarlyReset, default=EarlyReset.ORGANISER)


class Member(models.Model):
    class Role(models.TextChoices):
        OWNER = "owner"
        ORGANISER = "organiser"
        PLAYER = "player"

    ORGANISING = (Role.OWNER, Role.ORGANISER)

    league = models.ForeignKey(League, on_delete=models.PROTECT, related_name="members", db_index=False)
    player = models.ForeignKey(Player, on_delete=models.PROTECT, related_name="memberships")
    role = models.CharField(max_length=10, choices=Role, default=Role.PLAYER)
    plays = models.BooleanField(help_text="False for staff who have not joined to play.")
    borrowed_deck = models.BooleanField(default=False)
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["league", "player"], name="one_membership")]


class Table(models.Model):
    """A league's standings as last worked out. Only the drain writes them."""

    league = models.OneToOneField(League, on_delete=models.PROTECT, related_name="table")
    rows = models.JSONField(default=list)
    version = models.PositiveIntegerField(default=0)
    rests_until = models.DateTimeField(null=True, help_text="Keeps a huge table from hogging a worker.")
