"""Check-in."""

from collections.abc import Iterable, Iterator

from django.contrib import messages
from django.http import HttpResponse

from accounts.players import player_named
from common.alphabet import alphabetical
from engine.tournament.event import FREE_STAGES
from engine.wording import listed, quote
from leagues.events.progress import progress_of
from leagues.models import Entry
from plantleague.access.permissions import require_staff
from plantleague.handlers.event.entries import (
    Admitting,
    EntryChanges,
    admit_players,
    change_entry,
    drop_no_shows,
    drop_player,
    restore_no_shows,
)
from plantleague.handlers.inputs import shaped
from plantleague.read_models.dated.in_hand import has_begun
from plantleague.read_models.event_details import TableDetail, latest_tables, round_details
from plantleague.read_models.people import EntryDetail, entry_details
from plantleague.read_models.queries import entry_of
from plantleague.read_models.shapes import Trying
from plantleague.web.contexts.adding_guests import Arrival, guest_form_page
from plantleague.web.contexts.desk_state import missed_round
from plantleague.web.contexts.viewing import Viewing
from plantleague.web.forms.base import Data, bound, form_page
from plantleague.web.forms.event import EntryForm
from plantleague.web.forms.marks import Seen
from plantleague.web.live import live, the_entries
from plantleague.web.pages import button, page
from plantleague.web.views.league.joining import join_link
from plantleague.web.visits import Visit
from plantleague.web.wording.tables import people_listed, seat_told, sentences, table_of, where


@page("events/<id:id>/desk/players/", form=True)
@live(the_entries)
def desk_players(visit: Visit, id: int) -> HttpResponse:
    viewing = Viewing.event_at(visit, id, require_staff)
    league, event, names = viewing.league, viewing.event, viewing.names

    def arrived(arrival: Arrival) -> HttpResponse:
        return visit.done(sentences(arrival.said, _admit(visit, id, arrival.player)), "desk_players", id)

    entries = entry_details(visit.actor, event, list(event.entries.select_related("player")))
    absent = (
        league.members.filter(plays=True)
        .exclude(player__entries__event=event)
        .values_list("player__username", flat=True)
    )
    if hasattr(event, "division"):
        placed = Entry.objects.filter(event__division__isnull=False, status=Entry.Status.REGISTERED)
        absent = absent.exclude(player__in=placed.filter(event__league=league).values("player"))
    return guest_form_page(
        viewing,
        arrived,
        "desk/players.html",
        entries=sorted(entries, key=lambda entry: (entry.status != Entry.Status.REGISTERED, alphabetical(entry.name))),
        here=sum(entry.checked_in and entry.status == Entry.Status.REGISTERED for entry in entries),
        entered=sum(entry.status == Entry.Status.REGISTERED for entry in entries),
        no_shows=any(entry.status == Entry.Status.NO_SHOW for entry in entries),
        others=sorted(((player, names[player]) for player in absent), key=lambda each: alphabetical(each[1])),
        link=join_link(visit, league, event),
    )


@button("events/<id:id>/desk/players/<str:player>/admit/")
def desk_admit(visit: Visit, id: int, player: str) -> str:
    return _admit(visit, id, player, over_cap=bool(visit.sent("over_cap")))


@button("events/<id:id>/desk/players/<str:player>/mark/")
def desk_mark(visit: Visit, id: int, player: str) -> str:
    marks = {name: visit.sent(name) == "yes" for name in ("checked_in", "paid") if visit.sent(name)}
    entry = change_entry(visit.actor, id, player, shaped(EntryChanges, **marks))
    return _changes_told(entry, marks)


@button("events/<id:id>/desk/players/<str:player>/drop/")
def entry_drop(visit: Visit, id: int, player: str) -> str:
    viewing = Viewing.event_at(visit, id)
    waiting = set(viewing.event.entries.filter(status=Entry.Status.WAITING).values_list("pk", flat=True))
    entry = drop_player(visit.actor, id, player)
    let_in = viewing.event.entries.filter(pk__in=waiting, status=Entry.Status.REGISTERED)
    moved_up = people_listed(let_in.values_list("player__username", flat=True), viewing.names)
    return sentences(
        f"{entry.name} is out from the next round. Results so far stay.",
        *_left_behind(viewing, entry.player),
        f"The place goes to {moved_up}." if moved_up else "",
    )


@page("events/<id:id>/desk/players/<str:player>/", form=True)
def desk_entry(visit: Visit, id: int, player: str) -> HttpResponse:
    viewing = Viewing.event_at(visit, id, require_staff)
    entry = entry_of(viewing.event, player_named(player))

    def submit(data: Data) -> HttpResponse:
        seen.require_nothing_lost(data)
        saved = change_entry(visit.actor, id, player, shaped(EntryChanges, **data))
        answer = visit.done(_changes_told(saved, form.changed_data), "desk_players", id)
        if saved.warning and "awarded_byes" in form.changed_data:
            messages.warning(visit.request, f"{saved.name}: {saved.warning}")
        return answer

    form = bound(visit, EntryForm, initial={name: getattr(entry, name) for name in EntryForm.base_fields})
    seen = Seen(visit, form)
    return form_page(
        visit,
        form,
        submit,
        "desk/entry.html",
        title=viewing.names[entry.player.username],
        entry=entry,
        seen=seen,
        **viewing.context,
    )


