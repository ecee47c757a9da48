"""Planning events."""

from django.http import HttpResponse
from django.utils import timezone

from common.alphabet import alphabetical
from engine.games import GAMES
from engine.wording import listed
from leagues.models import Event
from plantleague.access.permissions import require_organiser
from plantleague.handlers.event import events
from plantleague.handlers.event.event_shapes import EventChanges, NewEvent
from plantleague.handlers.inputs import shaped
from plantleague.read_models.event_details import EventDetail
from plantleague.read_models.queries import event_numbered, has_other_terms
from plantleague.web.contexts.viewing import Viewing
from plantleague.web.forms.base import Data, bound, form_page
from plantleague.web.forms.event import EventForm, FinalForm
from plantleague.web.forms.marks import Seen
from plantleague.web.pages import button, page
from plantleague.web.visits import Visit
from plantleague.web.wording.house_rules import bans_confirmed


@page("leagues/<slug:slug>/new-event/", form=True)
def event_new(visit: Visit, slug: str) -> HttpResponse:
    viewing = Viewing.league_at(visit, slug, require_organiser)
    league = viewing.league
    tonight = timezone.localtime(timezone=league.zone).replace(hour=19, minute=0)
    plan = {"format": GAMES[league.game].default_format, "rounds": 3}
    blank = Event(
        league=league, name=f"Week {league.events.count() + 1}", starts_at=tonight, plan=plan, round_minutes=30
    )
    form = bound(visit, EventForm, event=blank)

    def submit(data: Data) -> HttpResponse:
        event = events.create_event(visit.actor, shaped(NewEvent, league=slug, **form.changes()))
        return visit.done(f"{event.name} is {open_for(event)}.", "desk_players", event.id)

    return form_page(visit, form, submit, title="Plan an event", submit_label="Plan it", **viewing.context)


@page("events/<id:id>/settings/", form=True)
def event_settings(visit: Visit, id: int) -> HttpResponse:
    viewing = Viewing.event_at(visit, id, require_organiser)
    form = bound(visit, EventForm, event=viewing.event)
    seen = Seen(visit, form)

    def submit(data: Data) -> HttpResponse:
        seen.require_nothing_lost(data)
        was = viewing.event.house_rules_today
        events.change_event(visit.actor, id, shaped(EventChanges, **form.changes()))
        event = event_numbered(id)
        said = " ".join(["Saved.", *bans_confirmed(was, event.house_rules_today, event.league.edition)])
        if has_other_terms(event):
            return visit.done(f"{said} Rounds that are published keep their terms.", "event_settings", id)
        return visit.done(said, "desk", id)

    other_terms = has_other_terms(viewing.event)
    return form_page(visit, form, submit, "desk/settings.html", other_terms=other_terms, seen=seen, **viewing.context)


@page("events/<id:id>/final/", form=True)
def event_final(visit: Visit, id: int) -> HttpResponse:
    viewing = Viewing.event_at(visit, id, require_organiser)

    def submit(data: Data) -> HttpResponse:
        final = events.seed_final(visit.actor, id, shaped(events.Seeding, **data))
        said = "The top of the table is entered, in its order."
        if level := sorted((viewing.names[player] for player in final.by_lot), key=alphabetical):
            said += f" {listed(level)} are level, with too few places, so the lot chose among them."
        return visit.done(said, "desk_players", id)

    intro = "It enters the top of the league's table, passing over anyone who has dropped, and stays out of that table."
    form = bound(visit, FinalForm, initial={"size": 8})
    return form_page(
        visit,
        form,
        submit,
        title="Make this the season's final",
        intro=intro,
        submit_label="Seed it",
        **viewing.context,
    )


@button("events/<id:id>/copy/")
def event_copy(visit: Visit, id: int) -> HttpResponse:
    copy = events.copy_event(visit.actor, id, events.Copying())
    same = "settings and house rules" if copy.mode or copy.banned or copy.house_rules else "settings"
    return visit.done(f"{copy.name} has the same {same}, and is {open_for(copy)}.", "desk_players", copy.id)


def open_for(event: EventDetail) -> str:
    return "open for entries" if event.round_days else "open for check-in"
