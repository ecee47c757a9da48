"""Pairing a round at the desk, publishing it, and running its clock."""

from django.http import HttpResponse
from django.template.defaultfilters import date

from common.alphabet import alphabetical
from engine.wording import counted
from plantleague.access.permissions import require_staff
from plantleague.handlers.event import events, rounds
from plantleague.handlers.inputs import shaped
from plantleague.read_models.queries import event_numbered
from plantleague.web.contexts.viewing import Viewing
from plantleague.web.forms.base import Data, bound, form_page
from plantleague.web.forms.match.results import HandForm
from plantleague.web.pages import button, page
from plantleague.web.visits import Visit
from plantleague.web.wording.tables import seat_told, sentences, time_left

ADDED_MINUTES = 5


@button("events/<id:id>/desk/pair/")
def desk_pair(visit: Visit, id: int) -> str:
    paired = rounds.pair_round(visit.actor, id, shaped(rounds.NewRound, number=visit.sent_number("round")))
    if paired.published_at:
        return f"Round {paired.number} is published already, so nothing was paired."
    return f"You paired round {paired.number}, as a preview."


@page("events/<id:id>/desk/by-hand/", form=True)
def desk_by_hand(visit: Visit, id: int) -> HttpResponse:
    viewing = Viewing.event_at(visit, id, require_staff)
    field = viewing.event.entries.filter(status="registered").values_list("player__username", flat=True)
    in_order = sorted(field, key=lambda player: alphabetical(viewing.names[player]))
    form = bound(visit, HandForm, names={player: viewing.names[player] for player in in_order})

    def submit(data: Data) -> HttpResponse:
        paired = rounds.pair_round(visit.actor, id, shaped(rounds.NewRound, tables=form.tables()))
        return visit.done(f"You paired round {paired.number}, as a preview.", "desk", id)

    intro = "Give players the same number to seat them together. Anyone left alone has a bye."
    return form_page(
        visit,
        form,
        submit,
        title="Pair by hand",
        layout="columns",
        intro=intro,
        submit_label="Preview",
        **viewing.context,
    )


@button("events/<id:id>/desk/publish/")
def desk_publish(visit: Visit, id: int) -> str:
    published = rounds.publish_round(visit.actor, id, visit.sent_number("round"))
    byes = [seat_told(table, table.players[0].player) for table in published.tables if table.table is None]
    if published.due_at:
        due_at = published.due_at.astimezone(visit.zone_in(event_numbered(id).league))
        return sentences(f"Round {published.number} is open, and due on {date(due_at, 'D j M, H:i T')}.", *byes)
    tables = counted(len(published.tables) - len(byes), "table")
    return sentences(f"Round {published.number} is on the TV and on players' phones, with {tables}.", *byes)


@button("events/<id:id>/desk/discard/")
def desk_discard(visit: Visit, id: int) -> str:
    Viewing.event_at(visit, id, require_staff)
    number = visit.sent_number("round")
    rounds.discard_preview(visit.actor, id, number)
    return f"The preview of round {number} is thrown away."


@button("events/<id:id>/desk/clock/")
def desk_clock(visit: Visit, id: int) -> str:
    action = visit.sent("action")
    change = shaped(rounds.ClockChange, action=action, minutes=ADDED_MINUTES if action == "add" else None)
    round_ = rounds.set_clock(visit.actor, id, visit.sent_number("round"), change)
    if round_.clock is None:
        return f"Round {round_.number} has no clock now."
    return sentences(
        f"Added {ADDED_MINUTES} minutes." if action == "add" else "",
        f"The clock of round {round_.number} is {'running' if round_.clock.ends_at else 'paused'},",
        f"with {time_left(max(round_.clock.seconds_left, 0))} left.",
    )


@button("events/<id:id>/desk/start/")
def desk_start(visit: Visit, id: int) -> str:
    events.start_event(visit.actor, id)
    return "Play is open. Players can now challenge each other."
