"""Staff giving a match or a round more time."""

from collections.abc import Callable
from datetime import datetime
from functools import partial

from django.http import HttpResponse
from django.urls import reverse
from django.utils.dateformat import format as date_format

from engine.wording import listed
from plantleague.access.permissions import require_staff
from plantleague.handlers.dated import deadlines
from plantleague.handlers.dated.deadlines import Deadline, NewDeadline
from plantleague.handlers.inputs import shaped
from plantleague.read_models.queries import case_read
from plantleague.web.contexts.viewing import Viewing
from plantleague.web.forms.base import Data, Form, bound, form_page, reason, text
from plantleague.web.pages import page
from plantleague.web.visits import Visit


class DeadlineForm(Form):
    due_at = text("New deadline", 40, type="datetime-local")
    reason = reason("The players are told it.", required=False)


@page("matches/<id:id>/deadline/", form=True)
def extend_match(visit: Visit, id: int) -> HttpResponse:
    deadline = deadlines.match_deadline(visit.actor, id)
    viewing = Viewing.event_at(visit, deadline.event, require_staff)
    players = listed([viewing.names.get(seat.name, seat.name) for seat in case_read(id).seats])
    return _form(
        viewing,
        deadline,
        partial(deadlines.extend_match, visit.actor, id),
        title="Extend a match",
        what=f"The match of {players} in round {deadline.round}",
        then=reverse("match_home", args=[id]),
    )


@page("events/<id:id>/rounds/<id:number>/deadline/", form=True)
def extend_round(visit: Visit, id: int, number: int) -> HttpResponse:
    return _form(
        Viewing.event_at(visit, id, require_staff),
        deadlines.round_deadline(visit.actor, id, number),
        partial(deadlines.extend_round, visit.actor, id, number),
        title=f"Extend round {number}",
        what=f"Round {number}",
        then=reverse("event_home", args=[id]),
        hint="Every match that has no result gets the new deadline, which cannot be brought forward again.",
    )


def _form(
    viewing: Viewing,
    deadline: Deadline,
    extend: Callable[[NewDeadline], Deadline],
    *,
    title: str,
    what: str,
    then: str,
    hint: str = "",
) -> HttpResponse:
    visit = viewing.visit

    def submit(data: Data) -> HttpResponse:
        due_at = extend(shaped(NewDeadline, **data)).due_at
        told = "still" if due_at == deadline.due_at else "now"
        return visit.done(f"{what} is {told} due on {_shown(due_at)}.", visit.next_or(then))

    form = bound(visit, DeadlineForm, initial={"due_at": f"{deadline.due_at:%Y-%m-%dT%H:%M}"})
    form.fields["due_at"].help_text = f"On the league's clock, in {viewing.league.time_zone}."
    intro = f"{what} is due on {_shown(deadline.due_at)}. {hint}".strip()
    return form_page(visit, form, submit, title=title, intro=intro, submit_label="Extend", **viewing.context)


def _shown(moment: datetime) -> str:
    return date_format(moment, "D j M, H:i T")
