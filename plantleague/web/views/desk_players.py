"""Check-in."""

from django.http import HttpResponse

from accounts.players import player_named
from leagues.events.entries import entry_of
from leagues.models import Entry
from plantleague.api.inputs import shaped
from plantleague.api.routes import entries as api
from plantleague.api.routes import guests
from plantleague.permissions import require_staff
from plantleague.web.forms.base import Data, bound, form_page
from plantleague.web.forms.events import EntryForm
from plantleague.web.forms.people import GuestForm
from plantleague.web.pages import button, page
from plantleague.web.viewing import Viewing
from plantleague.web.views.joining import join_link
from plantleague.web.visits import Visit


@page("events/<id:id>/desk/players/", form=True)
def desk_players(visit: Visit, id: int) -> HttpResponse:
    viewing = Viewing.event_at(visit, id, require_staff)
    league, event, names = viewing.league, viewing.event, viewing.names

    def submit(data: Data) -> HttpResponse:
        guest = guests.add_guest(visit.call, league.slug, shaped(guests.NewGuest, **data))
        return visit.done(_admit(visit, id, guest.player), "desk_players", id)

    entries = api.entry_details(visit.call, event, list(event.entries.select_related("player")))
    absent = (
        league.members.filter(plays=True)
        .exclude(player__entries__event=event)
        .values_list("player__username", flat=True)
    )
    return form_page(
        visit,
        bound(visit, GuestForm),
        submit,
        "desk/players.html",
        entries=sorted(entries, key=lambda entry: (entry.status != Entry.Status.REGISTERED, entry.name.casefold())),
        here=sum(entry.checked_in and entry.status == Entry.Status.REGISTERED for entry in entries),
        no_shows=any(entry.status == Entry.Status.NO_SHOW for entry in entries),
        others=sorted(((player, names[player]) for player in absent), key=lambda each: each[1].casefold()),
        link=join_link(visit, league, event),
        **viewing.context,
    )


@button("events/<id:id>/desk/players/<str:player>/admit/")
def desk_admit(visit: Visit, id: int, player: str) -> str:
    return _admit(visit, id, player, over_cap=bool(visit.sent("over_cap")))


@button("events/<id:id>/desk/players/<str:player>/mark/")
def desk_mark(visit: Visit, id: int, player: str) -> str:
    marks = {name: visit.sent(name) == "yes" for name in ("checked_in", "paid") if visit.sent(name)}
    api.change_entry(visit.call, id, player, shaped(api.EntryChanges, **marks))
    return ""


@button("events/<id:id>/desk/players/<str:player>/drop/")
def entry_drop(visit: Visit, id: int, player: str) -> str:
    return f"{api.drop_player(visit.call, id, player).name} is out from the next round. Results so far stay."


@page("events/<id:id>/desk/players/<str:player>/", form=True)
def desk_entry(visit: Visit, id: int, player: str) -> HttpResponse:
    viewing = Viewing.event_at(visit, id, require_staff)
    entry = entry_of(viewing.event, player_named(player))

    def submit(data: Data) -> HttpResponse:
        api.change_entry(visit.call, id, player, shaped(api.EntryChanges, **data))
        return visit.done("Saved.", "desk_players", id)

    form = bound(visit, EntryForm, initial={name: getattr(entry, name) for name in EntryForm.base_fields})
    return form_page(
        visit,
        form,
        submit,
        "desk/entry.html",
        title=viewing.names[entry.player.username],
        entry=entry,
        **viewing.context,
    )


@page("events/<id:id>/desk/no-shows/", form=True)
def desk_no_shows(visit: Visit, id: int) -> HttpResponse:
    viewing = Viewing.event_at(visit, id, require_staff)
    moved = api.drop_no_shows(visit.call, id, api.Trying(dry_run=not visit.posted))
    if visit.posted:
        return visit.done(f"Dropped as no-shows: {len(moved.players)}. You can undo that below.", "desk_players", id)
    return viewing.render("desk/no_shows.html", moved=moved, names=viewing.names)


@button("events/<id:id>/desk/no-shows/undo/")
def desk_no_shows_undo(visit: Visit, id: int) -> str:
    return f"Back in the event: {len(api.restore_no_shows(visit.call, id).players)}."


def _admit(visit: Visit, id: int, player: str, *, over_cap: bool = False) -> str:
    [entry] = api.admit_players(
        visit.call, id, shaped(api.Admitting, players=[player], check_in=True, over_cap=over_cap)
    ).results
    where = "on the waiting list, since the event is full" if entry.status == Entry.Status.WAITING else "checked in"
    return f"{entry.name} is {where}. {entry.warning}".strip()
