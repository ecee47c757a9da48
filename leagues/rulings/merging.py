"""Joining a guest's record to that of a member who is the same person."""

from typing import Any

import msgspec
from django.db import transaction

from accounts.models import Player
from accounts.players import require_reachable
from changes.recording import accounts_among
from common.refusals import BadInput, Conflict
from leagues.events.progress import seated_entries
from leagues.lifecycle import league_lock, league_record
from leagues.members.membership import apart_set, joined_to_play, member_of
from leagues.models import Entry, Event, League, Member, Merge
from leagues.roll import member_or_leaver
from leagues.rulings.merge_notes import Before, MergedEntry, Standing
from matches.queue import reranks_request
from matches.setup.reseating import seats_hand_over


@transaction.atomic
def record_merge(*, actor: Player, league: League, guest: Player, player: Player) -> Merge:
    """In one league. The guest may have been removed from it, but whoever takes their record is a member now."""
    league_lock(league)
    old, new = member_or_leaver(league, guest), member_of(league, player)
    require_guest(old)
    if old == new:
        raise BadInput.at("/into", "same_player", "Name the member that this guest's record belongs to.")
    if not (new.plays or old.has_left or new.founder or actor == player):
        # The merge would make them play, and so show their collection to the organisers.
        message = f"{player} does not play in {league.name}. Give them the guest's claim link instead."
        raise Conflict("must_join", message, about=[player])
    return members_merge(actor, old, new, claimed=False)


def members_merge(actor: Player, old: Member, new: Member, *, claimed: bool) -> Merge:
    """Hold their league. A removed guest's record brings nobody into it."""
    league, guest, player = old.league, old.player, new.player
    require_reachable([player])
    _require_one_division(league, guest, player)
    moved = seats_hand_over(scope_id=league.scope_id, guest=guest, player=player)
    adjustments = league.adjustments.filter(player=guest)
    before = Before(
        name=old.shown.name,
        nickname=old.shown.nickname,
        guest=Standing.of(old),
        member=Standing.of(new),
        guest_apart=kept_apart(old),
        member_apart=kept_apart(new),
        matches=moved.matches,
        resets=moved.resets,
        entries=_entries_merge(league, guest, player),
        adjustments=list(adjustments.values_list("id", flat=True)),
    )
    adjustments.update(player=player)
    apart = {*before.guest_apart, *before.member_apart} - {guest.pk, player.pk}
    apart_set(new, list(league.members.filter(player__in=apart)))
    new.fixed_table = new.fixed_table or old.fixed_table
    if not old.has_left:
        league.invitations.filter(player=player).delete()
        new.plays, new.left_at = True, None
    new.save()
    old.delete()
    if not guest.memberships.exists():  # The name is now the account's to change or erase.
        Player.objects.filter(pk=guest.pk).update(name="", nickname="")
    league_record(
        league,
        "record.merged",
        actor=actor,
        concerns=accounts_among([player]),
        guest=guest.username,
        player=player.username,
    )
    if not old.has_left:
        joined_to_play.send(None, league=league, player=player)
    reranks_request([league.scope_id])  # A rating that is carried over changes hands, though no match may have.
    return league.merges.create(guest=guest, player=player, claimed=claimed, before=msgspec.to_builtins(before))


def kept_apart(member: Member) -> list[int]:
    return list(member.apart.values_list("other__player", flat=True))


def rounds_paired(event: Event) -> int:
    return event.rounds.exclude(published_at=None).count()


def require_guest(member: Member) -> None:
    if not member.player.is_guest:
        message = f"{member.player} has an account. Only a guest's record can be handed over."
        raise Conflict("not_a_guest", message, about=[member.player])


def _require_one_division(league: League, guest: Player, player: Player) -> None:
    places = Entry.objects.filter(event__league=league, event__division__isnull=False, status=Entry.Status.REGISTERED)
    if len(set(places.filter(player__in=[guest, player]).values_list("event", flat=True))) > 1:
        message = f"{guest} and {player} are in different divisions. Staff have to drop one of them first."
        raise Conflict("in_another_division", message, about=[guest, player])


def _entries_merge(league: League, guest: Player, player: Player) -> list[MergedEntry]:
    entries = Entry.objects.filter(event__league=league).select_related("event")
    own = {entry.event_id: entry for entry in entries.filter(player=player)}
    merged = []
    for entry in entries.filter(player=guest):
        twin = own.get(entry.event_id)
        guests, members = _columns(entry), _columns(twin) if twin else None
        if twin:
            seated = seated_entries(entry.event, previews_too=True)
            if entry.pk in seated and twin.pk in seated:
                message = f"{guest} and {player} were both paired in {entry.event.name}, so they are two people."
                raise Conflict("players_met", message, about=[guest, player])
            spare, entry = (
                (twin, entry) if entry.pk in seated or (entry.is_in and twin.pk not in seated) else (entry, twin)
            )
            entry.paid, entry.checked_in = entry.paid or spare.paid, entry.checked_in or spare.checked_in
            entry.away = sorted({*entry.away, *spare.away})
            spare.delete()
        entry.player = player
        entry.save()
        merged.append(MergedEntry(entry.pk, guests, members, rounds_paired(entry.event)))
    return merged


def _columns(entry: Entry) -> dict[str, Any]:
    return dict(Entry.objects.values().get(pk=entry.pk))
