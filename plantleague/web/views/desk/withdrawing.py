"""Taking back a published round, or something that was added to one. Each shows a preview first."""

from collections.abc import Callable, Sequence

import msgspec
from django.contrib import messages
from django.http import HttpResponse

from common.refusals import Refusal
from engine.wording import counted
from plantleague.access.permissions import require_staff
from plantleague.handlers.event import events, rounds
from plantleague.handlers.event.tables import Removal, remove_table
from plantleague.read_models.consequences import Changes
from plantleague.read_models.event_details import TableDetail, table_detail, wagers_at
from plantleague.read_models.queries import event_of_pairing
from plantleague.read_models.shapes import Trying
from plantleague.web.contexts.viewing import Viewing
from plantleague.web.forms.base import Form
from plantleague.web.pages import page
from plantleague.web.visits import Visit
from plantleague.web.wording.naming import called, refusal_named
from plantleague.web.wording.tables import people_listed, sentences, table_named, wagers_told


@page("events/<id:id>/desk/undo/", form=True)
def desk_undo(visit: Visit, id: int) -> HttpResponse:
    viewing = Viewing.event_at(visit, id, require_staff)
    asked = visit.sent_number("round") if visit.sent("round") else visit.number("round")
    round_ = rounds.read_round(visit.actor, id, asked or events.read_event(visit.actor, id).round)
    number, tables = round_.number, round_.tables
    if not round_.published_at:
        return visit.done(f"Round {number} is a preview already.", "desk", id)
    wagers = wagers_told(tables, wagers_at(tables))
    waits = "No round opens by itself until you publish one." if round_.due_at and viewing.event.auto_rounds else ""

    def preview() -> tuple[str, Changes]:
        summary = sentences(
            _undoing_told(number, tables, dated=round_.due_at is not None),
            wagers,
            waits,
            "Its clock is cleared." if round_.clock else "",
            "Provisional results are cleared." if any(table.provisional for table in tables) else "",
            "Players were added to it, so it has to be paired again." if any(table.added for table in tables) else "",
        )
        return summary, rounds.preview_undo(visit.actor, id, number).changes

    def act() -> str:
        rounds.undo_round(visit.actor, id, number)
        seen = "its players are told" if round_.due_at else "is off the TV and the phones"
        return sentences(f"Round {number} is a preview again, and {seen}.", wagers, waits)

    return _after_a_preview(viewing, f"Undo round {number}", tables, preview, act)


@page("pairings/<id:id>/remove/", form=True)
def table_remove(visit: Visit, id: int) -> HttpResponse:
    event = event_of_pairing(id)
    viewing = Viewing(visit, event.league, event, require_staff)
    table = table_detail(event, id)
    what = table_named(table) if table.table else f"{table.players[0].name}'s bye in round {table.round}"

    lacking = "match" if event.round_days else "table"

    def told(removal: Removal) -> str:
        seatless = [seat.player for seat in table.players if seat.player not in removal.byes]
        return sentences(
            f"{what} is removed.",
            f"The bye goes back to {people_listed(removal.byes, viewing.names)}." if removal.byes else "",
            f"That leaves {people_listed(seatless, viewing.names)} with no {lacking}." if seatless else "",
            wagers_told([table], removal.wagers),
        )

    def preview() -> tuple[str, Changes]:
        removal = remove_table(visit.actor, id, Trying(dry_run=True))
        assert removal.changes is not None
        return told(removal), removal.changes

    def act() -> str:
        return told(remove_table(visit.actor, id, Trying()))

    return _after_a_preview(
        viewing, f"Remove {called(table)}" if table.table else "Remove the bye", [table], preview, act
    )


def _undoing_told(number: int, tables: Sequence[TableDetail], *, dated: bool) -> str:
    matches = sum(bool(table.match) for table in tables)
    if dated:
        return (
            f"Round {number} becomes a preview again, and its players are told."
            " Its matches are called off, with any times that were agreed for them."
        )
    return (
        f"Round {number} comes off the TV and the phones, and becomes a preview again."
        f" The matches at {counted(matches, 'table')} are called off,"
        " so printed slips and scores that are being kept on phones no longer work."
    )


def _after_a_preview(
    viewing: Viewing,
    title: str,
    tables: Sequence[TableDetail],
    preview: Callable[[], tuple[str, Changes]],
    act: Callable[[], str],
) -> HttpResponse:
    visit = viewing.visit
    digest, confirmed = visit.confirms(tables, wagers_at(tables))
    try:
        if confirmed:
            return visit.done(act(), "desk", viewing.event.pk)
        summary, changes = preview()
    except Refusal as refusal:
        messages.error(visit.request, refusal_named(refusal, visit.viewer).message)
        return visit.done("", "desk", viewing.event.pk)
    return viewing.render(
        "desk/withdrawing.html",
        title=title,
        form=Form(),
        summary=summary,
        changes=msgspec.structs.replace(changes, pairings=[]),  # The page lists the tables itself.
        tables=tables,
        submit_label="Preview",
        confirm=digest,
        confirm_label=title,
    )
