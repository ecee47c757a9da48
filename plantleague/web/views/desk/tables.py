"""What staff decide about one table, other than its result."""

from collections.abc import Callable

from django import forms
from django.http import HttpResponse
from django.urls import reverse

from common.refusals import Conflict
from engine.description import describe
from engine.games import GAMES
from engine.wording import counted, listed
from plantleague.access.permissions import require_staff
from plantleague.handlers.event import rounds, tables
from plantleague.handlers.inputs import shaped
from plantleague.read_models.event_details import TableDetail, table_detail, wagers_at
from plantleague.read_models.queries import case_read, event_of_pairing, slip_outcome
from plantleague.web.contexts.viewing import Viewing
from plantleague.web.forms.base import Data, Form, bound, choice, form_page
from plantleague.web.forms.marks import Seen
from plantleague.web.forms.match.results import ExtensionForm, ForfeitForm, ReasonForm, ScoreFields
from plantleague.web.pages import page
from plantleague.web.visits import Visit
from plantleague.web.wording.tables import sentences, table_named, wagers_told, where

_RULINGS = {"keep": "Let the bracket stand as it was played", "void": "Void what followed, and play it again"}


class _Table:
    def __init__(self, visit: Visit, pairing_id: int) -> None:
        self.visit, self.event = visit, event_of_pairing(pairing_id)
        self.viewing = Viewing(visit, self.event.league, self.event, require_staff)
        self.detail = table_detail(self.event, pairing_id)
        self.names = {seat.player: seat.name for seat in self.detail.players}

    def form_page(
        self, form: Form, change: Callable[[Data], str], title: str, intro: str, **stored: object
    ) -> HttpResponse:
        """`change` says what it did. `stored` is as for `Seen`."""
        seen = Seen(self.visit, form, **stored)

        def submit(data: Data) -> HttpResponse:
            seen.require_nothing_lost(data)
            return self.visit.done(change(data), self.visit.next_or(reverse("desk", args=[self.event.pk])))

        intro = f"{table_named(self.detail)}. {intro}"
        return form_page(self.visit, form, submit, title=title, intro=intro, seen=seen, **self.viewing.context)


@page("pairings/<id:id>/provisional/", form=True)
def table_provisional(visit: Visit, id: int) -> HttpResponse:
    table = _Table(visit, id)
    league = table.event.league
    best_of = case_read(table.detail.match).match.best_of if table.detail.match else league.best_of
    form = bound(visit, ScoreFields, cycle=False, game=GAMES[league.game], best_of=best_of)

    def change(data: Data) -> str:
        case = case_read(table.detail.match or 0)
        typed = {name: value for name, value in form.result(case.terms).items() if name != "plants"}
        body = shaped(tables.Provisional, **typed)
        seats = [seat.name for seat in tables.set_provisional(visit.actor, id, body).players if not seat.forfeits]
        told = describe(slip_outcome(case, body.slip), dict(zip(case.terms.players, seats, strict=True)))
        return f"{where(table.detail)} has a provisional result: {told.score} {told.verdict} It is only to pair by."

    scores = [str(seat.score) for seat in table.detail.players if seat.score is not None]
    intro = "It is used only to pair the next round."
    return table.form_page(form, change, "Provisional result", intro, score=" ".join(scores))


@page("pairings/<id:id>/forfeit/", form=True)
def table_forfeit(visit: Visit, id: int) -> HttpResponse:
    table = _Table(visit, id)
    # With the forfeits still ticked, "Play after all" would lead to a form that changes nothing.
    again = "again" in visit.request.GET
    forfeiting = [] if again else [seat.player for seat in table.detail.players if seat.forfeits]
    form = bound(visit, ForfeitForm, initial={"players": forfeiting})
    form.fields["players"].choices = table.names  # type: ignore[attr-defined]
    is_live = table.detail.match is not None and case_read(table.detail.match).in_play
    meaning = "concession" if is_live else "no_show"
    form.fields["meaning"] = forms.CharField(initial=meaning, required=False, widget=forms.HiddenInput)
    if table.detail.title:
        form.fields["later_matches"] = choice("If the bracket has been played on from this", {"": "Ask me", **_RULINGS})

    def change(data: Data) -> str:
        if data.pop("meaning") not in ("", meaning):
            form.data = visit.request.POST.copy()
            form.data["meaning"] = meaning
            raise Conflict("match_changed", "Nothing was done, since live play has started or ended here. Check it.")
        wagers = wagers_at([table.detail])
        body = shaped(tables.Forfeit, **data | {"later_matches": data.get("later_matches") or None})
        after = tables.set_forfeit(visit.actor, id, body)
        if is_live and data["players"] and after.match == table.detail.match:
            conceding = listed([table.names[player] for player in data["players"]])
            verb = "concedes" if len(data["players"]) == 1 else "concede"
            return f"{where(after)}: {conceding} {verb}. The table's log gives the result."
        if (after.match, after.players) == (table.detail.match, table.detail.players):
            return f"{table_named(after)} is left as it was."
        return sentences(f"{where(after)}:", _forfeit_told(after), wagers_told([table.detail], wagers))

    intro = "Wagers go back. Tick nobody to have a forfeited or void table play after all."
    if again:
        intro = "With nobody ticked, its players get a new match. To change who forfeits instead, tick them."
    if is_live:
        intro = "It is being played live, so a forfeit is a concession: the match counts, and a staked card is lost."
        form.fields["players"].label = "Who concedes"
        if len(table.names) > 2:
            intro = (
                "It is being played live, so a forfeit is a concession: they place last, and the others play on. "
                "Several at once are placed by their points so far."
            )
    return table.form_page(form, change, "Play after all" if again and not is_live else "Forfeit", intro)


@page("pairings/<id:id>/extension/", form=True)
def table_extension(visit: Visit, id: int) -> HttpResponse:
    table = _Table(visit, id)
    form = bound(visit, ExtensionForm, initial={"minutes": table.detail.extra_minutes or 5})

    def change(data: Data) -> str:
        after = tables.extend_time(visit.actor, id, shaped(tables.Extension, **data))
        return f"{table_named(after)} has {counted(after.extra_minutes, 'extra minute')}."

    return table.form_page(form, change, "Extra time", "", minutes=table.detail.extra_minutes)


@page("pairings/<id:id>/bracket-ruling/", form=True)
def table_bracket_ruling(visit: Visit, id: int) -> HttpResponse:
    table, form = _Table(visit, id), bound(visit, ReasonForm)
    form.fields["later_matches"] = choice("Ruling", _RULINGS, radios=True)

    def change(data: Data) -> str:
        rounds.rule_on_bracket(visit.actor, table.event.pk, shaped(rounds.BracketRuling, **data))
        if data["later_matches"] == "keep":
            return f"{table_named(table.detail)} keeps its result, and the bracket stands as it was played."
        return f"{table_named(table.detail)} keeps its result, and the matches that followed from it are void."

    return table.form_page(
        form, change, "Rule on the bracket", "The bracket went on with someone who turned out not to have won."
    )


def _forfeit_told(table: TableDetail) -> str:
    absent = [seat.name for seat in table.players if seat.forfeits]
    present = [seat.name for seat in table.players if not seat.forfeits]
    return sentences(
        f"{listed(absent)} {'forfeits' if len(absent) == 1 else 'forfeit'}." if absent else "",
        f"{present[0]} wins without playing." if len(present) == 1 else "",
        f"{listed(present)} have a new match." if len(present) > 1 else "",
    )
