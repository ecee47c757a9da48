"""A match, with what only its players and organisers see."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from datetime import datetime
from typing import Annotated, Any, Literal, NamedTuple

import msgspec
from msgspec import Meta

from common.db.prepared import Among, Prepared, read_together
from engine.game import AnyGame, Outcome, Transfer
from leagues.models import Fixture, League, Pairing, Round
from matches.cases import Actor, Case, read_outcome, winners
from matches.models import Flag, Match, Report, Result
from matches.positions.tables import clock_for
from matches.reports.agreement import Aspect, differences, standing_report
from matches.reports.proof import needs_log
from matches.selectors import logs_difference
from plantleague.access.hidden_moves import hidden_from
from plantleague.access.permissions import takes_part
from plantleague.read_models.event_details import Clock, table_clock
from plantleague.read_models.shapes import CardNumber, Id, Slug, Username

Score = Annotated[dict[str, int], Meta(examples=[{"ada": 2, "bo": 1}])]
THE_TABLE = "(table)"
"""No username can be this. Released programs expect every log's sender to be text."""
Sender = Annotated[Username, Meta(description=f"`{THE_TABLE}` for the log that a live table wrote.")]
TableStatus = Literal["waiting", "playing", "finished"]


class BareResult(msgspec.Struct):
    winner: Annotated[Username | None, Meta(description="Null when first place is shared.")]
    winners: Annotated[list[Username], Meta(description="Empty for a draw, in a game that has draws.")]
    score: Score
    draws: int
    places: dict[str, int]
    transfer: Transfer | None
    conceded: Annotated[Username | None, Meta(description="Who gave up, whatever the score was.")]
    timed_out: Annotated[bool, Meta(description="Time was called before anyone had won it outright.")]
    live: Annotated[bool, Meta(description="It was played to its end at the live table, which wrote its log.")]


class FullResult(BareResult):
    checked: Result.Checked
    log: Id | None
    cards_unchecked: Annotated[list[Username], Meta(description="Whose collection was not checked.")]
    plants_unknown: bool
    reason: str
    settled_at: datetime
    moves_hidden: Annotated[bool, Meta(description="From you, with its `reason`, while its Plants rest.")] = False


class MatchState(msgspec.Struct):
    """Where a request has left a match."""

    id: Id
    status: Match.Status
    result: BareResult | None


class SeatDetail(msgspec.Struct):
    player: Username
    accepted: bool
    wager_offer: dict[str, CardNumber] | None
    asks_void: bool
    void_reason: str
    offer_ended: Annotated[bool, Meta(description="A log or result came before their offer of a wager was agreed.")]


class LogSummary(msgspec.Struct):
    id: Id
    sender: Sender
    status: Report.Status


class Reported(BareResult):
    id: Id
    sender: Sender
    log: Id | None
    correction_reason: str


class FlagDetail(msgspec.Struct):
    code: Flag.Code
    message: str
    raised_by: Username | None


class FirstDifference(msgspec.Struct):
    logs: list[Id]
    path: str
    where: str
    first: str
    second: str


class Paired(msgspec.Struct):
    event: Id
    event_name: str
    round: int
    table: int
    pairing: Id
    first_caller: Username


class MatchDetail(msgspec.Struct, kw_only=True):
    id: Id
    league: Slug | None
    paired: Annotated[Paired | None, Meta(description="Its place in an event.")] = None
    status: Match.Status
    players: list[Username]
    accepted: Annotated[bool, Meta(description="False while it is a challenge.")]
    game: str
    edition: Slug
    best_of: int
    mode: str
    banned: Annotated[list[CardNumber], Meta(description="The cards that may not be played in it.")]
    house_rules: Annotated[str, Meta(description="Its league's and its event's, in words, as it was set up.")]
    cycle: bool
    wagers: bool
    proof: Match.Proof
    wager: dict[str, CardNumber] | None
    move_seconds: Annotated[int | None, Meta(description="For each move, if it is played live. Null is no clock.")]
    live: Annotated[TableStatus | None, Meta(description="How its live table stands. Null if nobody sits there.")]
    created_at: datetime
    confirm_by: Annotated[datetime | None, Meta(description="When silence confirms what was reported.")]
    due_at: Annotated[datetime | None, Meta(description="In a dated round, when it must be played by.")] = None
    meets_at: Annotated[datetime | None, Meta(description="The time that its players have agreed.")] = None
    result: FullResult | None
    seats: Annotated[list[SeatDetail], Meta(description="This and what follows: players and organisers.")] = []
    log_required: Annotated[bool, Meta(description="A bare score from you would be refused.")] = False
    logs: list[LogSummary] = []
    reported: list[Reported] = []
    flags: list[FlagDetail] = []
    difference: FirstDifference | None = None
    differ_on: Annotated[list[Aspect], Meta(description="While it is flagged, what `reported` do not say alike.")] = []


