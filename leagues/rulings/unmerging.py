"""Parting a guest's record again from the member who was given it, or who claimed it."""

from typing import NamedTuple

import msgspec
from django.db import transaction

from accounts.models import Player
from changes.recording import accounts_among
from common.refusals import Conflict, NotFound
from leagues.lifecycle import league_lock, league_record
from leagues.members.membership import apart_set, has_record
from leagues.models import Entry, Event, League, Member, Merge, Pairing
from leagues.rulings.merge_notes import Before, MergedEntry
from leagues.rulings.merging import kept_apart, rounds_paired
from matches.queue import reranks_request
from matches.setup.reseating import Handed, seats_hand_back


class Parted(NamedTuple):
    matches: int
    leaves: bool
    """The member was in the league only through their claim."""


def merge_numbered(league: League, merge_id: int) -> Merge:
    if merge := league.merges.select_related("guest", "player").filter(pk=merge_id).first():
        return merge
    raise NotFound("unknown_merge", f"This league has no merge {merge_id}. It may have been undone already.")


def before_merge(merge: Merge) -> Before:
    return msgspec.convert(merge.before, Before)


@transaction.atomic
def merge_undo(*, actor: Player, league: League, merge_id: int) -> Parted:
    """An entry goes back whole, with the rounds played since: one place in an event cannot be two people's."""
    league_lock(league)
    merge = merge_numbered(league, merge_id)
    before, guest, player = before_merge(merge), merge.guest, merge.player
    if league.merges.filter(guest=player).exists():
        raise _merged_again()
    returned = [entry for each in before.entries if (entry := _entry_part(merge, each))]
    matches = {*before.matches, *(match_id for entry in returned for match_id in _matches_of(entry))}
    handed = Handed(sorted(matches), before.resets)
    moved = seats_hand_back(scope_id=league.scope_id, guest=guest, player=player, handed=handed)
    adjustments = league.adjustments.filter(player=player)
    adjustments.filter(pk__in=before.adjustments).update(player=guest)
    adjustments.filter(event__in=[each.event_id for each in returned], given_at__gt=merge.merged_at).update(
        player=guest
    )
    leaves = _member_restore(merge, before)
    _guest_restore(merge, before)
    merge.delete()
    league_record(
        league,
        "merge.undone",
        actor=actor,
        concerns=accounts_among([player]),
        guest=guest.username,
        player=player.username,
        matches=moved,
    )
    reranks_request([league.scope_id])
    return Parted(moved, leaves)


def _entry_part(merge: Merge, merged: MergedEntry) -> Entry | None:
    """Returns the entry that was kept, if it is the guest's."""
    # A new draw can have moved it to another division.
    kept = Entry.objects.filter(pk=merged.kept, player=merge.player, event__league=merge.league_id).first()
    if kept is None:
        if Event.objects.filter(pk=merged.guests["event_id"], league=merge.league_id).exists():
            raise _merged_again()
        return None
    is_guests = kept.pk == merged.guests["id"]
    if is_guests:
        kept.player = merge.guest
    if merged.members is None:
        kept.save()
        return kept
    own, spare = (merged.guests, merged.members) if is_guests else (merged.members, merged.guests)
    for mark in ("paid", "checked_in"):
        if spare[mark] and not own[mark]:
            setattr(kept, mark, False)
    kept.away = [number for number in kept.away if number in own.get("away", ()) or number not in spare.get("away", ())]
    kept.save()
    restored = Entry(**spare | {"id": None, "event_id": kept.event_id})
    if restored.is_in and rounds_paired(kept.event) > merged.rounds_paired:
        restored.status = Entry.Status.DROPPED  # Rounds went by without it. Staff can admit them as a latecomer.
    restored.save()
    return kept if is_guests else None


def _matches_of(entry: Entry) -> list[int]:
    tables = Pairing.objects.filter(round__event=entry.event_id).values_list("entries", "match")
    return [match_id for entries, match_id in tables if match_id and entry.pk in entries]


def _member_restore(merge: Merge, before: Before) -> bool:
    """What has been changed since the merge stays. Returns whether this takes them out of the league."""
    league, player, was = merge.league, merge.player, before.member
    member = league.members.filter(player=player).first()
    if member is None:
        return False
    inherited = set(before.guest_apart) - set(before.member_apart)
    apart_set(member, list(league.members.filter(player__in=set(kept_apart(member)) - inherited)))
    if member.fixed_table == before.guest.fixed_table:
        member.fixed_table = member.fixed_table and was.fixed_table
    took_part = (
        player.seats.filter(match__scope=league.scope_id, match__created_at__gt=merge.merged_at).exists()
        or player.entries.filter(event__league=league, queued_at__gt=merge.merged_at).exists()
        or league.merges.filter(player=player, pk__gt=merge.pk).exists()
    )
    leaves = False
    if not (was.plays or took_part or member.has_left):
        leaves = was.left_at is not None and member.role == Member.Role.PLAYER
        member.plays, member.left_at = False, was.left_at if leaves else None
    member.save()
    if member.has_left and not has_record(league, player):
        if player.is_guest:
            Member.objects.filter(pk=member.pk).update(unlisted=True)
        else:
            member.delete()
    return leaves


def _guest_restore(merge: Merge, before: Before) -> None:
    league, guest, names = merge.league, merge.guest, {"name": before.name, "nickname": before.nickname}
    if not guest.memberships.exists():
        Player.objects.filter(pk=guest.pk).update(**names)
        guest.refresh_from_db()
    own_names = {field: value for field, value in names.items() if getattr(guest, field) != value}
    member = league.members.create(player=guest, own_names=own_names, **msgspec.structs.asdict(before.guest))
    apart_set(member, list(league.members.filter(player__in=before.guest_apart)))


def _merged_again() -> Conflict:
    return Conflict("later_merge", "A later merge has built on this one. Undo that first.")
