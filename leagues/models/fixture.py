from datetime import datetime, timedelta

from django.db import models
from django.db.models import Q

from leagues.models.event import Pairing, Round
from matches.models import Match


class Fixture(models.Model):
    """The deadline of a match in a dated round, and when its players will meet.

    It outlives a forfeit, which voids the match, so that staff can still see who proposed what.
    Every write to it, or to what hangs from it, holds its players' locks.
    """

    match = models.OneToOneField(Match, primary_key=True, on_delete=models.CASCADE, related_name="fixture")
    round = models.ForeignKey(Round, on_delete=models.CASCADE, related_name="fixtures")
    pairing = models.ForeignKey(Pairing, on_delete=models.CASCADE, related_name="fixtures")
    due_at = models.DateTimeField(help_text="Its round's, unless it has been extended.")
    meets_at = models.DateTimeField(null=True, help_text="The time that all its players have agreed.")
    place = models.CharField(max_length=80, blank=True, help_text="The agreed venue. Blank is online.")

    next_at = models.DateTimeField(null=True, help_text="When the sweep next looks at it.")
    reminded = models.JSONField(default=dict, help_text="For each reminder that is dealt with, the time it was about.")
    seconds_lost = models.PositiveIntegerField(default=0, help_text="To outages that have not moved `due_at`.")
    unplayed = models.CharField(max_length=12, blank=True, help_text="The league's rule that was applied to it.")

    class Meta:
        indexes = [models.Index(fields=["next_at"], condition=Q(next_at__isnull=False), name="fixtures_to_sweep")]

    def rule_falls_at(self, grace_hours: int) -> datetime:
        """When the league's rule for an unplayed match is applied to it."""
        return self.due_at + timedelta(hours=grace_hours, seconds=self.seconds_lost)


class Uptime(models.Model):
    """When players could last reach a server. Its one row exists only while a dated event needs it."""

    at = models.DateTimeField()
