"""Reading a match's live table. Nothing here writes or needs a lock."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from django.db.models import OuterRef, Subquery
from django.utils import timezone

from common.db.prepared import Prepared, Slot
from matches.cases import Case
from matches.models import LiveTable, Match, Move, Seat
from matches.positions.folding import Opening, Play, play_at

FURTHER_DAY = timedelta(days=1)
ABANDONED_AFTER = timedelta(days=14)
STAND_IN_AFTER = timedelta(days=1)
"""With no clock. It can be sooner than `ABANDONED_AFTER`, since it ends nothing."""

_MOVES = Move.objects.order_by("number")
_LAST = Subquery(_MOVES.filter(table=OuterRef("pk")).reverse().values("digest")[:1])
_TABLE = LiveTable.objects.filter(pk=Slot("match"))
_HEAD = Prepared(_TABLE.annotate(last=_LAST).values("digest", "move_seconds", "outages", "last"))
_OPENING = Prepared(_TABLE.values("setup", "card_values"))
_STEPS = Prepared(_MOVES.filter(table=Slot("match")).values("step"))


class Claim(NamedTuple):
    by: str
    """The first of those who wait. They all gain by it, so which of them made it is not kept."""
    against: list[str]
    no_show: bool
    """They never sat down. If it stands, the match is not played and not rated."""
    at: datetime
    stands_at: datetime | None
    """In a friendly, when it takes effect. None where it is with staff."""


@dataclass(frozen=True)
class Table:
    case: Case
    play: Play | None
    """None before play starts."""
    move_seconds: int | None
    outages: Sequence[Sequence[float]] = ()
    """When each began and ended, as timestamps, in order."""

    @property
    def status(self) -> Literal["waiting", "playing", "finished"]:
        if self.case.in_play:
            return "finished" if self.play and self.play.finished else "playing"
        return "waiting" if not self.case.started_live and self.case.match.status in Match.UNSETTLED else "finished"

    def due_at(self, name: str) -> datetime | None:
        """When this player's time runs out. Show it only for those whom `Live.progress` names to the viewer."""
        turn = self.play.turns.get(name) if self.play and self.case.in_play else None
        if turn is None or self.move_seconds is None or (self.play and self.play.is_away(name)):
            return None
        return self.after_uptime(turn.since, timedelta(seconds=self.move_seconds))

    def claimable_at(self, seat: Seat) -> datetime | None:
        """From when this player can claim, if nobody moves. With no clock, that takes a day or more."""
        return min(self._claimable(seat).values(), default=None)

    def overdue(self, seat: Seat) -> list[Seat]:
        """Those whom this player can claim against now."""
        return [other for other, at in self._claimable(seat).items() if at <= timezone.now()]

    @property
    def claim(self) -> Claim | None:
        case = self.case
        against = {seat.name: seat.claimed_at for seat in case.seats if seat.claimed_at}
        if not against or self.status == "finished":
            return None
        at = min(against.values())
        by = next(seat.name for seat in case.seats if seat.sat_at and not seat.claimed_at)
        stands_at = None if case.match.refereed else self.after_uptime(at, FURTHER_DAY)
        return Claim(by, list(against), not case.started_live, at, stands_at)

    def after_uptime(self, start: datetime, length: timedelta) -> datetime:
        """When the server will have been up for this long since `start`."""
        lost = 0.0
        for began, ended in self.outages:
            if began < (start + length).timestamp() + lost:
                lost += max(0, ended - max(began, start.timestamp()))
        return start + length + timedelta(seconds=lost)

    def _claimable(self, seat: Seat) -> dict[Seat, datetime]:
        case = self.case
        allowed = timedelta(seconds=self.move_seconds) if self.move_seconds else ABANDONED_AFTER
        if not case.started_live:
            if not (seat.sat_at and case.match.accepted and case.match.status == Match.Status.OPEN):
                return {}
            return {other: seat.sat_at + allowed for other in case.seats if not other.sat_at}
        play = self.play
        if not (play and case.in_play) or play.prompt(seat.name) or seat.name in play.absences:
            return {}
        if play.live.stands_in and not self.move_seconds:
            allowed = STAND_IN_AFTER
        return {
            case.seat_named(name): self.after_uptime(turn.since, allowed)
            for name, turn in play.turns.items()
            if turn.prompt and name not in play.absences
        }


def table_read(case: Case) -> Table:
    """In one query, where this process has seen the position."""
    match = case.match
    if not case.started_live:
        return Table(case, None, clock_for(case))
    [(first, move_seconds, outages, last)] = _HEAD.read(match=match.pk)
    play = play_at(last or first, lambda: table_record(match)) if case.rules_known else None
    return Table(case, play, move_seconds, outages)


def table_record(match: Match) -> tuple[Opening, list[str]]:
    """What is stored of a table that has started."""
    assert match.live_at is not None
    [(setup, card_values)] = _OPENING.read(match=match.pk)
    return Opening(setup, card_values, match.live_at), [step for (step,) in _STEPS.read(match=match.pk)]


def play_read(case: Case) -> Play:
    """Of a table that has started."""
    case.require_known_rules()
    play = table_read(case).play
    assert play is not None
    return play


def clock_for(case: Case) -> int | None:
    """The seconds for a move. A wagered match always has a clock, or walking away would save the stake."""
    return case.match.move_seconds or (int(FURTHER_DAY.total_seconds()) if case.wagered else None)
