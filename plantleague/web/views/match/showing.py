"""A match's own page, and setting one up."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect

from matches.models import Match, Result
from matches.selectors import reports_needing_attention
from plantleague.access.hidden_moves import sees_moves
from plantleague.access.permissions import may_reset_own_cycle, require_league_reader, takes_part
from plantleague.handlers.cards import collections
from plantleague.handlers.inputs import shaped
from plantleague.handlers.match import logs, matches
from plantleague.read_models.collection_details import match_plants
from plantleague.read_models.dated.arrangements import arrangements_of
from plantleague.read_models.dated.unplayed import fate_of
from plantleague.read_models.queries import edition_cards, sitting_refusal
from plantleague.web.contexts.cards.card_values import values_way
from plantleague.web.contexts.rulings import last_word_told
from plantleague.web.contexts.seats import AtMatch, table_link
from plantleague.web.contexts.viewing import Viewing
from plantleague.web.forms.arranging import NoteForm, ProposalForm
from plantleague.web.forms.base import Data, bound, form_page
from plantleague.web.forms.match.friendlies import ChallengeForm
from plantleague.web.games import presenter_of
from plantleague.web.live import live, the_match
from plantleague.web.pages import button, page
from plantleague.web.visits import Visit
from plantleague.web.wording.house_rules import match_rules_told
from plantleague.web.wording.naming import named
from plantleague.web.wording.unplayed import fate_told


@page("matches/<id:id>/", is_open=True)
@live(the_match)
def match_home(visit: Visit, id: int) -> HttpResponse:
    at = AtMatch.watching(visit, id)
    case, context = at.case, dict[str, Any]()
    label = presenter_of(case.match.game).card_label
    staked = {seat.stake for seat in case.seats} | {n for s in case.seats for n in (s.wager_offer or {}).values()}
    if at.viewer and takes_part(at.viewer, case):
        context = {
            "party": True,
            "staff": case.organised_by(at.viewer),
            "attention": reports_needing_attention(Match.objects.filter(pk=id)).get(id),
            "settled_by": _settled_by(at) if case.settled else "",
            "last_word": last_word_told(at),
            "link": table_link(visit, id),
            "cards": match_plants(case, at.seat) if at.seat else None,
            "may_reset": may_reset_own_cycle(at.league) and not case.started_live,
            "obstacle": _obstacle(at),
            "rules_on_claims": case.decided_by(at.viewer),
        }
    edition = edition_cards(case.match.edition)
    return at.render(
        "match/match.html",
        **context,
        **_dated(at) if case.match.dated else {},
        house_rules=match_rules_told(case.match),
        watchable=case.in_play and at.league and at.league.spectators and sees_moves(at.viewer, case),
        card_names={number: label(edition, number) for number in staked if number},
    )


@page("t/<id:id>/<slug:key>/", is_open=True)
def table_code(visit: Visit, id: int, key: str) -> HttpResponse:
    """Short, so that its QR code stays coarse enough to scan from a slip."""
    return redirect(f"/matches/{id}/score/?table={key}")


@button("matches/<id:id>/accept/")
def match_accept(visit: Visit, id: int) -> str:
    matches.accept_challenge(visit.actor, id)
    return "The match is on."


@button("matches/<id:id>/decline/")
def match_decline(visit: Visit, id: int) -> str:
    matches.decline_challenge(visit.actor, id)
    return "The challenge is off."


@button("logs/<id:id>/retry/")
def log_retry(visit: Visit, id: int) -> str:
    logs.retry_log(visit.actor, id)
    return "It is being checked again."


@page("leagues/<slug:slug>/new-match/", form=True)
def match_new(visit: Visit, slug: str) -> HttpResponse:
    viewing, event = Viewing.league_at(visit, slug, require_league_reader), visit.number("event") or None
    me, staff = visit.actor.player.username, viewing.context["staff"]
    able = viewing.league.members.filter(plays=True, **({"player__entries__event": event} if event else {}))
    names = {
        player: viewing.names[player]
        for player in able.values_list("player__username", flat=True)
        if staff or player != me
    }

    form = bound(visit, ChallengeForm, names=names, league=viewing.league)

    def submit(data: Data) -> HttpResponse:
        players = data["players"] if staff else [me, *data["players"]]
        terms = {"league": slug, "event": event, **form.clock()}
        match = matches.create_match(visit.actor, shaped(matches.NewMatch, players=players, **terms))
        return visit.done(
            "The match is set up." if match.accepted else "Your challenge is sent.", "match_home", match.id
        )

    title = "Set up a match" if staff else "Challenge"
    return form_page(visit, form, submit, title=title, submit_label=title, **viewing.context)


def _dated(at: AtMatch) -> dict[str, Any]:
    """Other members see its deadline and what became of it, and nothing of how it was arranged."""
    assert at.league is not None
    party = at.viewer and takes_part(at.viewer, at.case)
    fate = fate_of(at.case) if party or at.case.match.status == Match.Status.VOID else None
    own, zone = at.seat.name if at.seat else None, at.visit.zone_in(at.league)
    context = {"fate": fate, "unplayed": fate and fate_told(fate, at.names, own=own, zone=zone)}
    if not (party and (arrangement := arrangements_of(at.actor.player, [at.case]).get(at.id))):
        return context
    words = at.arranging_told(arrangement)
    return context | {
        "arranging": words,
        "proposal_form": ProposalForm(words=words),
        "note_form": NoteForm(auto_id="own_%s") if at.seat and at.case.match.status in Match.UNSETTLED else None,
    }


def _obstacle(at: AtMatch) -> dict[str, Any] | None:
    """Why the reader's table does not open."""
    if not (at.seat and at.words.live.may_start and (refusal := sitting_refusal(at.case, at.seat))):
        return None
    return {**refusal.details, "message": named(refusal.message, at.names), "values_way": values_way(at, refusal)}


def _settled_by(at: AtMatch) -> str:
    """Who says so."""
    live = Result.objects.filter(match=at.id, live=True)
    for sender, decider in live.values_list("report__sender__username", "decided_by__username"):
        reporter = at.words.called(sender)
        if decider is None:
            return f"Reported by {reporter}, and not answered in time."
        if decider != sender:
            return f"Reported by {reporter}, and accepted by {at.words.called(decider)}."
        return f"Entered by {reporter}."
    return ""


@button("collections/<str:player>/reset/")
def cycle_reset(visit: Visit, player: str) -> str:
    collections.reset_cycle(visit.actor, player, shaped(collections.Reset, league=visit.sent("league") or None))
    return "Every Plant is awake, and the cycle starts again."
