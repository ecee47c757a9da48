"""The organiser's desk: one screen for the round in hand, and the results that are entered at it."""

from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpResponse
from django.urls import reverse

from common.refusals import BadInput, Conflict
from engine.games import GAMES
from engine.wording import listed
from leagues.events.progress import progress_of
from leagues.events.rounds.open_tables import open_tables
from leagues.models import Event
from matches.models import Match
from plantleague.access.permissions import require_staff
from plantleague.handlers.inputs import shaped
from plantleague.handlers.match import corrections, results
from plantleague.read_models.event_details import TableDetail, round_details, table_detail
from plantleague.read_models.queries import case_read
from plantleague.web.contexts.desk_state import desk_state
from plantleague.web.contexts.seats import wager_offerers
from plantleague.web.contexts.viewing import Viewing
from plantleague.web.forms.base import Data, bound, form_page
from plantleague.web.forms.match.results import SlipForm
from plantleague.web.live import live, the_desk
from plantleague.web.pages import button, page
from plantleague.web.views.account.backups import backup_context
from plantleague.web.visits import Visit
from plantleague.web.wording.naming import called, named
from plantleague.web.wording.slip_warnings import plant_warnings
from plantleague.web.wording.tables import NAMED_IN_A_NOTICE, results_told, sentences, table_named, where


@page("events/<id:id>/desk/", form=True)
@live(the_desk)
def desk(visit: Visit, id: int) -> HttpResponse:
    viewing = Viewing.event_at(visit, id, require_staff)
    league = viewing.league
    form = bound(visit, SlipForm, cycle=league.cycle, game=GAMES[league.game], best_of=_latest_length(viewing.event))
    way_out: Data = {}

    def submit(data: Data) -> HttpResponse:
        table = _table_at(viewing.event, *data["table"])
        if table.match is None or table.state == "void":
            way_out.update(way_out=reverse("table_forfeit", args=[table.id]), way_out_label="Play it after all")
            message = f"{table_named(table)} {'is void' if table.match else 'was forfeited'}, so it takes no slip."
            raise BadInput.at("/table", "match_void" if table.match else "unknown_table", message)
        case = case_read(table.match)
        body = shaped(results.NewResult, **form.result(case.terms))
        warnings = plant_warnings(case, body.plants, viewing.names)
        if offerers := [viewing.names[name] for name in wager_offerers(case)]:
            warnings.append(f"The wager that {listed(offerers)} offered was never agreed, so no card moves.")
        try:
            results.enter_result(visit.actor, table.match, body)
        except BadInput as refusal:
            if refusal.code != "reason_required":
                raise
            way_out.update(_correction(visit, table, data["score"]))
            raise BadInput.at("/table", refusal.code, _already_reported(table)) from None
        answer = visit.done(_said_back(table_detail(viewing.event, table.id)), "desk", id)
        if warnings:
            messages.warning(visit.request, " ".join(warnings))
        return answer

    shown = {**backup_context(visit), **desk_state(viewing), **viewing.context}
    return form_page(visit, form, submit, "desk/desk.html", context=way_out, **shown)


@button("events/<id:id>/desk/accept/")
def desk_accept(visit: Visit, id: int) -> str:
    """Only the reports that were on the screen, never one that came in since."""
    viewing = Viewing.event_at(visit, id, require_staff)
    body = shaped(
        corrections.Accepting, matches=visit.sent_numbers("match_ids"), reports=visit.sent_numbers("reports") or None
    )
    answers = {answer.id: answer for answer in corrections.accept_results(visit.actor, body).results}
    details = round_details(progress_of(viewing.event), viewing.names, staff=True)
    tables = {table.match: table for each in details for table in each.tables if table.match in answers}
    accepted = [table for match_id, table in tables.items() if answers[match_id].status == Match.Status.SETTLED]
    failed = [answer for answer in answers.values() if answer.status != Match.Status.SETTLED]
    for answer in failed[:NAMED_IN_A_NOTICE]:
        table = tables.get(answer.id)
        why = answer.problem["detail"] if answer.problem else f"It is {answer.status}."
        why = named(why, {seat.player: seat.name for seat in table.players} if table else {})
        messages.error(visit.request, f"{table_named(table) if table else 'A match'} was not accepted. {why}")
    if len(failed) > NAMED_IN_A_NOTICE:
        messages.error(visit.request, f"Also not accepted, and still open: {len(failed) - NAMED_IN_A_NOTICE}.")
    told = results_told(accepted[:NAMED_IN_A_NOTICE], reports_too=False)
    each = (f"{where(table)}: {told[table.id].description}" for table in accepted if table.id in told)
    return sentences(f"Accepted: {len(accepted)}.", *each) if accepted else ""


def _latest_length(event: Event) -> int:
    """A cut's matches can be longer than the rounds' before it."""
    latest = Match.objects.filter(pairing__round__event=event).order_by("-pairing__round__number")
    return latest.values_list("best_of", flat=True).first() or event.best_of_in()


def _table_at(event: Event, round_: int | None, table: int) -> TableDetail:
    """A number alone is a table of the latest round. Where an earlier round has it open, the slip may be a late one."""
    progress = progress_of(event)
    if not progress.rounds:
        raise Conflict("not_published", "No round is published yet.")
    wanted = progress.rounds[-1].number if round_ is None else round_
    pairings = {each.number: pairing.pk for each, pairing in progress.published() if pairing.table == table}
    late = [
        each.round.number
        for each in (open_tables(progress) if round_ is None else ())
        if each.pairing.table == table and each.round.number != wanted and each.state != "void"
    ]
    if late:
        ways = " or ".join(f"{number}/{table} for round {number}" for number in (*late, wanted) if number in pairings)
        raise BadInput.at("/table", "round_needed", f"Table {table} is still open in round {late[0]}. Type {ways}.")
    if wanted not in pairings:
        raise BadInput.at("/table", "unknown_table", f"Round {wanted} has no match at table {table}.")
    return table_detail(event, pairings[wanted])


def _said_back(table: TableDetail) -> str:
    """In words, so that a slip typed the wrong way round, or without its `*`, is caught at once."""
    told = results_told([table], reports_too=True).get(table.id)
    if told is None:
        return f"{table_named(table)} is {table.state}. Another organiser has to rule on it."
    unsettled = "It counts once the opponent or another organiser confirms it." if told.reporter else ""
    return sentences(f"{where(table)}: {told.description}", unsettled)


def _already_reported(table: TableDetail) -> str:
    if told := results_told([table], reports_too=True).get(table.id):
        return f"{where(table)} has a result already: {told.description} Changing it needs a reason."
    return f"{table_named(table)} is {table.state}. Ruling on it needs a reason."


def _correction(visit: Visit, table: TableDetail, score: str) -> Data:
    query = urlencode({"score": score, "next": visit.request.path})
    return {
        "way_out": f"{reverse('match_rule', args=[table.match])}?{query}",
        "way_out_label": f"{'Correct' if table.state == 'settled' else 'Rule on'} round {table.round}, {called(table)}",
    }
