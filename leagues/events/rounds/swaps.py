"""Moving players between the tables of a round."""

import msgspec
from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from common.refusals import Conflict
from engine.tournament.event import AWARDED_BYE, BYE, FREE_STAGES, MATCH, SITS_OUT
from engine.tournament.first_calls import with_first_calls
from leagues.events.lifecycle import event_lock, event_record, require_unclosed
from leagues.events.progress import Progress, progress_of
from leagues.events.rounds.pairing import preview_outdate, round_numbered
from leagues.events.rounds.seating import matches_open, matches_withdraw, seated_accounts, seated_as, tables_number
from leagues.models import Entry, Event, Pairing, Round
from matches.cases import Actor

_SEATING = ("table", "kind", "entries", "absent", "match", "provisional", "added")


@transaction.atomic
def players_swap(*, actor: Actor, event: Event, number: int, first: Player, second: Player) -> Round:
    """In a preview, or in the latest round while neither table has reported. Nobody else moves."""
    event_lock(event)
    require_unclosed(event)
    round_, progress = round_numbered(event, number), progress_of(event)
    if number < len(progress.rounds):
        raise Conflict("later_round", f"Round {number + 1} has been paired since. Earlier rounds stay as played.")
    if round_.stage not in FREE_STAGES and not round_.seeds:
        raise Conflict("seeded_stage", "This round follows from its stage's first, so nobody can be moved in it.")
    pairings = progress.pairings[round_.pk]
    movable = {*round_.seeds, *(each for p in pairings if p.kind != AWARDED_BYE for each in p.entries)}
    one, other = (progress.entry_ids.get(player.username) for player in (first, second))
    for player, entry_id in ((first, one), (second, other)):
        if entry_id not in movable:
            raise Conflict("not_seated", f"{player} has no seat to swap in round {number}.", about=[player])
    changed = [pairing for pairing in pairings if (one in pairing.entries) != (other in pairing.entries)]
    if not changed and any(one in pairing.entries for pairing in pairings):
        together = "in the same match" if progress.event.round_days else "at the same table"
        raise Conflict("same_table", f"Those two are {together}. Choose a player from another.")
    matches_withdraw(changed, actor=actor, doing="swap players")

    def swapped(entry_ids: list[int]) -> list[int | None]:
        return [{one: other, other: one}.get(each, each) for each in entry_ids]

    round_.seeds, round_.notes = swapped(round_.seeds), []
    for pairing in changed:
        pairing.entries, pairing.absent = swapped(pairing.entries), swapped(pairing.absent)
        if pairing.added:  # A bye that was given up goes with the seat.
            pairing.added = [[*swapped([entry_id]), kind] for entry_id, kind in pairing.added]
    reseat(progress, round_, changed, actor)
    for pairing in changed:
        pairing.save(update_fields=_SEATING)
    if not round_.published_at:
        numbers = {pairing.pk: pairing.table for pairing in pairings}
        round_.notes = tables_number(progress, pairings)
        Pairing.objects.bulk_update([each for each in pairings if each.table != numbers[each.pk]], ["table"])
    round_.save()
    concerns = seated_accounts(progress, changed) if round_.published_at else []
    players = [str(first), str(second)]
    event_record(event, "players.swapped", actor=actor.player, concerns=concerns, round=number, players=players)
    if round_.published_at:  # A preview is only for staff to know of.
        event_record(event, "tables.changed", actor=actor.player, round=number, tables=[each.table for each in changed])
    return round_


def latecomer_seat(progress: Progress, entry: Entry, *, actor: Actor) -> bool:
    """Sit them with the player who has the bye, if the round is still being played."""
    round_ = progress.rounds[-1]
    pairings = progress.pairings[round_.pk]
    tables = [progress.table(pairing, provisional=True) for pairing in pairings]
    if not any(table.needs_match and table.played is None for table in tables):
        return False
    if any(entry.pk in pairing.entries for pairing in pairings):
        return False
    # In a round robin's first round the empty place can still be filled without anyone missing a match.
    kind = SITS_OUT if round_.seeds else BYE
    bye = next((p for p in pairings if p.kind == kind and progress.entries[p.entries[0]].is_in), None)
    if bye is None:
        return False
    if round_.seeds:
        round_.seeds.append(entry.pk)
        round_.save(update_fields=["seeds"])
    else:
        bye.added = [[bye.entries[0], bye.kind]]
    preview_outdate(round_)
    bye.kind, bye.entries = MATCH, [*bye.entries, entry.pk]
    tables_number(progress, [bye], taken=[pairing.table for pairing in pairings if pairing.table])
    reseat(progress, round_, [bye], actor)
    bye.save(update_fields=_SEATING)
    return True


def reseat(progress: Progress, round_: Round, pairings: list[Pairing], actor: Actor) -> None:
    """Settle who calls first at these tables, and give them matches if their round is published."""
    view = progress.view()
    earlier = msgspec.structs.replace(view, rounds=view.rounds[: round_.number - 1])
    tables = [progress.table(pairing) for pairing in pairings]
    # A round robin's places already take turns.
    keeps_order = bool(round_.seeds) and not any(table.slot for table in tables)
    for pairing, table in zip(pairings, tables if keeps_order else with_first_calls(earlier, tables), strict=True):
        seated_as(pairing, progress, table)
    if round_.published_at:
        matches_open(progress, round_, pairings, by=actor.player, at=timezone.now())