@page("events/<id:id>/desk/no-shows/", form=True)
def desk_no_shows(visit: Visit, id: int) -> HttpResponse:
    viewing = Viewing.event_at(visit, id, require_staff)
    concerned = viewing.event.entries.exclude(checked_in=True, status=Entry.Status.REGISTERED).order_by("id")
    digest, confirmed = visit.confirms(list(concerned.values_list("id", "status", "checked_in")))
    moved = drop_no_shows(visit.actor, id, Trying(dry_run=not confirmed))
    if confirmed:
        dropped, let_in = (people_listed(players, viewing.names) for players in (moved.players, moved.waiting))
        said = f"Dropped as no-shows: {dropped}. You can undo that below." if dropped else "Nobody was dropped."
        return visit.done(sentences(said, f"Let in: {let_in}." if let_in else ""), "desk_players", id)
    absent, waiting = (
        sorted(map(viewing.names.__getitem__, each), key=alphabetical) for each in (moved.players, moved.waiting)
    )
    return viewing.render("desk/no_shows.html", absent=absent, waiting=waiting, confirm=digest)


@button("events/<id:id>/desk/no-shows/undo/")
def desk_no_shows_undo(visit: Visit, id: int) -> str:
    viewing = Viewing.event_at(visit, id, require_staff)
    moved = restore_no_shows(visit.actor, id)
    restored = viewing.event.entries.filter(player__username__in=moved.players).values_list(
        "player__username", "status"
    )
    back = [player for player, status in restored if status == Entry.Status.REGISTERED]
    waiting = {*moved.players, *moved.waiting} - set(back)
    tables = _latest_tables(viewing)
    return sentences(
        f"Back in the event: {people_listed(back, viewing.names) or 'nobody'}.",
        f"On the waiting list: {people_listed(waiting, viewing.names)}." if waiting else "",
        *(seat_told(table, player) for player in back if (table := table_of(tables, player))),
    )


def _admit(visit: Visit, id: int, player: str, *, over_cap: bool = False) -> str:
    viewing = Viewing.event_at(visit, id, require_staff)
    before = _latest_tables(viewing)
    admitted = admit_players(visit.actor, id, shaped(Admitting, players=[player], check_in=True, over_cap=over_cap))
    [entry] = admitted.results
    if entry.status == Entry.Status.WAITING:
        return sentences(f"{entry.name} is on the waiting list, since the event is full.", entry.warning)
    said = f"{entry.name} is {'entered' if viewing.event.round_days else 'checked in'}."
    if before and viewing.event.format.has_rounds:
        said = sentences(said, _late_seat_told(viewing, entry, before, table_of(admitted.tables, entry.player)))
    return sentences(said, entry.warning)


def _late_seat_told(viewing: Viewing, entry: EntryDetail, before: list[TableDetail], table: TableDetail | None) -> str:
    if table is None:
        round_ = viewing.event.rounds.get(number=before[0].round)
        said = f"They have no {'match' if round_.due_at else 'table'} in round {round_.number}"
        if round_.stage not in FREE_STAGES:
            return f"{said}."
        return f"{said}, which {missed_round(round_)} unless you add a table or a bye on the desk."
    seats = {seat.player: seat for seat in table.players}
    had_bye = [seat.name for each in before if each.id == table.id and not each.table for seat in each.players]
    return sentences(
        seat_told(table, entry.player),
        f"{listed(had_bye)} no longer has the bye: tell them." if had_bye and table.table else "",
        "It is forfeited, unless you choose Play after all on the desk." if seats[entry.player].forfeits else "",
    )


def _left_behind(viewing: Viewing, player: str) -> Iterator[str]:
    """What becomes of the tables of someone who has dropped. Only dated rounds are open several at a time."""
    rounds = round_details(progress_of(viewing.event), viewing.names, staff=False)
    for round_ in rounds if viewing.event.round_days else rounds[-1:]:
        if (table := table_of(round_.tables, player)) and table.state == "open" and has_begun(round_):
            yield f"{where(table)} stays open until it has a result or a forfeit."
    if any(table_of(each.tables, player) for each in rounds if not has_begun(each)):
        yield "Their matches in rounds that have not begun are forfeited."


def _latest_tables(viewing: Viewing) -> list[TableDetail]:
    return latest_tables(progress_of(viewing.event), viewing.names, staff=False)


def _changes_told(entry: EntryDetail, changed: Iterable[str]) -> str:
    now = {
        "checked_in": "is checked in" if entry.checked_in else "is not checked in",
        "paid": "has paid" if entry.paid else "has not paid",
        "prize": f"has the prize {quote(entry.prize)}" if entry.prize else "has no prize",
        "seed": f"is seed {entry.seed}" if entry.seed else "has no seed",
        "awarded_byes": f"is awarded a bye for {_first_rounds(entry.awarded_byes)}"
        if entry.awarded_byes
        else "has no awarded bye",
    }
    return f"{entry.name} {listed([now[name] for name in changed]) or 'is left as they were'}."


def _first_rounds(count: int) -> str:
    return "round 1" if count == 1 else f"the first {count} rounds"
