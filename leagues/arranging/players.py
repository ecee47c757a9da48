"""What a player keeps for arranging matches: a time zone, a contact line and a calendar's key."""

from django.db import transaction

from accounts.models import Player
from changes.recording import change_record
from leagues.arranging.steps import arrangements_leave
from leagues.lifecycle import require_time_zone
from leagues.models.league import new_code
from matches.models import Match


@transaction.atomic
def availability_set(*, player: Player, time_zone: str | None = None, contact: str | None = None) -> None:
    """What is None stays as it is."""
    if time_zone:
        require_time_zone(time_zone)
    given = {"time_zone": time_zone, "contact": contact and contact.strip()}
    changed = {name: value for name, value in given.items() if value not in (None, getattr(player, name))}
    if not changed:
        return
    for name, value in changed.items():
        setattr(player, name, value)
    player.save(update_fields=list(changed))
    opponents = Player.objects.filter(seats__match__in=matches_to_arrange(player), user__isnull=False)
    concerns = {player.pk, *opponents.values_list("id", flat=True)}
    change_record("availability.set", f"availability:{player.pk}", actor=player, concerns=concerns)


@transaction.atomic
def calendar_key_set(*, player: Player, wanted: bool) -> None:
    """Either way, the old address stops working."""
    player.calendar_key = new_code() if wanted else ""
    player.save(update_fields=["calendar_key"])
    change_record("availability.set", f"availability:{player.pk}", actor=player, concerns=[player.pk])


def arranging_erase(player: Player) -> None:
    """Hold the locks of `matches_to_arrange`. The times that they proposed stay, since a forfeit can rest on them."""
    arrangements_leave(player, matches_to_arrange(player))
    player.arranging_steps.update(note="")
    player.entries.update(away=[])
    player.time_zone = player.contact = player.calendar_key = ""
    player.save(update_fields=["time_zone", "contact", "calendar_key"])


def matches_to_arrange(player: Player) -> list[int]:
    seats = player.seats.filter(match__dated=True, match__status=Match.Status.OPEN)
    return list(seats.values_list("match", flat=True))
