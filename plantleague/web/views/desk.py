"""The organiser's desk: one screen for the round in hand."""

from collections.abc import Mapping
from typing import Any

from django.contrib import messages
from django.http import HttpResponse

from common.refusals import BadInput, Conflict
from engine.games import GAMES
from leagues.events.open_tables import open_tables
from leagues.events.progress import progress_of
from leagues.models import Event
from leagues.selectors import member_labels
from matches.cases import case_read
from matches.models import Match
from matches.selectors import reports_needing_attention
from plantleague.api.event_details import round_details
from plantleague.api.inputs import shaped
from plantleague.api.routes import corrections, events, results, rounds
from plantleague.backups.shelf import backs_itself_up, latest_backup
from plantleague.permissions import is_administrator, require_staff
from plantleague.web.forms.base import Data, bound, form_page
from plantleague.web.forms.results import HandForm, SlipForm
from plantleague.web.pages import button, page
from plantleague.web.slip_warnings import plant_warnings
from plantleague.web.standings_view import standings_view
from plantleague.web.viewing import Viewing
from plantleague.web.visits import Visit


@page("events/<id:id>/desk/", form=True)
def desk(visit: Visit, id: int) -> HttpResponse:
    viewing = Viewing.event_at(visit, id, require_staff)
    league = viewing.league
    several = len(GAMES[league.game].seats) > 1
    form = bound(visit, SlipForm, cycle=league.cycle, several=several, best_of=_latest_length(viewing.event))

    def submit(data: Data) -> HttpResponse:
        round_, table = data["table"]
        case = case_read(_match_at(viewing.event, round_, table))
        where = f"Table {table}" if round_ is None else f"Round {round_}, table {table}"
        body = shaped(results.NewResult, **form.result(case.terms))
        warnings = plant_warnings(case, body.plants, viewing.names)
        try:
            results.enter_result(visit.call, case.match.pk, body)
        except BadInput as refusal:
            if refusal.code != "reason_required":
                raise
            message = f"{where} is {case.match.status}. Open it in the list to rule on it, with a reason."
            raise BadInput.at("/table", refusal.code, message) from None
        # Said back in words, so that a slip typed the wrong way round is caught at once.
        scores = ", ".join(f"{viewing.names.get(name, name)} {score}" for name, score in (body.wins or {}).items())
        tie = _tie_at_the_top(body, viewing.names) if form.in_points else ""
        answer = visit.done(f"{where}: {scores}.{tie}", "desk", id)
        if warnings:
            messages.warning(visit.request, " ".join(warnings))
        return answer

    return form_page(visit, form, submit, "desk/desk.html", **_backups(visit), **_state(viewing), **viewing.context)


@button("events/<id:id>/desk/pair/")
def desk_pair(visit: Visit, id: int) -> str:
    paired = rounds.pair_round(visit.call, id, shaped(rounds.NewRound, number=visit.sent_number("round")))
    return "" if paired.published_at else f"This is a preview of round {paired.number}. Players cannot see it yet."


@button("events/<id:id>/desk/swap/")
def desk_swap(visit: Visit, id: int) -> str:
    if len(players := visit.request.POST.getlist("players")) != 2:
        raise BadInput("malformed", "Tick exactly two players to swap them.")
    rounds.swap_players(visit.call, id, visit.sent_number("round"), shaped(rounds.Swap, players=players))
    return "Swapped."


@button("events/<id:id>/desk/publish/")
def desk_publish(visit: Visit, id: int) -> str:
    published = rounds.publish_round(visit.call, id, visit.sent_number("round"))
    return f"Round {published.number} is on the TV and on players' phones."


@button("events/<id:id>/desk/undo/")
def desk_undo(visit: Visit, id: int) -> str:
    return f"Round {rounds.undo_round(visit.call, id, visit.sent_number('round')).number} is a preview again."


@button("events/<id:id>/desk/discard/")
def desk_discard(visit: Visit, id: int) -> str:
    rounds.discard_round(visit.call, id, visit.sent_number("round"))
    return "The preview is thrown away."


@button("events/<id:id>/desk/clock/")
def desk_clock(visit: Visit, id: int) -> str:
    minutes = {"minutes": 5} if visit.sent("action") == "add" else {}
    rounds.set_clock(
        visit.call, id, visit.sent_number("round"), shaped(rounds.ClockChange, action=visit.sent("action"), **minutes)
    )
    return ""


@button("events/<id:id>/desk/start/")
def desk_start(visit: Visit, id: int) -> str:
    events.start_event(visit.call, id)
    return "Play is open. Players can now challenge each other."


@button("events/<id:id>/desk/accept/")
def desk_accept(visit: Visit, id: int) -> str:
    """Only the matches that were on the screen, never one that was reported since."""
    Viewing.event_at(visit, id, require_staff)
    ids = visit.sent_numbers("match_ids")
    answers = corrections.accept_results(visit.call, shaped(corrections.Accepting, matches=ids)).results
    refused = [answer.problem["detail"] for answer in answers if answer.problem]
    return " ".join([f"Accepted: {len(answers) - len(refused)}.", *refused[:5]])


