"""Starting a game against the computer, and the list of one's own."""

from django.http import HttpResponse
from django.shortcuts import redirect

from engine.games import LIVE_GAMES, REVIEWERS
from plantleague.handlers.inputs import shaped
from plantleague.handlers.league.founding import editions_to_choose
from plantleague.handlers.play import practice
from plantleague.read_models.queries import KEPT_FOR, MAX_OPEN
from plantleague.web.forms.base import Data, bound, form_page
from plantleague.web.forms.match.practice import PracticeForm, edition_titles
from plantleague.web.pages import button, page
from plantleague.web.visits import Visit


@page("practice/", form=True)
def practice_new(visit: Visit) -> HttpResponse:
    actor = visit.actor
    editions = [edition for edition in editions_to_choose(actor) if edition.game in LIVE_GAMES]
    form = bound(visit, PracticeForm, editions=editions)

    def submit(data: Data) -> HttpResponse:
        return redirect(
            "practice_play", practice.start_practice(actor, shaped(practice.NewPractice, **form.terms())).id
        )

    return form_page(
        visit,
        form,
        submit,
        "home/practice.html",
        title="Practice",
        submit_label="Play the computer",
        games=practice.list_practice(actor).all(),
        finished=practice.list_practice(actor, finished=True).all(),
        editions=edition_titles(editions),
        reviewed=list(REVIEWERS),
        most=MAX_OPEN,
        days=KEPT_FOR.days,
    )


@button("practice/<id:id>/discard/")
def practice_discard(visit: Visit, id: int) -> str:
    practice.discard_practice(visit.actor, id)
    return "That game is discarded."
