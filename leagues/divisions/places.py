"""Who has a place in which division, and the places that are held for those who have yet to join."""

from collections.abc import Sequence
from typing import Any

from accounts.models import Player
from leagues.divisions.ladder import Rung
from leagues.events.lifecycle import event_record
from leagues.models import Entry, Event, HeldPlace, League


def places_of(ladder: Sequence[Rung]) -> dict[str, int]:
    """Each one's tier by username, whether they are entered or their place is held, in the order of their seeds."""
    tiers = {rung.event.pk: rung.tier for rung in ladder}
    entered = Entry.objects.filter(event__in=tiers, status=Entry.Status.REGISTERED)
    rows = [
        *entered.values_list("seed", "player__username", "event"),
        *HeldPlace.objects.filter(division__in=tiers).values_list("seed", "player__username", "division"),
    ]
    rows.sort(key=lambda row: (row[0] is None, row[0] or 0, row[1]))
    return {name: tiers[event_id] for _, name, event_id in rows}


def held_place_take(*, league: League, player: Player, **_: Any) -> None:
    """Hears `joined_to_play`. The place lapses if its division has started, or they have one already."""
    held = HeldPlace.objects.filter(player=player, division__event__league=league)
    place = held.select_related("division__event").first()
    if place is None:
        return
    held.delete()
    event = place.division.event
    placed = player.entries.filter(event__league=league, event__division__isnull=False, status=Entry.Status.REGISTERED)
    if event.status != Event.Status.PLANNED or placed.exists():
        return
    event.entries.update_or_create(player=player, defaults={"status": Entry.Status.REGISTERED, "seed": place.seed})
    event_record(event, "players.entered", actor=player, concerns=[player.pk], players=[player.username])
