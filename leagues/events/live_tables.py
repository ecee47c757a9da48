"""What an event adds to a live table: the order of its rounds, their clocks, and forfeits for no-shows."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from common.refusals import Conflict
from leagues.events.lifecycle import event_lock
from leagues.events.rounds.tables import event_of_pairing, forfeit_set
from leagues.models import Fixture, Pairing
from matches.cases import Actor, Case, case_lock, case_read
from matches.live.claims import claim_decide, claim_lock, claim_make
from matches.live.opening import Unreported, table_obstacle
from matches.live.playing import time_ask, time_call
from matches.live.sitting import seat_take
from matches.live.sweeping import each_alone
from matches.models import IN_PLAY, Match, Report, Seat
from matches.positions.tables import Table, table_read


def table_sit(*, actor: Actor, match_id: int) -> Table:
    return seat_take(actor=actor, match_id=match_id, unreported=_unreported(match_id))


def sitting_refusal(case: Case, viewer: Seat | None) -> Conflict | None:
    """What `table_sit` would answer: see `table_obstacle`."""
    if case.started_live:
        return None
    return table_obstacle(case, viewer, _unreported(case.match.pk) if case.match.order_fixed else {})


def table_time_ask(*, actor: Actor, match_id: int) -> Table:
    return time_ask(actor=actor, match_id=match_id, round_over=bool(_out_of_time(Match.objects.filter(pk=match_id))))


def claim_opens_at(table: Table, seat: Seat) -> datetime | None:
    """As `Table.claimable_at`. Nobody is late for a dated match until a move's time after the time that they agreed."""
    case, at = table.case, table.claimable_at(seat)
    if at is None or seat.sat_at is None or case.started_live or not case.match.dated:
        return at
    meets_at = Fixture.objects.filter(match=case.match.pk).values_list("meets_at", flat=True).first()
    return meets_at and max(at, meets_at + (at - seat.sat_at))


def table_claim(*, actor: Actor, match_id: int) -> Table:
    table = table_read(case_read(match_id))
    seat = table.case.require_seat(actor)
    if table.case.match.dated and not (table.claim or table.case.started_live) and table.claimable_at(seat):
        if (opens_at := claim_opens_at(table, seat)) is None:
            raise Conflict("not_arranged", "No time has been agreed for this match, so nobody is late. Propose one.")
        if opens_at > timezone.now():
            raise Conflict(
                "clock_running", "Nobody is late yet. Their time to join runs from the time that you agreed."
            )
    return claim_make(actor=actor, match_id=match_id)


@transaction.atomic
def claim_rule(*, actor: Actor, match_id: int, uphold: bool, reason: str = "") -> Table:
    """At a table of a round, a no-show forfeits: the others get the points, and nobody is rated."""
    paired = Pairing.objects.filter(Q(match__order_fixed=True) | Q(match__dated=True), match=match_id)
    pairing_id = paired.values_list("id", flat=True).first()
    if uphold and pairing_id:
        event = event_of_pairing(pairing_id)
        event_lock(event)
        _, claim = claim_lock(actor, match_id)
        if claim.no_show:
            absent = event.entries.filter(pk__in=Pairing.objects.get(pk=pairing_id).absent)
            no_shows = Seat.objects.filter(match=match_id, name__in=claim.against)
            players = [entry.player for entry in absent] + [seat.player for seat in no_shows]
            forfeit_set(actor=actor, event=event, pairing_id=pairing_id, players=players, reason=reason or "A no-show.")
            return table_read(case_read(match_id))
    return claim_decide(actor=actor, match_id=match_id, uphold=uphold, reason=reason)


def rounds_call_time() -> None:
    """Call time at the live tables whose round's clock has run out."""
    each_alone(_time_call, _out_of_time(Match.objects.filter(IN_PLAY)))


def _time_call(match_id: int) -> None:
    play = table_read(case_read(match_id)).play
    if play and not play.time_called:
        with transaction.atomic():
            if (case := case_lock(match_id)).in_play:
                time_call(table_read(case), by=None, cause="round_clock")


def _out_of_time(matches: QuerySet[Match]) -> list[int]:
    """Not a table that started after its time was up, which would be drawn before anyone had moved."""
    now = timezone.now()
    tables = Pairing.objects.filter(match__in=matches, round__ends_at__lte=now)
    return [
        match_id
        for match_id, started_at, ends_at, extra in tables.values_list(
            "match", "match__live_at", "round__ends_at", "extra_minutes"
        )
        if started_at and ends_at and started_at < ends_at + timedelta(minutes=extra) <= now
    ]


def _unreported(match_id: int) -> Unreported:
    on_a_night = Pairing.objects.filter(match=match_id, match__dated=False)
    for event_id, number in on_a_night.values_list("round__event", "round__number"):
        sent = Report.objects.filter(match=OuterRef("match")).exclude(status=Report.Status.REJECTED)
        earlier = Seat.objects.filter(
            ~Exists(sent),
            player__in=Seat.objects.filter(match=match_id).values("player"),
            match__status=Match.Status.OPEN,
            match__pairing__round__event=event_id,
            match__pairing__round__number__lt=number,
        )
        return dict(earlier.order_by("-match").values_list("player", "match"))
    return {}
