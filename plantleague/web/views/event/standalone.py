"""Holding a tournament with no league."""

from django.http import HttpResponse
from django.utils import timezone

from plantleague.handlers.event.standalone import found_tournament
from plantleague.handlers.league.founding import Founding
from plantleague.read_models.live.front_page import home_zone
from plantleague.web.forms.base import Data, bound, form_page
from plantleague.web.forms.standalone import TournamentForm
from plantleague.web.pages import page
from plantleague.web.views.event.setup import open_for
from plantleague.web.views.league.setup import cards_chosen, edition_choices
from plantleague.web.visits import Visit


@page("new-tournament/", form=True)
def tournament_new(visit: Visit) -> HttpResponse:
    today = timezone.localtime(timezone=home_zone(visit.actor.player))
    form = bound(visit, TournamentForm, editions=edition_choices(visit.actor), today=today)

    def submit(data: Data) -> HttpResponse:
        founding = Founding(data["name"], cards_chosen(data["edition"]), form.terms())
        event = found_tournament(visit.actor, founding, form.settings())
        return visit.done(f"{event.name} is {open_for(event)}.", "desk_players", event.id)

    intro = "It needs no league. Scoring, a cut and house rules are under its Settings afterwards."
    return form_page(visit, form, submit, title="Hold a tournament", intro=intro, submit_label="Create it")
