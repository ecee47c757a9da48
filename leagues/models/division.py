from django.db import models

from accounts.models import Player
from leagues.models.event import Event


class Division(models.Model):
    """An event as one rung of its league's ladder. Its fixtures and its table are the event's."""

    event = models.OneToOneField(Event, primary_key=True, on_delete=models.CASCADE, related_name="division")
    tier = models.PositiveSmallIntegerField(help_text="1 is the top.")
    promoted = models.PositiveSmallIntegerField(help_text="How many go up from it.")
    relegated = models.PositiveSmallIntegerField(help_text="How many go down from it.")
    drawn_from = models.JSONField(null=True, help_text="The last season's tables, as they stood when it was drawn.")


class HeldPlace(models.Model):
    """For someone who is invited to the season. It becomes an entry if they join before the division starts."""

    division = models.ForeignKey(Division, on_delete=models.CASCADE, related_name="held_places")
    player = models.ForeignKey(Player, on_delete=models.PROTECT, related_name="held_places")
    seed = models.PositiveIntegerField()
