"""Dropping a player who keeps not turning up."""

from changes.recording import accounts_among
from leagues.dated.no_shows import no_show_counts
from leagues.events.lifecycle import event_record
from leagues.events.waiting_list import places_fill
from leagues.models import Entry, Event, Pairing
from leagues.roll import staff_accounts


def repeaters_drop(event: Event, pairing: Pairing) -> list[Entry]:
    """Of those who have just forfeited this table. So whoever staff take back stays until they miss another."""
    most = event.league.drop_after
    if not (most and pairing.absent):
        return []
    counts = no_show_counts([event])
    absent = event.entries.filter(pk__in=pairing.absent, status=Entry.Status.REGISTERED).select_related("player")
    dropped = [each for each in absent if counts[each.pk] >= most and pairing.round.number not in each.away]
    for entry in dropped:
        entry.status = Entry.Status.DROPPED
        entry.save(update_fields=["status"])
        places_fill(event)
        told = {*accounts_among([entry.player]), *staff_accounts(event.league)}
        player, count = entry.player.username, counts[entry.pk]
        event_record(event, "no_show.dropped", actor=None, concerns=told, player=player, no_shows=count)
    return dropped