@page("events/<id:id>/desk/by-hand/", form=True)
def desk_by_hand(visit: Visit, id: int) -> HttpResponse:
    viewing = Viewing.event_at(visit, id, require_staff)
    field = viewing.event.entries.filter(status="registered").values_list("player__username", flat=True)
    form = bound(
        visit, HandForm, names={p: viewing.names[p] for p in sorted(field, key=lambda p: viewing.names[p].casefold())}
    )

    def submit(data: Data) -> HttpResponse:
        rounds.pair_round(visit.call, id, shaped(rounds.NewRound, tables=form.tables()))
        return visit.done("This is a preview. Players cannot see it yet.", "desk", id)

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


@page("events/<id:id>/desk/closing/")
def desk_closing(visit: Visit, id: int) -> HttpResponse:
    viewing = Viewing.event_at(visit, id, require_staff)
    league, names = viewing.league, member_labels(viewing.league, public=True)
    tables = [
        standings_view(league, viewing.event, names),
        *([] if league.standalone else [standings_view(league, None, names)]),
    ]
    text = "\n\n".join(table.as_text() for table in tables)
    return viewing.render("desk/closing.html", **_backups(visit), **_state(viewing), text=text)


@button("events/<id:id>/desk/close/")
def desk_close(visit: Visit, id: int) -> str:
    events.close_event(visit.call, id)
    return "The night is closed, and counts for the season. Late results will still count."


@button("events/<id:id>/desk/reopen/")
def desk_reopen(visit: Visit, id: int) -> str:
    events.reopen_event(visit.call, id)
    return "The event is open again."


def _backups(visit: Visit) -> Data:
    keeps_backups = backs_itself_up() and is_administrator(visit.call.player)
    return {"keeps_backups": True, "backup": latest_backup()} if keeps_backups else {}


def _state(viewing: Viewing) -> dict[str, Any]:
    event, ends = viewing.event, events.read_loose_ends(viewing.visit.call, viewing.event.pk)
    progress = progress_of(event)
    details = round_details(progress, viewing.names, staff=True)
    unfinished = {table.id for table in ends.tables}
    listed = [*ends.tables, *(each.table for each in ends.flagged)]
    listed_ids = {table.id for table in listed}
    published = [each for each in details if each.published_at]
    return {
        "ends": ends,
        "unfinished": unfinished,
        "names": viewing.names,
        "current": published[-1] if published else None,
        "preview": details[-1] if progress.preview else None,
        "done": [table for each in published[-1:] for table in each.tables if table.id not in listed_ids],
        "earlier_rounds": any(table.round != published[-1].number for table in listed),
        "next_number": len(published) + 1,
        "pair_label": f"Pair round {len(published) + 1}",
        "finished": not event.format.has_round_to_pair(progress.view(provisional=True)),
        "reported": ",".join(str(table.match) for table in ends.tables if table.state == "reported"),
        "attention": reports_needing_attention(Match.objects.filter(pairing__round__event=event)),
    }


def _latest_length(event: Event) -> int:
    """A cut's matches can be longer than the rounds' before it."""
    latest = Match.objects.filter(pairing__round__event=event).order_by("-pairing__round__number")
    return latest.values_list("best_of", flat=True).first() or event.league.best_of


def _match_at(event: Event, round_: int | None, table: int) -> int:
    """A number alone is a table of the latest round. Where an earlier round has it open, the slip may be a late one."""
    progress = progress_of(event)
    if not progress.rounds:
        raise Conflict("not_published", "No round is published yet.")
    wanted = progress.rounds[-1].number if round_ is None else round_
    matches = {
        each.number: pairing.match_id
        for each, pairing in progress.published()
        if pairing.table == table and pairing.match_id
    }
    late = [
        each.round.number
        for each in (open_tables(progress) if round_ is None else ())
        if each.pairing.table == table and each.round.number != wanted and each.state != "void"
    ]
    if late:
        ways = " or ".join(f"{number}/{table} for round {number}" for number in (*late, wanted) if number in matches)
        raise BadInput.at("/table", "round_needed", f"Table {table} is still open in round {late[0]}. Type {ways}.")
    if wanted not in matches:
        raise BadInput.at("/table", "unknown_table", f"Round {wanted} has no match at table {table}.")
    return matches[wanted]


def _tie_at_the_top(slip: results.NewResult, names: Mapping[str, str]) -> str:
    """So that a `*` that was left out is noticed."""
    points = slip.wins or {}
    level = [player for player, score in points.items() if score == max(points.values())]
    first = [names.get(player, player) for player in level if slip.places.get(player, 1) == 1]
    if len(level) == 1:
        return ""
    return f" {first[0]} won the tie-break." if len(first) == 1 else f" {' and '.join(first)} share first place."
