"""Entering an event, checking in, and leaving."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from changes.recording import accounts_among
from common.refusals import BadInput, Conflict, NotFound
from leagues.events.lifecycle import event_lock, event_record, event_reread, require_unclosed
from leagues.events.progress import progress_of, seated_entries
from leagues.events.rounds.awarded_byes import byes_catch_up, byes_change
from leagues.events.rounds.swaps import latecomer_seat
from leagues.events.waiting_list import longest_waiting_admit, places_fill, places_free
from leagues.members.membership import member_join
from leagues.models import Adjustment, Division, Entry, Event
from matches.cases import Actor


class NoShows(NamedTuple):
    players: list[Player]
    waiting: list[Player]
    """Those whom this took off the waiting list, or put back on it."""


def entry_of(event: Event, player: Player) -> Entry:
    if entry := event.entries.select_related("player").filter(player=player).first():
        return entry
    raise NotFound("not_entered", f"{player} is not entered in {event.name}.", about=[player])


@transaction.atomic
def entry_register(*, player: Player, event: Event, code: str = "", check_in: bool = False) -> Entry:
    """A player's own act, which joins the league too. In a full event, or after the first round, they wait."""
    member_join(player=player, league=event.league, code=code)
    event_reread(event)
    require_unclosed(event)
    entry = event.entries.filter(player=player).first() or Entry(event=event, player=player)
    if entry.status not in (Entry.Status.REGISTERED, Entry.Status.WAITING):
        if event.is_final:
            raise Conflict("by_qualification", f"{event.name} is for those who qualified. Ask an organiser.")
        if Division.objects.filter(event=event).exists():
            raise Conflict("by_draw", f"{event.name} is for those who were drawn into it. Ask an organiser.")
        _require_not_disqualified(event, [player])
        free = places_free(event)
        walk_in = event.status == Event.Status.PLANNED or not event.format.has_rounds
        entry.status = Entry.Status.REGISTERED if walk_in and (free is None or free > 0) else Entry.Status.WAITING
        entry.queued_at, entry.promoted = timezone.now(), False
        event_record(
            event, "players.entered", actor=player, concerns=[player.pk], players=[player.username], status=entry.status
        )
    elif check_in and not entry.checked_in:
        event_record(event, "player.checked_in", actor=player, concerns=[player.pk], player=player.username)
    entry.checked_in = entry.checked_in or check_in
    entry.save()
    return entry


@transaction.atomic
def entries_admit(
    *, actor: Actor, event: Event, players: Sequence[Player], check_in: bool = False, over_cap: bool = False
) -> list[Entry]:
    """Staff enter members, let them in from the waiting list, or take them back after a drop."""
    event_lock(event)
    require_unclosed(event)
    members = set(event.league.members.filter(plays=True).values_list("player", flat=True))
    for index, player in enumerate(players):
        if player.pk not in members:
            message = f"{player} has not joined {event.league.name}. Invite them, or add them as a guest."
            raise BadInput.at(f"/players/{index}", "not_a_member", message, about=[player])
    _require_not_disqualified(event, players)
    _require_no_other_division(event, players)
    known = {entry.player_id: entry for entry in event.entries.select_related("player")}
    entries = [known.get(player.pk) or Entry(event=event, player=player) for player in players]
    free, arriving = places_free(event), list[Entry]()
    for entry in entries:
        entry.checked_in = entry.checked_in or check_in
        if entry.is_in:
            continue
        if over_cap or free is None or free > len(arriving):
            entry.status, entry.promoted = Entry.Status.REGISTERED, False
            arriving.append(entry)
        elif entry.status != Entry.Status.WAITING:
            entry.status, entry.queued_at = Entry.Status.WAITING, timezone.now()
    Entry.objects.bulk_update(
        [entry for entry in entries if entry.pk], ["status", "checked_in", "promoted", "queued_at"]
    )
    Entry.objects.bulk_create(entry for entry in entries if not entry.pk)
    if event.status == Event.Status.RUNNING and event.format.has_rounds:
        _arrive_late(event, arriving, actor)
    event_record(
        event,
        "players.entered",
        actor=actor.player,
        concerns=accounts_among(players),
        told=accounts_among(entry.player for entry in arriving),
        players=[player.username for player in players],
    )
    return entries


@transaction.atomic
def entry_update(*, actor: Player, event: Event, player: Player, **changes: Any) -> Entry:
    event_lock(event)
    entry = entry_of(event, player)
    byes_before = entry.awarded_byes
    for name, value in changes.items():
        setattr(entry, name, value)
    entry.save()
    if entry.awarded_byes != byes_before:
        byes_change(event, entry, was=byes_before, actor=actor)
    event_record(
        event, "entry.changed", actor=actor, concerns=accounts_among([player]), player=player.username, now=changes
    )
    return entry


