"""Getting a collection in and out."""

from datetime import datetime
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from accounts.models import Player
from accounts.players import player_named
from collection.availability import availability
from collection.card_lists import read_card_list, write_card_list
from collection.editions import card_names
from collection.imports import ImportReport, collection_import, import_undo
from collection.listings import listings_of
from collection.models import Scope
from common.refusals import BadInput, Conflict
from plantleague.api.operations import Answer, Call, download, route
from plantleague.api.paging import Page, Paged, page_of
from plantleague.api.routes.collections import own_collection, seen_collection
from plantleague.api.shapes import CardNumber, Id, InPlace, Where
from plantleague.permissions import require_self


class CardFile(InPlace, frozen=True, kw_only=True):
    file: bytes
    mode: Literal["add", "set"] = "add"
    dry_run: bool = False
    answers: Annotated[
        str, Meta(max_length=2000, description="To the questions that the file raised: a JSON object of id to option.")
    ] = "{}"


class Exporting(Where, frozen=True, kw_only=True):
    kind: Literal["csv", "xlsx", "txt"] = "csv"


class PastImport(msgspec.Struct):
    id: Id
    changes: dict[CardNumber, int]
    created_at: datetime
    undone: bool


@route("POST", "collections/<str:player>/imports/", example={"file": "number,quantity\n012,2\n", "mode": "add"})
def import_cards(call: Call, player: str, form: CardFile) -> ImportReport:
    """Enter or remove cards from a file or a pasted list

    All or nothing. `set` changes only the numbers listed. Names are those of the `league` or the `edition`. A file
    that could mean two things is refused with a `question`.
    """
    place = own_collection(call, player, form)
    try:
        answers = msgspec.json.decode(form.answers, type=dict[str, str])
    except msgspec.MsgspecError:
        raise BadInput.at("/answers", "malformed", 'Give "answers" as a JSON object, like {"id": "option"}.') from None
    owned = _owned(call.player, place.scope)
    listed = read_card_list(form.file, card_names(place.edition), answers=answers, owned=owned)
    try:
        report = collection_import(
            player=call.player,
            card_set=place.card_set,
            quantities=listed.quantities,
            for_trade=listed.for_trade,
            mode=form.mode,
            dry_run=form.dry_run,
        )
    except Conflict as conflict:
        if conflict.code == "one_of_one_taken":
            conflict.details["claim"] = call.request.build_absolute_uri("../claims/")
        raise
    report.warnings += listed.notes
    return report


@route("GET", "collections/<str:player>/imports/")
def list_imports(call: Call, player: str, query: Paged) -> Page[PastImport]:
    """Your imports, newest first"""
    require_self(call.actor, player_named(player))
    return page_of(
        call,
        query,
        call.player.imports.all(),
        lambda rows: [PastImport(row.pk, row.changes, row.created_at, row.undone) for row in rows],
        newest_first=True,
    )


@route("POST", "collections/<str:player>/imports/<id:id>/undo/")
def undo_import(call: Call, player: str, id: int) -> ImportReport:
    """Take back what an import added and removed"""
    require_self(call.actor, player_named(player))
    return import_undo(player=call.player, import_id=id)


@route("GET", "collections/<str:player>/export/", media_type="*/*")
def export_collection(call: Call, player: str, query: Exporting) -> Answer[bytes]:
    """A collection as a file that imports back unchanged"""
    owner, (_, scope, card_set, edition) = seen_collection(call, player, query)
    owned = _owned(owner, scope)
    for_trade = {number: each.for_trade for number, each in listings_of(owner, card_set).items() if number in owned}
    return download(write_card_list(query.kind, owned, card_names(edition), for_trade), f"cards.{query.kind}")


def _owned(player: Player, scope: Scope) -> dict[str, int]:
    return {card.number: card.owned for card in availability(player=player, scope=scope).cards}
