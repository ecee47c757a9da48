"""A season's final, seeded from its table."""

from django.db import transaction

from accounts.models import Player
from changes.recording import accounts_among
from common.refusals import Conflict
from engine.tournament.last_stage import Qualifiers, qualifiers
from leagues.events.lifecycle import event_lock, event_record
from leagues.events.progress import Progress
from leagues.models import Division, Entry, Event
from leagues.standings.compute import standings_compute


@transaction.atomic
def final_seed(*, actor: Player, event: Event, size: int) -> Qualifiers:
    """Enter the top of the table, in its order. Doing it again passes over whoever has dropped."""
    event_lock(event)
    if Division.objects.filter(event=event).exists():
        raise Conflict("is_division", f"{event.name} is a division. Plan another event for the final.")
    if event.status != Event.Status.PLANNED:
        raise Conflict("event_started", f"{event.name} has started. Undo its rounds to seed it again.")
    entries = {entry.player.username: entry for entry in event.entries.select_related("player")}
    members = {m.player.username: m.player for m in event.league.members.filter(plays=True).select_related("player")}
    gone = {name for name, entry in entries.items() if entry.status in (Entry.Status.DROPPED, Entry.Status.NO_SHOW)}
    rows = standings_compute(event.league).rows
    able = [row for row in rows if row.played and row.player in members and row.player not in gone]
    if size > len(able):
        message = (
            f"A final of {size} needs {size} players, and the table has {len(able)} who can come. Make it smaller."
        )
        raise Conflict("cut_too_large", message)
    best = qualifiers(Progress(event).view(), able, size)
    already = {name for name, entry in entries.items() if entry.is_in and event.is_final}
    for name in entries.keys() - gone:
        entries[name].status, entries[name].seed = Entry.Status.WAITING, None
    for seed, name in enumerate(best.players, start=1):
        entry = entries.setdefault(name, Entry(event=event, player=members[name]))
        entry.status, entry.seed = Entry.Status.REGISTERED, seed
    Entry.objects.bulk_update([entry for entry in entries.values() if entry.pk], ["status", "seed"])
    Entry.objects.bulk_create(entry for entry in entries.values() if not entry.pk)
    event.is_final, event.cap = True, size
    event.save()
    concerns = accounts_among(members[name] for name in entries if name in members)
    told = accounts_among(members[name] for name in best.players if name not in already)
    event_record(
        event, "final.seeded", actor=actor, concerns=concerns, told=told, players=best.players, by_lot=best.by_lot
    )
    return best