@transaction.atomic
def entry_drop(*, actor: Player, event: Event, player: Player) -> Entry:
    """From the next round on. A table that they are at stays open, since they may have played it."""
    event_lock(event)
    entry = entry_of(event, player)
    if entry.status != Entry.Status.DROPPED:
        require_unclosed(event)
        entry.status = Entry.Status.DROPPED
        entry.save()
        places_fill(event)
        event_record(event, "player.dropped", actor=actor, concerns=accounts_among([player]), player=player.username)
    return entry


@transaction.atomic
def no_shows_drop(*, actor: Player, event: Event) -> NoShows:
    """Everyone who has neither checked in nor been paired. Those who wait and are here take their places."""
    event_lock(event)
    require_unclosed(event)
    absent = event.entries.filter(checked_in=False, status__in=(Entry.Status.REGISTERED, Entry.Status.WAITING))
    entries = list(absent.exclude(pk__in=seated_entries(event)).select_related("player").order_by("id"))
    event.entries.filter(pk__in=[entry.pk for entry in entries]).update(status=Entry.Status.NO_SHOW)
    players = [entry.player for entry in entries]
    event_record(
        event, "no_shows.dropped", actor=actor, concerns=accounts_among(players), players=list(map(str, players))
    )
    return NoShows(players, [entry.player for entry in places_fill(event)])


@transaction.atomic
def no_shows_restore(*, actor: Actor, event: Event) -> NoShows:
    """Put everyone back in the order in which they registered, as far as the cap allows."""
    event_lock(event)
    require_unclosed(event)
    in_order = event.entries.select_related("player").order_by("queued_at", "id")
    absent = list(in_order.filter(status=Entry.Status.NO_SHOW))
    stand_ins, told = [], accounts_among(entry.player for entry in absent)
    if absent and event.status == Event.Status.PLANNED:
        stand_ins = list(in_order.filter(status=Entry.Status.REGISTERED, promoted=True))
    event.entries.filter(pk__in=[entry.pk for entry in absent + stand_ins]).update(status=Entry.Status.WAITING)
    if event.status == Event.Status.PLANNED:
        let_in = longest_waiting_admit(event)
        event.entries.filter(pk__in=[entry.pk for entry in absent]).update(promoted=False)
        stand_ins = [entry for entry in stand_ins if entry not in let_in]
    elif absent:
        entries = entries_admit(actor=actor, event=event, players=[entry.player for entry in absent])
        told = accounts_among(entry.player for entry in entries if not entry.is_in)  # The rest have just been told.
    players = [entry.player for entry in absent]
    event_record(
        event,
        "no_shows.restored",
        actor=actor.player,
        concerns=accounts_among(players),
        told=told,
        players=list(map(str, players)),
    )
    if waiting := accounts_among(entry.player for entry in stand_ins):
        event_record(event, "places.taken_back", actor=actor.player, concerns=waiting)
    return NoShows(players, [entry.player for entry in stand_ins])


def _arrive_late(event: Event, entries: Sequence[Entry], actor: Actor) -> None:
    progress = progress_of(event)
    if not progress.rounds:
        return
    for entry in entries:
        byes_catch_up(progress, entry, actor=actor.player)
        view = progress.view()
        if entry.player.username in view.seeds or latecomer_seat(progress, entry, actor=actor):
            continue
        if not event.format.takes_latecomers(view):
            message = f"The draw of {event.name} is made, and has no place for {entry.player}. Undo it to add them."
            raise Conflict("too_late_to_enter", message, about=[entry.player])


def _require_no_other_division(event: Event, players: Sequence[Player]) -> None:
    if not Division.objects.filter(event=event).exists():
        return
    others = Entry.objects.filter(event__league=event.league, event__division__isnull=False).exclude(event=event)
    if entry := others.filter(player__in=players, status=Entry.Status.REGISTERED).first():
        message = f"{entry.player} is in {entry.event.name}, and can be in only one division. Drop them from it first."
        raise Conflict("in_another_division", message, about=[entry.player])


def _require_not_disqualified(event: Event, players: Sequence[Player]) -> None:
    barred = event.adjustments.filter(kind=Adjustment.Kind.DISQUALIFICATION, withdrawn=False).select_related("player")
    for adjustment in barred:
        if adjustment.player in players:
            message = f"{adjustment.player} is disqualified. Withdraw the penalty first."
            raise Conflict("disqualified", message, about=[adjustment.player])
