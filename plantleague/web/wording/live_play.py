"""Live play in words, for the pages around a table. Nothing here asks the database."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

import msgspec
from django.utils.text import capfirst

from common.refusals import Conflict
from engine.wording import counted, listed
from matches.models import Match, Seat
from plantleague.read_models.event_details import TableDetail
from plantleague.read_models.play.doings import Doings
from plantleague.read_models.queries import Case, clock_for, terms_obstacle
from plantleague.web.wording.naming import named

_UNITS = (("day", 86_400), ("hour", 3600), ("minute", 60), ("second", 1))


def time_told(seconds: int) -> str:
    unit, length = next((unit, length) for unit, length in _UNITS if seconds % length == 0)
    return counted(seconds // length, unit)


@dataclass
class LiveWords:
    """For one of a match's players, or for its staff, who have no seat."""

    case: Case
    names: Mapping[str, str]
    """By seat."""
    seat: Seat | None

    @property
    def may_start(self) -> bool:
        return self.case.match.status == Match.Status.OPEN and not self.case.started_live

    @property
    def is_being_checked(self) -> bool:
        return self.case.match.live_finished_at is not None and self.case.match.status == Match.Status.OPEN

    @property
    def obstacle(self) -> str:
        """What rules the table out, whoever sits down."""
        return named(self._refusal.message, self.names) if self._refusal else ""

    @property
    def lacks_values(self) -> bool:
        return self._refusal is not None and self._refusal.code == "edition_incomplete"

    @cached_property
    def _refusal(self) -> Conflict | None:
        return terms_obstacle(self.case)

    @property
    def waiting(self) -> str:
        """Who is at a table that has not started."""
        seated = [seat for seat in self.case.seats if seat.sat_at]
        if not (seated and self.may_start):
            return ""
        if self.seat in seated:
            return f"You are at the table, waiting for {self._listed([s for s in self.case.seats if not s.sat_at])}."
        return f"{self._listed(seated)} {'is' if len(seated) == 1 else 'are'} waiting at the table."

    @property
    def waiting_since(self) -> datetime | None:
        return min((seat.sat_at for seat in self.case.seats if seat.sat_at), default=None)

    @property
    def pace(self) -> str:
        seconds = clock_for(self.case)
        return f"Each move has {time_told(seconds)}." if seconds else "Moves have no time limit."

    @property
    def claimed(self) -> list[Seat]:
        undecided = self.case.in_play or self.may_start
        return [seat for seat in self.case.seats if seat.claimed_at and undecided]

    @property
    def against(self) -> str:
        """What a ruling carries, to show which claim it answers."""
        return ",".join(seat.name for seat in self.claimed)

    @property
    def claim(self) -> str:
        if not (against := self.claimed):
            return ""
        by = next(seat for seat in self.case.seats if seat.sat_at and seat not in against)
        claims = "You claim" if by == self.seat else f"{self.names[by.name]} claims"
        fault, remedy = ("ran out of time", "move") if self.case.started_live else ("did not sit down", "sit down")
        onward = "Staff will rule" if self.case.match.refereed else "It stands a day after it was made"
        who = "you" if self.seat in against else "they"
        made = "A no-show is claimed" if len(self.case.seats) > 2 else f"{claims} the match"
        return f"{made}: {self._listed(against)} {fault}. {onward}, unless {who} {remedy} first."

    @property
    def absences(self) -> str:
        named_as = {seat: self._listed([seat]) for seat in self.case.seats if self.case.in_play}
        return absences_told(
            away=[name for seat, name in named_as.items() if seat.absence == "away"],
            conceded=[name for seat, name in named_as.items() if seat.absence == "conceded"],
        )

    @property
    def upholding(self) -> str:
        against = [self.names[seat.name] for seat in self.claimed]
        case = self.case
        return upholding_told(against, started=case.started_live, paired=case.match.paired, seats=len(case.seats))

    @property
    def backups(self) -> str:
        return backups_told([self.names[seat.name] for seat in self.case.seats if seat.took_backup])

    def _listed(self, seats: list[Seat]) -> str:
        return listed(["you" if seat == self.seat else self.names[seat.name] for seat in seats])


class LiveRow(msgspec.Struct):
    """What the desk says of one table."""

    started: bool
    in_play: bool
    remark: str
    warnings: list[str]
    claim: str
    against: str
    upholding: str


def live_row(table: TableDetail, doings: Doings) -> LiveRow:
    names = {seat.player: seat.name for seat in table.players if not seat.forfeits}
    undecided = table.state != "settled" and (doings.started or table.state == "open")
    in_play = undecided and doings.started and not doings.finished
    against = [names.get(player, player) for player in doings.claimed if undecided]
    fault = "ran out of time" if doings.started else "did not sit down"
    by = [name for player, name in names.items() if player in doings.seated and player not in doings.claimed]
    backups = backups_told([names.get(player, player) for player in doings.took_backup])
    made = "A no-show is claimed" if len(names) > 2 else f"{listed(by)} claims the match" if against else ""
    return LiveRow(
        started=doings.started,
        in_play=in_play,
        remark=_remark(table, doings, names) if undecided else "Played live." * doings.finished,
        warnings=[each for each in (*(named(flag, names) for flag in doings.flags if undecided), backups) if each],
        claim=f"{made}: {listed(against)} {fault}." if against else "",
        against=",".join(doings.claimed),
        upholding=upholding_told(against, started=doings.started, paired=True, seats=len(names)) if against else "",
    )


def upholding_told(against: list[str], *, started: bool, paired: bool, seats: int) -> str:
    """What staff are asked before they uphold a claim."""
    if started:
        return f"Uphold the claim? {listed(against)} concedes, and loses any card that is staked."
    outcome = f"{listed(against)} forfeits" if paired else "The match is called off"
    if seats - len(against) > 1:
        return f"Uphold the claim? {outcome}, and the others {'get' if paired else 'can start'} a new match."
    return f"Uphold the claim? {outcome}, and nobody is rated."


def absences_told(*, away: list[str], conceded: list[str]) -> str:
    """Of a game that is still being played."""
    stood_in = f"A stand-in is playing for {listed(away)}." if away else ""
    gone = f"{listed_first(conceded)} conceded, and the others play on." if conceded else ""
    return f"{stood_in} {gone}".strip()


def listed_first(names: Sequence[str]) -> str:
    """To start a sentence with: "you" gets a capital, and a name keeps its own spelling."""
    return capfirst(listed(names)) if names[0] == "you" else listed(names)


def backups_told(names: list[str]) -> str:
    return f"{listed(names)} took a backup during play. A backup holds the face-down cards." if names else ""


def _remark(table: TableDetail, doings: Doings, names: Mapping[str, str]) -> str:
    if doings.finished:
        return "Played live to the end."
    if doings.started and table.state != "open":
        return "Begun live, and finished by hand."
    if doings.started:
        return absences_told(
            away=[name for player, name in names.items() if doings.absences.get(player) == "away"],
            conceded=[name for player, name in names.items() if doings.absences.get(player) == "conceded"],
        )
    absent = [name for player, name in names.items() if player not in doings.seated]
    return f"{listed(absent)} {'has' if len(absent) == 1 else 'have'} not sat down to play live."
