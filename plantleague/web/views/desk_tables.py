"""What staff decide about one table, other than its result."""

from collections.abc import Callable

from django.http import HttpResponse

from engine.games import GAMES
from leagues.events.tables import event_of_pairing
from matches.cases import case_read
from plantleague.api.inputs import shaped
from plantleague.api.routes import rounds
from plantleague.api.routes import tables as api
from plantleague.permissions import require_staff
from plantleague.web.forms.base import Data, Form, bound, choice, form_page
from plantleague.web.forms.results import ExtensionForm, ForfeitForm, ReasonForm, ScoreFields
from plantleague.web.pages import page
from plantleague.web.viewing import Viewing
from plantleague.web.visits import Visit

_RULINGS = {"keep": "Let the bracket stand as it was played", "void": "Void what followed, and play it again"}


class _Table:
    def __init__(self, visit: Visit, pairing_id: int) -> None:
        self.visit, self.event = visit, event_of_pairing(pairing_id)
        self.viewing = Viewing(visit, self.event.league, self.event, require_staff)
        self.detail = api.table_detail(self.event, pairing_id)
        self.names = {seat.player: seat.name for seat in self.detail.players}

    def form_page(self, form: Form, change: Callable[[Data], object], title: str, intro: str) -> HttpResponse:
        def submit(data: Data) -> HttpResponse:
            change(data)
            return self.visit.done(f"Table {self.detail.table} is updated.", "desk", self.event.pk)

        where = f"Round {self.detail.round}, table {self.detail.table}: {', '.join(self.names.values())}."
        return form_page(self.visit, form, submit, title=title, intro=f"{where} {intro}", **self.viewing.context)


@page("pairings/<id:id>/provisional/", form=True)
def table_provisional(visit: Visit, id: int) -> HttpResponse:
    table = _Table(visit, id)
    league = table.event.league
    best_of = case_read(table.detail.match).match.best_of if table.detail.match else league.best_of
    form = bound(visit, ScoreFields, cycle=False, several=len(GAMES[league.game].seats) > 1, best_of=best_of)

    def change(data: Data) -> None:
        slip = form.result(case_read(table.detail.match or 0).terms)
        api.set_provisional(visit.call, id, shaped(api.Provisional, wins=slip["wins"], draws=slip.get("draws", 0)))

    return table.form_page(form, change, "Provisional result", "It is used only to pair the next round.")


@page("pairings/<id:id>/forfeit/", form=True)
def table_forfeit(visit: Visit, id: int) -> HttpResponse:
    table = _Table(visit, id)
    form = bound(
        visit, ForfeitForm, initial={"players": [seat.player for seat in table.detail.players if seat.forfeits]}
    )
    form.fields["players"].choices = table.names  # type: ignore[attr-defined]
    if table.detail.title:
        form.fields["later_matches"] = choice("If the bracket has been played on from this", {"": "Ask me", **_RULINGS})

    def change(data: Data) -> None:
        api.set_forfeit(
            visit.call, id, shaped(api.Forfeit, **data | {"later_matches": data.get("later_matches") or None})
        )

    return table.form_page(
        form, change, "Forfeit", "Wagers go back. Tick nobody to have a forfeited or void table play after all."
    )


@page("pairings/<id:id>/extension/", form=True)
def table_extension(visit: Visit, id: int) -> HttpResponse:
    table = _Table(visit, id)
    form = bound(visit, ExtensionForm, initial={"minutes": table.detail.extra_minutes or 5})
    return table.form_page(
        form, lambda data: api.extend_time(visit.call, id, shaped(api.Extension, **data)), "Extra time", ""
    )


@page("pairings/<id:id>/bracket-ruling/", form=True)
def table_bracket_ruling(visit: Visit, id: int) -> HttpResponse:
    table, form = _Table(visit, id), bound(visit, ReasonForm)
    form.fields["later_matches"] = choice("Ruling", _RULINGS, radios=True)

    def change(data: Data) -> None:
        rounds.rule_on_bracket(visit.call, table.event.pk, shaped(rounds.BracketRuling, **data))

    return table.form_page(
        form, change, "Rule on the bracket", "The bracket went on with someone who turned out not to have won."
    )
