"""What players own, and what of it can play."""

from datetime import datetime
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from accounts.players import player_named
from collection.availability import CardCount, CycleSummary, availability, open_debts
from collection.card_lists import MAX_QUANTITY, read_card_list
from collection.claims import claim_make
from collection.gifts import gift_make
from collection.imports import ImportReport, collection_import
from collection.models import LedgerEntry, OneOfOneClaim
from common.refusals import Conflict
from leagues.membership import member_of
from matches.expected import expected_states
from matches.resets import cycle_reset
from plantleague import permissions
from plantleague.api.operations import Call, route
from plantleague.api.paging import Page, Paged, page_of
from plantleague.api.shapes import CardNumber, Id, Input, Query, Reason, Slug, Username, three_digits
from plantleague.lookups import collection_place


class Where(Query, frozen=True):
    league: Slug | None = None
    edition: Slug | None = None


class InPlace(Input, frozen=True, kw_only=True):
    league: Slug | None = None
    edition: Annotated[Slug | None, Meta(description="Names a card set other than the First Edition.")] = None


class CardFile(InPlace, frozen=True, kw_only=True):
    file: bytes
    mode: Literal["add", "set"] = "add"
    dry_run: bool = False


class Gift(InPlace, frozen=True, kw_only=True):
    to: Username
    number: CardNumber
    copies: Annotated[int, Meta(ge=1, le=MAX_QUANTITY)] = 1


class Reset(InPlace, frozen=True, kw_only=True):
    reason: Reason = ""


class Claim(InPlace, frozen=True, kw_only=True):
    number: CardNumber
    message: Reason = ""


class Owed(msgspec.Struct, rename={"debtor": "from", "creditor": "to"}):
    card: CardNumber
    debtor: Username
    creditor: Username
    match: Id


class Collection(msgspec.Struct):
    player: Username
    league: Slug | None
    cards: list[CardCount]
    cycle: CycleSummary
    owed: list[Owed]


class GiftMade(msgspec.Struct):
    to: Username
    number: CardNumber
    copies: int
    debts_cleared: int


class Entry(msgspec.Struct):
    id: Id
    number: CardNumber
    change: int
    kind: LedgerEntry.Kind
    counterparty: Username | None
    match: Id | None
    reason: str
    at: datetime


class ClaimMade(msgspec.Struct):
    id: Id
    player: Username
    number: CardNumber
    message: str


@route("GET", "collections/<str:player>/")
def read_collection(call: Call, player: str, query: Where) -> Collection:
    """A player's cards and cycle

    Each league has a cycle of its own. With no league, its owner sees that of friendlies, and an organiser
    that of their latest league.
    """
    owner = player_named(player)
    league, scope, card_set = collection_place(league=query.league, edition=query.edition)
    league = permissions.collection_seen_through(call.actor, owner, league, scope)
    found = availability(player=owner, scope=league.scope if league else scope)
    owed = [
        Owed(debt.number, debt.debtor.username, debt.creditor.username, debt.match_id)
        for debt in open_debts(owner)
        if debt.card_set_id == card_set.pk
    ]
    return Collection(owner.username, league.slug if league else None, found.cards, found.cycle, owed)


@route("POST", "collections/<str:player>/imports/", example={"file": "number,quantity\n012,2\n", "mode": "add"})
def import_cards(call: Call, player: str, form: CardFile) -> ImportReport:
    """Enter or remove cards from a file

    All or nothing. `set` changes only the numbers listed.
    """
    permissions.require_self(call.actor, player_named(player))
    *_, card_set = collection_place(league=form.league, edition=form.edition)
    quantities = read_card_list(form.file, card_set.kinds)
    try:
        return collection_import(
            player=call.player, card_set=card_set, quantities=quantities, mode=form.mode, dry_run=form.dry_run
        )
    except Conflict as conflict:
        if conflict.code == "one_of_one_taken":
            conflict.details["claim"] = call.request.build_absolute_uri("../claims/")
        raise


@route("POST", "collections/<str:player>/gifts/", 201, example={"to": "bo", "number": "012"})
def give_cards(call: Call, player: str, body: Gift) -> GiftMade:
    """Give a card away

    Free copies leave first. A resting one arrives still resting.
    """
    permissions.require_self(call.actor, player_named(player))
    receiver = player_named(body.to)
    permissions.require_gift_receiver(call.actor, receiver)
    *_, card_set = collection_place(league=body.league, edition=body.edition)
    number = three_digits(body.number, path="/number")
    cleared = gift_make(
        giver=call.player,
        receiver=receiver,
        card_set=card_set,
        number=number,
        copies=body.copies,
        states_of=expected_states,
    )
    return GiftMade(receiver.username, number, body.copies, cleared)


@route("POST", "collections/<str:player>/resets/", example={"league": "spring-league"})
def reset_cycle(call: Call, player: str, body: Reset) -> CycleSummary:
    """Wake a player's Plants early

    In friendlies, at will. In a league it takes an organiser, unless its `early_reset` is `when_short`.
    """
    owner = player_named(player)
    league, scope, _ = collection_place(league=body.league, edition=body.edition)
    at_will = permissions.reset_is_unconditional(call.actor, owner, league)
    if league:
        member_of(league, owner)
    cycle_reset(actor=call.player, player=owner, scope=scope, only_when_short=not at_will, reason=body.reason)
    return availability(player=owner, scope=scope).cycle


@route("GET", "collections/<str:player>/ledger/")
def list_ledger(call: Call, player: str, query: Paged) -> Page[Entry]:
    """Every change to what you own, newest first"""
    permissions.require_self(call.actor, player_named(player))
    entries = LedgerEntry.objects.filter(player=call.player).select_related("counterparty")
    return page_of(call, query, entries, lambda rows: [_entry(row) for row in rows], newest_first=True)


@route("POST", "collections/<str:player>/claims/", 201, example={"number": "087", "message": "I have it here."})
def claim_one_of_one(call: Call, player: str, body: Claim) -> ClaimMade:
    """Tell the site's administrators that you hold a 1-of-1 which someone else has entered"""
    permissions.require_self(call.actor, player_named(player))
    *_, card_set = collection_place(league=body.league, edition=body.edition)
    number = three_digits(body.number, path="/number")
    return _claim(claim_make(player=call.player, card_set=card_set, number=number, message=body.message))


@route("GET", "claims/")
def list_claims(call: Call, query: Paged) -> Page[ClaimMade]:
    """The claims to 1-of-1s, for site administrators"""
    permissions.require_administrator(call.actor)
    claims = OneOfOneClaim.objects.select_related("player")
    return page_of(call, query, claims, lambda rows: [_claim(row) for row in rows])


def _entry(row: LedgerEntry) -> Entry:
    other = row.counterparty.username if row.counterparty else None
    kind = LedgerEntry.Kind(row.kind)
    return Entry(row.pk, row.number, row.change, kind, other, row.match_id, row.reason, row.effective_at)


def _claim(claim: OneOfOneClaim) -> ClaimMade:
    return ClaimMade(claim.pk, claim.player.username, claim.number, claim.message)
