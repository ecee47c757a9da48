"""Ruling on a dispute, and correcting a result, each after a preview."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from common.refusals import BadInput, Forbidden
from matches.models import Match
from matches.selectors import reports_needing_attention
from plantleague.handlers.inputs import shaped
from plantleague.handlers.match import corrections, results
from plantleague.read_models.match_details import MatchState, match_state
from plantleague.web.contexts.seats import AtMatch, wager_offerers
from plantleague.web.forms.base import Data, bound, form_page
from plantleague.web.forms.match.results import RulingForm
from plantleague.web.pages import page
from plantleague.web.visits import Visit
from plantleague.web.wording.matches import Claim


@page("matches/<id:id>/rule/", form=True)
def match_rule(visit: Visit, id: int) -> HttpResponse:
    at = AtMatch.playing(visit, id)
    case, match = at.case, at.detail
    if not case.organised_by(visit.actor):
        raise Forbidden("not_an_organiser", "Only an organiser or a judge rules on a match. You can dispute it.")
    claims = [each for each in at.words.claims if each.is_log or each.is_result or not at.proof.instead_of_a_score]
    outcomes = {str(claim.id): _upholding(claim) for claim in claims} | {
        "score": f"This score, for {', '.join(at.names.values())} in that order",
        "void": "Nothing: the match is void",
    }
    typed = visit.request.GET.get("score", "")
    initial = {"outcome": "score", "score": typed} if typed or len(outcomes) == 2 else {}
    if at.proof.instead_of_a_score:
        del outcomes["score"]
    form = bound(
        visit,
        RulingForm,
        outcomes=outcomes,
        bracket=case.match.must_decide,
        cycle=match.cycle,
        game=case.game,
        best_of=match.best_of,
        initial=initial,
    )
    context: Data = {
        "title": "Correct the result" if case.settled else "Rule on the match",
        "submit_label": "Preview",
        "attention": reports_needing_attention(Match.objects.filter(pk=id)).get(id),
        "offering": wager_offerers(case),
        **at.context,
    }

    def submit(data: Data) -> HttpResponse:
        if case.settled and match.flags and not data["reason"]:  # Without one, the same result answers nothing.
            raise BadInput.at("/reason", "reason_required", "A ruling on a questioned result needs a reason.")
        why = {"reason": data["reason"], "later_matches": data.get("later_matches") or None}
        digest, confirmed = visit.confirms(sorted(data.items()), match.status, match.result, match.wager, match.seats)
        if data["outcome"] == "void":
            voiding = shaped(results.Voiding, **why)
            answer = (results.void_match if confirmed else corrections.preview_void)(visit.actor, id, voiding)
        else:
            source = form.result(case.terms) if data["outcome"] == "score" else {"report": int(data["outcome"])}
            ruling = shaped(results.NewResult, **source, **why)
            answer = (results.enter_result if confirmed else corrections.preview_result)(visit.actor, id, ruling)
        if isinstance(answer, corrections.Preview):
            told = {"result_was": _state(at, answer.before), "result_becomes": _state(at, answer.after)}
            preview: Data = {"changes": answer, "confirm": digest, "next": visit.next_or(""), **told}
            return visit.render("match/rule.html", form=form, **preview, **context)
        visit.done(_done(at, answer))
        onward = reverse("desk", args=[match.paired.event]) if match.paired else reverse("match_home", args=[id])
        return redirect(visit.next_or(onward))

    if match.status == Match.Status.VOID:
        return visit.done("", "match_home", id)
    return form_page(visit, form, submit, "match/rule.html", **context)


def _upholding(claim: Claim) -> str:
    what = "The result as it stands" if claim.is_result else f"{claim.sender}'s {'log' if claim.is_log else 'slip'}"
    return f"{what}: {claim.told}"


def _state(at: AtMatch, state: MatchState) -> str:
    if state.result:
        return str(at.told(state.result))
    return "The match is void." if state.status == Match.Status.VOID else "There is no result."


def _done(at: AtMatch, state: MatchState) -> str:
    waits = state.result == match_state(at.case).result and state.status != Match.Status.VOID
    if waits and not at.case.decided_by(at.actor):
        return "It is your own wager, so someone else has to confirm this."
    paired = at.detail.paired
    where = f"Round {paired.round}, {at.place.lower() or at.title}" if paired else "Done"
    return f"{where}: {_state(at, state)}"
