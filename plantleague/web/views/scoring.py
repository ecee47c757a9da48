"""The scorekeeper's page, and the two calls that its outbox makes."""

from typing import Any

import msgspec
from django.http import HttpResponse

from common.refusals import BadInput, Refusal, Unauthenticated
from matches.expected import cards_for
from matches.logs import Submission, logs_submit, unknown_log
from matches.models import Match, Report
from plantleague.api.problems import problem
from plantleague.web.pages import button, page
from plantleague.web.seats import AtMatch
from plantleague.web.visits import Visit

OTHER_MATCHES = 3
"""They come with the page, so that the next can be recorded even if the server is still away."""


@page("matches/<id:id>/score/", is_open=True)
def match_score(visit: Visit, id: int) -> HttpResponse:
    at = AtMatch.playing(visit, id)
    match, player = at.case.match, at.call.player
    others = Match.objects.filter(seats__player=player, edition=match.edition_id, status=Match.Status.OPEN).exclude(
        pk=id
    )
    other_ids = [] if at.key else others.order_by("id").values_list("id", flat=True)[:OTHER_MATCHES]
    setup = {
        "owner": f"table {id}" if at.key else player.username,
        "cards": match.edition.data["cards"],
        "matches": [_match(at), *(_match(AtMatch.playing(visit, each)) for each in other_ids)],
        "rejected": _last_rejected(at),
    }
    return at.render("match/score.html", setup=setup, script=f"web/games/{match.game}/main.js")


@button("matches/<id:id>/send/", is_open=True)
def match_send(visit: Visit, id: int) -> HttpResponse:
    """A retry whose first answer was lost gets the same log back, even if that has been rejected since."""
    try:
        at = AtMatch.playing(visit, id)
        if visit.request.content_type == "multipart/form-data":  # Reading it as a form has used the body up.
            raise BadInput("malformed", "Send the log as JSON, not as a form.")
        submission = Submission(id, visit.request.body, if_rejected="Resend" in visit.request.headers)
        [report] = logs_submit(actor=at.call.actor, submissions=[submission])
    except Refusal as refusal:
        report = refusal
    return problem(report) if isinstance(report, Refusal) else _progress(report.pk, at)


@page("matches/<id:id>/sent/", is_open=True)
def match_sent(visit: Visit, id: int) -> HttpResponse:
    try:
        return _progress(visit.number("log"), AtMatch.playing(visit, id))
    except Unauthenticated as refusal:
        return problem(refusal)


def _progress(log_id: int, at: AtMatch) -> HttpResponse:
    log = Report.objects.filter(pk=log_id, match=at.id, sender=at.call.player).values("id", "status", "verdict").first()
    if log is None:
        raise unknown_log(log_id)
    faults = (log["verdict"] or {}).get("errors") or [None]
    answer = {"id": log["id"], "status": log["status"], "fault": faults[0], "match": at.case.match.status}
    return HttpResponse(msgspec.json.encode(answer), content_type="application/json")


def _match(at: AtMatch) -> dict[str, Any]:
    seat, paired = at.seat, at.detail.paired
    return {
        "id": at.id,
        "title": f"Table {paired.table}: {at.title}" if paired else at.title,
        "status": at.case.match.status,
        "terms": msgspec.to_builtins(at.case.terms),
        "names": list(at.names.items()),
        "me": seat.name if seat else None,
        "own": msgspec.to_builtins(cards_for(at.case, seat)) if seat else None,
        "firstCaller": paired.first_caller if paired else None,
        "mustDecide": at.case.match.must_decide,
        "links": {
            **{name: at.link(f"match_{name}") for name in ("score", "send", "sent", "report")},
            "home": None if at.key else at.link("match_home"),
            "wager": at.link("wager_offer") if seat and at.case.may_wager and not at.key else None,
        },
    }


def _last_rejected(at: AtMatch) -> dict[str, Any] | None:
    """So that a log can be mended on another phone than the one that sent it."""
    last = Report.objects.filter(match=at.id, sender=at.call.player, kind=Report.Kind.LOG).order_by("id").last()
    if last is None or last.status != Report.Status.REJECTED or at.case.match.status not in Match.UNSETTLED:
        return None
    return {"id": last.pk, "log": msgspec.json.decode(last.body), "fault": last.verdict["errors"][0]}
