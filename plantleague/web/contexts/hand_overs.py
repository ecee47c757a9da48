"""The cards that have still to cross the table, for whoever is about to close a night or an account."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.db.models import Q

from accounts.names import labels
from engine.description import Description
from leagues.models import Pairing
from matches.models import Match, Transfer
from plantleague.read_models.queries import Outstanding, outstanding_after, outstanding_of
from plantleague.web.contexts.cards.collecting import Collecting
from plantleague.web.contexts.viewing import Viewing
from plantleague.web.visits import Visit
from plantleague.web.wording.tables import Told


class HandOver(NamedTuple):
    where: str
    result: Description | None
    card: str


def night_hand_overs(viewing: Viewing, results: Mapping[int, Told]) -> dict[str, Any]:
    """`results` is by table id. A void match can have lost its table, as to a forfeit, and is found by its players."""
    event = viewing.event
    tableless = Q(match__scope=viewing.league.scope_id, match__status=Match.Status.VOID, match__pairing=None)
    entered = event.entries.values("player")
    transfers = Transfer.objects.filter(
        Q(match__pairing__round__event=event) | tableless, giver__in=entered, receiver__in=entered
    )
    moved = list(transfers.values_list("match", "giver", "receiver", "live"))
    if not moved:
        return {"hand_over": [], "cards_moved": False}
    due = outstanding_after({match for match, *_ in moved}, {player for each in moved for player in each[1:3]})
    pairings = Pairing.objects.filter(match__in=[each.match_id for each in due]).order_by("round__number", "table")
    tables = {pairing.match_id: pairing for pairing in pairings.select_related("round")}
    order = {match: position for position, match in enumerate(tables)}
    rows = []
    for each in sorted(due, key=lambda each: order.get(each.match_id, len(order))):
        table = tables.get(each.match_id)
        where = f"Round {table.round.number}" if table else "A void match"
        if table and not table.round.due_at:
            where += f", table {table.table}"
        told = results.get(table.pk) if table and not each.goes_back else None
        rows.append(HandOver(where, told.description if told else None, _told(each, {}, viewing.names)))
    return {"hand_over": rows, "cards_moved": any(live for *_, live in moved)}


def own_hand_overs(visit: Visit) -> list[str]:
    me = visit.actor.player
    if not (due := outstanding_of(me)):
        return []
    here = Collecting.of(visit, me.username)
    names = labels({player for each in due for player in (each.giver, each.receiver)})
    return [_told(each, here.labels_of(each.card_set.slug), names) for each in due]


def _told(due: Outstanding, cards: Mapping[str, str], names: Mapping[str, str]) -> str:
    card = cards.get(due.number, f"Card {due.number}") + (f" x{due.copies}" if due.copies > 1 else "")
    card = card[0].upper() + card[1:]
    giver, receiver = (names.get(player.username, player.username) for player in (due.giver, due.receiver))
    if due.is_owed:
        return f"{card} is owed by {giver} to {receiver}."
    return f"{card} goes {'back ' if due.goes_back else ''}from {giver} to {receiver}."