def match_state(case: Case) -> MatchState:
    report = standing_report(case) if case.settled else None
    result = bare_result(case.game, read_outcome(report.outcome), live=report.from_table) if report else None
    return MatchState(case.match.pk, Match.Status(case.match.status), result)


def bare_result(game: AnyGame, outcome: Outcome, *, live: bool) -> BareResult:
    return BareResult(**_bare(game, outcome, live=live))


class _Sent(NamedTuple):
    """A report without its log and verdict, which are large."""

    match_id: int
    pk: int
    sender: str | None
    kind: str
    status: str
    outcome: Any
    correction_reason: str


_OF_MATCHES = Among("match", "matches")
_SLUGS = Prepared(League.objects.filter(Among("scope", "scopes")).values("scope", "slug"))
_RESULTS = Prepared(Result.objects.filter(_OF_MATCHES, live=True))
_SENT = Prepared(
    Report.objects.filter(_OF_MATCHES)
    .order_by("id")
    .values("match", "id", "sender__username", "kind", "status", "outcome", "correction_reason")
)
_FLAGS = Prepared(
    Flag.objects.filter(_OF_MATCHES, cleared_at=None)
    .order_by("id")
    .values("match", "code", "message", "raised_by__username")
)
_PAIRED = Prepared(
    Pairing.objects.filter(_OF_MATCHES).values(
        "match", "round__event", "round__event__name", "round__number", "table", "id"
    )
)
# With no dated match among them, it is not sent.
_DATES = Prepared(Fixture.objects.filter(Among("match", "dated")).values("match", "due_at", "meets_at"))
_PAIRINGS = Prepared(Pairing.objects.filter(_OF_MATCHES))
_ROUNDS = Prepared(Round.objects.filter(pk__in=Pairing.objects.filter(_OF_MATCHES).values("round")))


def clocks_of(cases: Iterable[Case]) -> dict[int, Clock | None]:
    """By match, for those that are still being played."""
    playing = [case.match.pk for case in cases if case.match.status == Match.Status.OPEN and not case.match.dated]
    pairings, found = read_together(_PAIRINGS, _ROUNDS, matches=playing)
    rounds, clocks = {round_.pk: round_ for round_ in found}, {}
    # A round can be undone between the two reads.
    for pairing in (each for each in pairings if each.round_id in rounds):
        pairing.round = rounds[pairing.round_id]
        clocks[pairing.match_id] = table_clock(pairing)
    return clocks


def match_details(actor: Actor | None, cases: Collection[Case]) -> list[MatchDetail]:
    """In a fixed number of queries."""
    ids, scopes = [case.match.pk for case in cases], {case.match.scope_id for case in cases}
    dated = [case.match.pk for case in cases if case.match.dated]
    leagues, live, sent, raised, pairings, fixtures = read_together(
        _SLUGS, _RESULTS, _SENT, _FLAGS, _PAIRED, _DATES, matches=ids, scopes=scopes, dated=dated
    )
    slugs, results = dict(leagues), {result.match_id: result for result in live}
    reports, flags = defaultdict(list), defaultdict(list)
    for report in map(_Sent._make, sent):
        reports[report.match_id].append(report)
    for match_id, code, message, raised_by in raised:
        flags[match_id].append(FlagDetail(Flag.Code(code), message, raised_by))
    paired, dates = ({row[0]: row[1:] for row in rows} for rows in (pairings, fixtures))
    hidden = hidden_from(actor, (case for case in cases if case.settled))
    details = []
    for case in cases:
        match = case.match
        result = results.get(match.pk) if case.settled else None
        detail = _public(case, slugs.get(match.scope_id), _full(case, result, reports[match.pk]) if result else None)
        if match.pk in paired:
            event, name, number, table, pairing = paired[match.pk]
            detail.paired = Paired(event, name, number, table or 0, pairing, case.seats[0].name)
        if match.pk in dates:
            detail.due_at, detail.meets_at = dates[match.pk]
        if detail.result and match.pk in hidden:
            detail.result.moves_hidden, detail.result.reason = True, ""  # A ruling's reason can name Plants.
        if actor and takes_part(actor, case):
            detail.log_required = needs_log(case, actor)
            _add_private(detail, case, reports[match.pk], flags[match.pk])
        details.append(detail)
    return details


