from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils import timezone


class User(AbstractUser):
    """Someone who can sign in. `is_staff` makes them a site administrator."""


class Player(models.Model):
    """Someone who sits at tables and owns cards. A guest is a player with no user."""

    user = models.OneToOneField(User, null=True, on_delete=models.PROTECT, related_name="player")
    username = models.CharField(max_length=80)
    # Folded in Python, because SQLite compares only ASCII without case.
    folded_username = models.CharField(max_length=240, unique=True)
    name = models.CharField(max_length=80, blank=True, help_text="For their leagues. Two players can share one.")
    nickname = models.CharField(max_length=80, blank=True, help_text="For public pages.")
    closed = models.BooleanField(default=False, help_text="Their account is, and only their record remains.")
    time_zone = models.CharField(max_length=60, blank=True, default="", help_text="Blank for that of each league.")
    contact = models.CharField(max_length=120, blank=True, default="", help_text="For opponents in dated rounds.")
    calendar_key = models.CharField(max_length=30, blank=True, default="", help_text="Blank until they ask for a feed.")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["calendar_key"], condition=~models.Q(calendar_key=""), name="one_feed_a_key"
            )
        ]

    def __str__(self) -> str:
        return self.username

    @property
    def is_guest(self) -> bool:
        return self.user_id is None


class TokenTerms(models.Model):
    """What an API token is called, and how far it reaches. Never deleted without its token."""

    token = models.OneToOneField("knox.AuthToken", primary_key=True, on_delete=models.CASCADE, related_name="terms")
    name = models.CharField(max_length=80, blank=True)
    read_only = models.BooleanField(default=False)
    # A plain number, since scopes belong to a package above this one. No later league can take it over.
    scope_id = models.BigIntegerField(null=True, help_text="That of the only league that it reaches.")
    league = models.CharField(max_length=60, blank=True, help_text="That league's slug, to show.")


class OneTimeLink(models.Model):
    class Purpose(models.TextChoices):
        CLAIM = "claim"
        RESET = "reset"

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+", db_index=False)
    purpose = models.CharField(max_length=10, choices=Purpose)
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "purpose"], name="one_link_a_purpose")]


class Attempt(models.Model):
    """One try at something that is throttled. In the database, so that every server counts the same."""

    subject = models.CharField(max_length=64)
    expires_at = models.DateTimeField()

    class Meta:
        indexes = [models.Index(fields=["subject", "expires_at"])]


class AuditEntry(models.Model):
    """Who did what. Written in the transaction of the change, and never altered."""

    at = models.DateTimeField(default=timezone.now)
    actor = models.ForeignKey(Player, null=True, on_delete=models.PROTECT, related_name="+", db_index=False)
    action = models.CharField(max_length=40)
    subject = models.CharField(max_length=100)
    # A plain number, since scopes belong to a package above this one.
    scope_id = models.BigIntegerField(null=True)
    details = models.JSONField(default=dict)

    class Meta:
        indexes = [models.Index(fields=["scope_id", "id"])]
