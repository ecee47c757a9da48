"""A match's own page, and a player's answers on it."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect

from collection.editions import card_names, edition_cards
from engine.plantalea.cycle import shortfalls
from engine.plantalea.edition import PLANT_KINDS
from matches.cases import read_outcome
from matches.expected import cards_for
from matches.models import Match
from matches.reporting import standing_report
from matches.selectors import reports_needing_attention
from plantleague.api.inputs import shaped
from plantleague.api.routes import collections, logs, matches, results
from plantleague.api.shapes import Because
from plantleague.permissions import may_reset_own_cycle, require_league_reader, takes_part
from plantleague.web.forms.base import Data, bound, form_page
from plantleague.web.forms.people import OpponentsForm
from plantleague.web.forms.results import QuickResultForm, ReasonForm
from plantleague.web.games import presenter_of
from plantleague.web.pages import button, page
from plantleague.web.seats import AtMatch, table_link, wager_offerers
from plantleague.web.viewing import Viewing
from plantleague.web.visits import Visit


@page("matches/<id:id>/", is_open=True)
def match_home(visit: Visit, id: int) -> HttpResponse:
    at = AtMatch.watching(visit, id)
    case, context = at.case, dict[str, Any]()
    label = presenter_of(case.match.game).card_label
    staked = {seat.stake for seat in case.seats} | {n for s in case.seats for n in (s.wager_offer or {}).values()}
    if at.actor and takes_part(at.actor, case):
        context = {
            "party": True,
            "staff": case.organised_by(at.actor),
            "attention": reports_needing_attention(Match.objects.filter(pk=id)).get(id),
            "link": table_link(visit, id),
            "cards": _own_plants(at),
            "may_reset": may_reset_own_cycle(at.league),
        }
    edition = edition_cards(case.match.edition)
    return at.render(
        "match/match.html",
        **context,
        plants_unknown=_plants_unknown(at),
        card_names={number: label(edition, number) for number in staked if number},
    )


@page("t/<id:id>/<slug:key>/", is_open=True)
def table_code(visit: Visit, id: int, key: str) -> HttpResponse:
    """Short, so that its QR code stays coarse enough to scan from a slip."""
    return redirect(f"/matches/{id}/score/?table={key}")


@page("matches/<id:id>/report/", form=True, is_open=True)
def match_report(visit: Visit, id: int) -> HttpResponse:
    at = AtMatch.playing(visit, id)
    onward = at.link("match_score" if at.key else "match_home")
    if at.case.match.status == Match.Status.VOID:
        return redirect(onward)
    options = presenter_of(at.case.match.game).quick_results(at.case.terms, at.names)
    form = bound(visit, QuickResultForm, options=options, names=at.names)

    def submit(data: Data) -> HttpResponse:
        state = results.enter_result(at.call, id, shaped(results.NewResult, **form.result()))
        said = {"settled": "The result stands.", "disputed": "That differs from another report, so staff will rule."}
        visit.done(said.get(state.status, "Sent. It counts once it is confirmed."))
        return redirect(onward)

    context = {"title": at.title, "submit_label": "Send the result", "offering": wager_offerers(at.case), **at.context}
    return form_page(visit, form, submit, "match/report.html", context=context)


@button("matches/<id:id>/confirm/")
def match_confirm(visit: Visit, id: int) -> str:
    state = results.confirm_match(visit.call, id, shaped(results.Confirming, report=_report_seen(visit)))
    return {"settled": "Confirmed.", "disputed": "That log is no longer legal, so staff will rule."}.get(
        state.status, "Noted."
    )


@button("matches/<id:id>/dispute/")
def match_dispute(visit: Visit, id: int) -> str:
    state = results.dispute_match(visit.call, id, Because(reason="Disputed, with no reason given."))
    if state.status != Match.Status.SETTLED:
        return "Disputed. Send your own account of it, or talk to an organiser."
    if Match.objects.filter(pk=id, refereed=True).exists():
        return "Disputed. The result counts unless an organiser corrects it, so tell one what happened."
    return "Disputed. The result counts unless all of you ask to call the match off."


@button("matches/<id:id>/accept/")
def match_accept(visit: Visit, id: int) -> str:
    matches.accept_challenge(visit.call, id)
    return "The match is on."


@button("matches/<id:id>/decline/")
def match_decline(visit: Visit, id: int) -> str:
    matches.decline_challenge(visit.call, id)
    return "The challenge is off."


@button("logs/<id:id>/retry/")
def log_retry(visit: Visit, id: int) -> str:
    logs.retry_log(visit.call, id)
    return "It is being checked again."


@page("matches/<id:id>/void/", form=True)
def match_ask_void(visit: Visit, id: int) -> HttpResponse:
    at = AtMatch.playing(visit, id)

    def submit(data: Data) -> HttpResponse:
        state = results.void_match(visit.call, id, shaped(results.Voiding, **data))
        return visit.done(
            "The match is void." if state.status == "void" else "Asked. The others have to ask too.", "match_home", id
        )

    intro = "A void match counts for nothing, and wagers go back."
    return form_page(
        visit,
        bound(visit, ReasonForm),
        submit,
        title=f"Call off {at.title}",
        intro=intro,
        submit_label="Ask",
        **at.context,
    )


@page("leagues/<slug:slug>/new-match/", form=True)
def match_new(visit: Visit, slug: str) -> HttpResponse:
    viewing, event = Viewing.league_at(visit, slug, require_league_reader), visit.number("event") or None
    me, staff = visit.call.player.username, viewing.context["staff"]
    able = viewing.league.members.filter(plays=True, **({"player__entries__event": event} if event else {}))
    names = {
        player: viewing.names[player]
        for player in able.values_list("player__username", flat=True)
        if staff or player != me
    }

    def submit(data: Data) -> HttpResponse:
        players = data["players"] if staff else [me, *data["players"]]
        match = matches.create_match(visit.call, shaped(matches.NewMatch, players=players, league=slug, event=event))
        return visit.done(
            "The match is set up." if match.accepted else "Your challenge is sent.", "match_home", match.id
        )

    title = "Set up a match" if staff else "Challenge"
    return form_page(
        visit, bound(visit, OpponentsForm, names=names), submit, title=title, submit_label=title, **viewing.context
    )


def _report_seen(visit: Visit) -> int | None:
    return visit.sent_number("report") if visit.sent("report") else None


def _plants_unknown(at: AtMatch) -> list[str]:
    """Those with a round for which the result has no Plants."""
    if not (at.case.settled and at.case.match.cycle):
        return []
    used = read_outcome(standing_report(at.case).outcome).used
    return [name for player, name in at.names.items() if not all(used.get(player, ()))]


def _own_plants(at: AtMatch) -> dict[str, Any] | None:
    """Before a line-up is chosen: what may play in this match, and what rests."""
    seat, case = at.seat, at.case
    cards = cards_for(case, seat) if seat and case.match.status == Match.Status.OPEN else None
    if cards is None or seat is None:
        return None
    names = card_names(case.match.edition)
    free = {n: owned - max(cards.resting.get(n, 0), n == seat.stake) for n, owned in sorted(cards.owned.items())}
    plants = {number for number, kind in case.card_set.kinds.items() if kind in PLANT_KINDS}
    available, owned = (sum(copies for n, copies in each.items() if n in plants) for each in (free, cards.owned))
    short = shortfalls(available=available, owned=owned, rounds_played=cards.rounds_played, best_of=case.match.best_of)
    return {
        "warnings": short if case.match.cycle and owned else [],
        "available": [(number, names[number], copies) for number, copies in free.items() if copies],
        "resting": sorted(cards.resting),
        "rounds_played": cards.rounds_played,
    }


@button("collections/<str:player>/reset/")
def cycle_reset(visit: Visit, player: str) -> str:
    collections.reset_cycle(visit.call, player, shaped(collections.Reset, league=visit.sent("league") or None))
    return "Every Plant is awake, and the cycle starts again."
