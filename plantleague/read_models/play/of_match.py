"""A match's table, as one of its players or anyone else sees it."""

from typing import NamedTuple

from django.db.models import Q
from django.utils import timezone

from common.db.prepared import Prepared, Slot
from engine.games import LIVE_GAMES
from leagues.events.live_tables import claim_opens_at, sitting_refusal
from leagues.models import League
from leagues.rematches import rematch_of, rematch_seats
from matches.cases import Actor, Case
from matches.models import Flag, Match, Report, Result, Seat
from matches.positions.answering import may_take_back
from matches.positions.folding import Play
from matches.positions.tables import Table
from plantleague.access.hidden_moves import sees_moves
from plantleague.access.permissions import takes_part
from plantleague.read_models.match_details import match_state
from plantleague.read_models.play.shapes import (
    Act,
    EndingState,
    LogByHand,
    Obstacle,
    TableEnding,
    TableSeat,
    TableState,
    TimeClaim,
)


class _League(NamedTuple):
    slug: str | None = None
    spectators: bool = False
    early_reset: str = League.EarlyReset.WHEN_SHORT


_LEAGUE = Prepared(League.objects.filter(scope=Slot("scope")).values(*_League._fields))


def table_state(viewer: Actor | None, table: Table) -> TableState:
    """For someone who may see the match."""
    case, match = table.case, table.case.match
    league = _League(*_LEAGUE.read(scope=match.scope_id)[0]) if match.refereed else _League()
    seat = case.seat_of(viewer.player.pk) if viewer else None
    state = TableState(
        id=match.pk,
        league=league.slug,
        game=match.game,
        edition=match.edition.slug,
        best_of=match.best_of,
        mode=match.mode,
        wager=case.terms.wagers or None,
        move_seconds=table.move_seconds,
        stands_in=match.game in LIVE_GAMES and LIVE_GAMES[match.game].stands_in,
        status=table.status,
        you=seat.name if seat else None,
        seats=[TableSeat(player=each.name, seated=each.sat_at is not None) for each in case.seats],
        score={each.name: 0 for each in case.seats},
    )
    if table.play:
        watches = seat is not None or ((league.spectators or match.live_finished_at) and sees_moves(viewer, case))
        _add_play(state, table, table.play, watches=bool(watches))
    is_party = viewer is not None and takes_part(viewer, case)
    if state.status == "finished":
        state.ending = _ending(case, seat, is_party=is_party)
        state.score = state.ending.result.score if state.ending.result else state.score
    if viewer and is_party:
        _add_private(state, table, viewer, league)
    return state


def _add_play(state: TableState, table: Table, play: Play, *, watches: bool) -> None:
    progress = play.live.progress(play.position, state.you)
    state.score, state.round, state.time_called = progress.score, progress.round, progress.time_called
    for shown in state.seats:
        shown.away = state.status == "playing" and play.is_away(shown.player)
        shown.conceded = play.has_conceded(shown.player)
    if not watches:
        return
    state.view = play.live.view(play.position, state.you)
    if state.status == "playing":
        state.prompt = play.prompt(state.you) if state.you else None
        # Who has a prompt can be a secret, so this goes by what the viewer is told.
        for shown in (each for each in state.seats if each.player in progress.waiting_for):
            shown.to_move, shown.due_at = True, table.due_at(shown.player)


def _add_private(state: TableState, table: Table, actor: Actor, league: _League) -> None:
    case, seat = table.case, table.case.seat_of(actor.player.pk)
    if state.status == "playing":
        state.by_hand = _by_hand(case)
        for shown, each in zip(state.seats, case.seats, strict=True):
            shown.asks_time = each.asks_time
    if claim := table.claim:
        with_staff = claim.stands_at is None
        state.claim = TimeClaim(
            by=claim.by, against=claim.against, no_show=claim.no_show, with_staff=with_staff, stands_at=claim.stands_at
        )
    elif seat:
        state.claim_from = claim_opens_at(table, seat)
        if state.claim_from and state.claim_from <= timezone.now():
            state.overdue = [each.name for each in table.overdue(seat)]
    would_reset = False
    if state.status == "waiting" and (refusal := sitting_refusal(case, seat)):
        other, would_reset = refusal.details.get("match"), refusal.details.get("reset", False)
        state.obstacle = Obstacle(code=refusal.code, message=refusal.message, about=refusal.about, match=other)
    to_staff: dict[Act, bool] = {"time": state.status == "playing" and not state.time_called}
    offered = _offered(state, table, seat) if seat else to_staff
    offered["reset"] = would_reset and (league.early_reset == League.EarlyReset.WHEN_SHORT or case.organised_by(actor))
    offered["rule"] = claim is not None and case.decided_by(actor)
    state.may = [act for act, possible in offered.items() if possible]


def _offered(state: TableState, table: Table, seat: Seat) -> dict[Act, bool]:
    case, waiting = table.case, state.status == "waiting"
    playing = state.status == "playing" and not (table.play and table.play.has_conceded(seat.name))
    have_accounts = all(each.player_id in case.accounts for each in rematch_seats(case, seat))
    return {
        "sit": waiting and not (seat.sat_at or state.obstacle),
        "get_up": waiting and seat.sat_at is not None,
        "concede": playing,
        "claim": bool(state.overdue),
        "time": playing and not (state.time_called or seat.asks_time),
        "withdraw_time": playing and seat.asks_time and not state.time_called,
        "take_back": playing and table.play is not None and may_take_back(table.play, seat.name),
        "rematch": state.status == "finished" and case.match.game in LIVE_GAMES and have_accounts,
        "return": playing and table.play is not None and table.play.is_away(seat.name),
    }


def _by_hand(case: Case) -> LogByHand | None:
    """The latest. It is known once it has been replayed."""
    if (report := next((each for each in reversed(case.reports) if not each.from_table), None)) is None:
        return None
    assert report.sender is not None
    return LogByHand(sender=report.sender.username, log=report.pk if report.kind == Report.Kind.LOG else None)


def _ending(case: Case, seat: Seat | None, *, is_party: bool) -> TableEnding:
    match, ending = case.match, TableEnding(state=_ending_state(case), result=match_state(case).result)
    if case.settled:
        results = Result.objects.filter(match=match, live=True)
        for reason, by, decisive in results.values_list("reason", "decided_by", "report__decisive"):
            if decisive or (by and (reason or not case.seat_of(by))):
                ending.state, ending.reason = "ruled", reason if is_party else ""
    if is_party:
        logs = Report.objects.filter(Q(sender=None) | Q(pk=match.report_id), match=match, kind=Report.Kind.LOG)
        ending.log = logs.order_by("-id").values_list("id", flat=True).first()
    if seat:
        ending.rematch = rematch_of(case, seat)
        ending.rematch_without = [each.name for each in case.seats if each not in rematch_seats(case, seat)]
    return ending


def _ending_state(case: Case) -> EndingState:
    if case.settled:
        return "settled"
    if case.match.status == Match.Status.VOID:
        return "void"
    flags = Flag.objects.filter(match=case.match, cleared_at=None)
    if flags.filter(code=Flag.Code.LEVEL_IN_BRACKET).exists():
        return "with_staff"
    return "disputed" if case.match.status == Match.Status.DISPUTED else "settling"
