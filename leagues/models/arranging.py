from datetime import datetime

from django.db import models
from django.utils import timezone

from accounts.models import Player
from leagues.models.fixture import Fixture


class ArrangingStep(models.Model):
    """One thing that a player said in arranging a match. Only its players and staff see it."""

    class Kind(models.TextChoices):
        PROPOSED = "proposed"
        ACCEPTED = "accepted"
        AGREED = "agreed"
        CANCELLED = "cancelled"
        NOTED = "noted"

    fixture = models.ForeignKey(Fixture, on_delete=models.CASCADE, related_name="steps")
    player = models.ForeignKey(Player, on_delete=models.PROTECT, related_name="arranging_steps")
    kind = models.CharField(max_length=10, choices=Kind)
    answers = models.ForeignKey(
        "self", null=True, on_delete=models.CASCADE, related_name="+", help_text="The proposal that it is about."
    )
    times = models.JSONField(default=list, help_text="In UTC, and in order.")
    place = models.CharField(max_length=80, blank=True, help_text="One of the league's venues. Blank is online.")
    note = models.TextField(blank=True)
    at = models.DateTimeField(default=timezone.now)

    @property
    def moments(self) -> list[datetime]:
        return [datetime.fromisoformat(time) for time in self.times]
