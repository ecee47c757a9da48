"""Joining a guest's record to the account of the same person."""

from django.db import transaction

from accounts.links import Purpose, link_issue, link_use
from accounts.models import Player
from accounts.players import require_reachable
from common.locking import Lockable, lock
from common.refusals import BadInput, Conflict
from leagues.events.progress import seated_entries
from leagues.lifecycle import league_audit, league_lock
from leagues.membership import apart_set, member_of
from leagues.models import Entry, League, Member
from matches.reseating import seats_hand_over


@transaction.atomic
def claim_link_issue(*, actor: Player, league: League, guest: Player) -> str:
    _require_guest(member_of(league, guest))
    league_audit(league, "claim_link_issued", actor=actor, player=guest.username)
    return link_issue(guest, Purpose.CLAIM)


@transaction.atomic
def guest_claim(*, player: Player, code: str) -> list[League]:
    """The account takes the guest's place in every league, which it thereby joins."""
    guest = link_use(code, Purpose.CLAIM)
    leagues = list(League.objects.filter(members__player=guest).order_by("id"))
    lock(Lockable.LEAGUE, [league.pk for league in leagues])
    for league in leagues:
        Member.objects.get_or_create(league=league, player=player, defaults={"plays": False})
        record_merge(actor=player, league=league, guest=guest, player=player)
    if not player.name:
        player.name = guest.name
        player.save(update_fields=["name"])
    return leagues


@transaction.atomic
def record_merge(*, actor: Player, league: League, guest: Player, player: Player) -> int:
    """In one league, of which both are members. Returns how many matches moved."""
    league_lock(league)
    old, new = member_of(league, guest), member_of(league, player)
    _require_guest(old)
    require_reachable([player])
    if old == new:
        raise BadInput.at("/into", "same_player", "Name the member that this guest's record belongs to.")
    moved = seats_hand_over(scope_id=league.scope_id, guest=guest, player=player)
    _entries_merge(league, guest, player)
    league.adjustments.filter(player=guest).update(player=player)
    league.invitations.filter(player=player).delete()
    apart = {pair.other for member in (old, new) for pair in member.apart.select_related("other")}
    apart_set(new, list(apart - {old, new}))
    new.plays, new.fixed_table = new.plays or old.plays, new.fixed_table or old.fixed_table
    new.save()
    old.delete()
    if not guest.memberships.exists():  # The name is now the account's to change or erase.
        Player.objects.filter(pk=guest.pk).update(name="", nickname="")
    league_audit(league, "record_merged", actor=actor, guest=guest.username, player=player.username)
    return moved


def _entries_merge(league: League, guest: Player, player: Player) -> None:
    entries = Entry.objects.filter(event__league=league).select_related("event")
    own = {entry.event_id: entry for entry in entries.filter(player=player)}
    for entry in entries.filter(player=guest):
        if twin := own.get(entry.event_id):
            seated = seated_entries(entry.event, previews_too=True)
            if entry.pk in seated and twin.pk in seated:
                message = f"{guest.name} and {player} were both paired in {entry.event.name}, so they are two people."
                raise Conflict("players_met", message)
            spare, entry = (
                (twin, entry) if entry.pk in seated or (entry.is_in and twin.pk not in seated) else (entry, twin)
            )
            entry.paid, entry.checked_in = entry.paid or spare.paid, entry.checked_in or spare.checked_in
            spare.delete()
        entry.player = player
        entry.save()


def _require_guest(member: Member) -> None:
    if not member.player.is_guest:
        raise Conflict("not_a_guest", f"{member.player} has an account. Only a guest's record can be handed over.")
