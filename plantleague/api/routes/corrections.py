"""Previews of corrections, accepting results in bulk, penalties, and the audit trail."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import Annotated, Any

import msgspec
from django.utils import timezone
from msgspec import Meta

from accounts.models import AuditEntry
from accounts.players import player_named
from collection.models import Debt, LedgerEntry
from common.refusals import BadInput, Refusal
from leagues.adjustments import adjustment_give, adjustment_withdraw
from leagues.corrections import rehearse
from leagues.events.lifecycle import event_numbered
from leagues.models import Adjustment, League
from matches.batches import results_accept
from matches.cases import case_read
from matches.models import Flag
from plantleague.api.consequences import Changes, changes_of
from plantleague.api.match_details import MatchState, match_state
from plantleague.api.operations import Call, route
from plantleague.api.paging import Page, Paged, page_of
from plantleague.api.problems import problem_data
from plantleague.api.routes.results import NewResult, Voiding, enter_result, void_match
from plantleague.api.shapes import Because, CardNumber, Id, Input, Points, Username
from plantleague.lookups import league_for
from plantleague.permissions import is_staff, require_organiser, require_staff

MAX_ACCEPTED = 500


class Accepting(Input, frozen=True):
    matches: Annotated[list[Id], Meta(min_length=1, max_length=MAX_ACCEPTED)]


class NewAdjustment(Because, frozen=True):
    player: Username
    kind: Adjustment.Kind
    points: Points = 0
    event: Id | None = None


class AuditFilter(Paged, frozen=True, kw_only=True):
    subject: Annotated[Annotated[str, Meta(max_length=100)] | None, Meta(examples=["match:7"])] = None


class CardMoved(msgspec.Struct, rename={"giver": "from", "receiver": "to"}):
    card: CardNumber
    giver: Username
    receiver: Username
    owed: Annotated[bool, Meta(description="Its giver has no free copy, so it would be a debt.")]


class Preview(Changes):
    before: MatchState
    after: MatchState
    cards: list[CardMoved]
    flagged: Annotated[list[Id], Meta(description="Later matches whose logs would no longer be legal.")]


class Acceptance(msgspec.Struct):
    id: Id
    status: Annotated[str, Meta(description="The match's, or `refused`.")]
    problem: dict[str, Any] | None = None


class Acceptances(msgspec.Struct):
    results: list[Acceptance]


class AdjustmentDetail(msgspec.Struct):
    id: Id
    player: Username
    event: Id | None
    kind: Adjustment.Kind
    points: int
    reason: str
    given_by: Username
    given_at: datetime
    withdrawn: bool


class Audited(msgspec.Struct):
    id: Id
    at: datetime
    actor: Annotated[Username | None, Meta(description="Null where the service acted by itself.")]
    action: str
    subject: str
    details: Annotated[dict[str, Any], Meta(description="With the old value under `was`, where there is one.")]


@route("POST", "matches/<id:id>/result/preview/", example={"wins": {"ada": 0, "bo": 1}, "reason": "Misread."})
def preview_result(call: Call, id: int, body: NewResult) -> Preview:
    """What entering this result would change

    It is refused just as the real thing would be.
    """
    return _preview(call, id, partial(enter_result, call, id, body))


@route("POST", "matches/<id:id>/void/preview/", example={"reason": "The wrong two players were seated."})
def preview_void(call: Call, id: int, body: Voiding) -> Preview:
    """What voiding this match would change"""
    return _preview(call, id, partial(void_match, call, id, body))


@route("POST", "results/accept/", example={"matches": [7, 8]})
def accept_results(call: Call, body: Accepting) -> Acceptances:
    """Accept what was reported for many matches

    Each is settled or refused by itself.
    """
    answers = results_accept(actor=call.actor, match_ids=body.matches)
    return Acceptances(
        [
            Acceptance(match_id, "refused", problem_data(answer))
            if isinstance(answer, Refusal)
            else Acceptance(match_id, answer.match.status)
            for match_id, answer in answers.items()
        ]
    )


@route("GET", "leagues/<slug:slug>/adjustments/")
def list_adjustments(call: Call, slug: str, query: Paged) -> Page[AdjustmentDetail]:
    """Penalties and point adjustments: all of them for staff, or else your own"""
    league = league_for(call.actor, slug)
    adjustments = league.adjustments.select_related("player", "given_by")
    if not is_staff(call.actor, league):
        adjustments = adjustments.filter(player=call.player)
    return page_of(call, query, adjustments, lambda rows: [_adjustment(row) for row in rows], newest_first=True)


@route(
    "POST",
    "leagues/<slug:slug>/adjustments/",
    201,
    example={"player": "bo", "kind": "points", "points": -3, "reason": "Marked cards."},
)
def give_adjustment(call: Call, slug: str, body: NewAdjustment) -> AdjustmentDetail:
    """Give a penalty, or add or take points

    A match loss forfeits the player's open table. A disqualification also drops them, and puts them last.
    """
    league = league_for(call.actor, slug, require_staff)
    event = event_numbered(body.event) if body.event else None
    if event and event.league != league:
        raise BadInput.at("/event", "unknown_event", f"Event {event.pk} is not in {league.name}.")
    player = player_named(body.player)
    return _adjustment(
        adjustment_give(
            actor=call.actor,
            league=league,
            player=player,
            kind=body.kind,
            points=body.points,
            event=event,
            reason=body.stated,
        )
    )


@route("POST", "leagues/<slug:slug>/adjustments/<id:id>/withdraw/", example={"reason": "The wrong Sam."})
def withdraw_adjustment(call: Call, slug: str, id: int, body: Because) -> AdjustmentDetail:
    """Take a penalty or an adjustment back"""
    league = league_for(call.actor, slug, require_staff)
    return _adjustment(adjustment_withdraw(actor=call.player, league=league, adjustment_id=id, reason=body.stated))


@route("GET", "leagues/<slug:slug>/audit/")
def list_audit(call: Call, slug: str, query: AuditFilter) -> Page[Audited]:
    """Who did what in a league, newest first"""
    league = league_for(call.actor, slug, require_organiser)
    entries = AuditEntry.objects.filter(scope_id=league.scope_id).select_related("actor")

    def show(rows: list[AuditEntry]) -> list[Audited]:
        return [
            Audited(r.pk, r.at, r.actor.username if r.actor else None, r.action, r.subject, r.details) for r in rows
        ]

    return page_of(
        call, query, entries.filter(subject=query.subject) if query.subject else entries, show, newest_first=True
    )


def _preview(call: Call, match_id: int, change: Callable[[], MatchState]) -> Preview:
    case = case_read(match_id)
    case.require_part(call.actor)
    league = League.objects.filter(scope=case.match.scope_id).first()

    def observed() -> tuple[MatchState, list[CardMoved], list[int]]:
        since = timezone.now()
        after = change()
        players = [seat.player_id for seat in case.seats]
        moved = LedgerEntry.objects.filter(
            player__in=players, match_id__isnull=False, recorded_at__gte=since, change__lt=0
        )
        owed = Debt.objects.filter(debtor__in=players, created_at__gte=since)
        cards = [
            *(
                CardMoved(*row, False)
                for row in moved.order_by("id").values_list("number", "player__username", "counterparty__username")
            ),
            *(CardMoved(*row, True) for row in owed.values_list("number", "debtor__username", "creditor__username")),
        ]
        flags = Flag.objects.filter(match__seats__player__in=players, code=Flag.Code.NOW_ILLEGAL, raised_at__gte=since)
        return after, cards, sorted(set(flags.filter(match__scope=case.match.scope_id).values_list("match", flat=True)))

    (after, cards, flagged), consequences = rehearse(league, observed)
    changes = msgspec.structs.asdict(changes_of(consequences, league))
    return Preview(**changes, before=match_state(case), after=after, cards=cards, flagged=flagged)


def _adjustment(row: Adjustment) -> AdjustmentDetail:
    kind, by = Adjustment.Kind(row.kind), row.given_by.username
    return AdjustmentDetail(
        row.pk, row.player.username, row.event_id, kind, row.points, row.reason, by, row.given_at, row.withdrawn
    )