def lacking_plants(outcome: Outcome) -> set[str]:
    """The players with a round for which it has no Plants."""
    return {player for player, rounds in outcome.used.items() if not all(rounds)}


def _public(case: Case, league: str | None, result: FullResult | None) -> MatchDetail:
    match = case.match
    return MatchDetail(
        id=match.pk,
        league=league,
        status=Match.Status(match.status),
        players=[seat.name for seat in case.seats],
        accepted=match.accepted,
        game=match.game,
        edition=match.edition.slug,
        best_of=match.best_of,
        mode=match.mode,
        banned=match.banned,
        house_rules=match.house_rules,
        cycle=match.cycle,
        wagers=match.wagers,
        proof=Match.Proof(match.proof),
        wager=case.terms.wagers or None,
        move_seconds=clock_for(case),
        live=_table_status(case),
        created_at=match.created_at,
        confirm_by=match.confirm_by,
        result=result,
    )


def _table_status(case: Case) -> TableStatus | None:
    if case.started_live:
        return "playing" if case.in_play else "finished"
    return "waiting" if case.match.status == Match.Status.OPEN and any(seat.sat_at for seat in case.seats) else None


def _add_private(detail: MatchDetail, case: Case, reports: Sequence[_Sent], flags: list[FlagDetail]) -> None:
    detail.seats = [
        SeatDetail(s.name, s.accepted, s.wager_offer, s.asks_void, s.void_reason, s.offer_ended) for s in case.seats
    ]
    detail.logs = [
        LogSummary(report.pk, report.sender or THE_TABLE, Report.Status(report.status))
        for report in reports
        if report.kind == Report.Kind.LOG
    ]
    detail.reported = [
        Reported(
            **_bare(case.game, read_outcome(report.outcome), live=report.sender is None),
            id=report.pk,
            sender=report.sender or THE_TABLE,
            log=_log_id(report),
            correction_reason=report.correction_reason,
        )
        for report in reports
        if report.status == Report.Status.VALID
    ]
    detail.flags = flags
    if flags:
        detail.differ_on = differences(case.valid_reports)
    if flags and (found := logs_difference(case)):
        first, second, difference = found
        detail.difference = FirstDifference([first.pk, second.pk], **msgspec.structs.asdict(difference))


def _full(case: Case, result: Result, reports: Sequence[_Sent]) -> FullResult:
    outcome = read_outcome(result.outcome)
    settled = next((report for report in reports if report.pk == result.report_id), None)
    return FullResult(
        **_bare(case.game, outcome, live=settled is not None and settled.sender is None),
        checked=Result.Checked(result.checked),
        log=_log_id(settled) if settled else None,
        cards_unchecked=[seat.name for seat in case.seats if seat.name not in result.before],
        plants_unknown=bool(lacking_plants(outcome)),
        reason=result.reason,
        settled_at=result.settled_at,
    )


def _bare(game: AnyGame, outcome: Outcome, *, live: bool) -> dict[str, Any]:
    leaders = [player for player, place in outcome.places.items() if place == 1]
    return {
        "winner": leaders[0] if len(leaders) == 1 else None,
        "winners": winners(game, outcome),
        "score": outcome.score,
        "draws": outcome.draws,
        "places": outcome.places,
        "transfer": outcome.transfer,
        "conceded": outcome.conceded,
        "timed_out": outcome.timed_out,
        "live": live,
    }


def _log_id(report: _Sent) -> int | None:
    return report.pk if report.kind == Report.Kind.LOG else None
