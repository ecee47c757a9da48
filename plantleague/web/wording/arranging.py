"""The arranging of a dated match in words, for one of its players or staff. Nothing here asks the database."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, tzinfo
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.utils import dateformat, timezone

from engine.wording import listed
from leagues.models import ArrangingStep
from plantleague.read_models.dated.arrangements import Arrangement, Participant, StepDetail

_DAYS_NAMED = range(7)
"""From today. Any further, and a weekday alone could be this week's or next."""


def day_and_time(moment: datetime, zone: tzinfo) -> str:
    """Such as "Sunday 20:00 GMT", with the date if it is past or a week or more away."""
    now, local = timezone.localtime(timezone=zone), moment.astimezone(zone)
    near = moment > timezone.now() and (local.date() - now.date()).days in _DAYS_NAMED
    return dateformat.format(local, "l H:i T" if near else "l j F, H:i T")


def place_told(place: str | None) -> str:
    return f"at {place}" if place else "online"


class Opponent(NamedTuple):
    name: str
    contact: str
    clock: str
    """How theirs differs from the reader's, if it does."""
    can_answer: bool


class TimeOffered(NamedTuple):
    told: str
    for_others: str
    can_make_it: str
    """At a bigger table, who has accepted it."""
    is_accepted: bool
    answer: str
    """The reader's accepted times with this one added, or taken out again."""


class StepTold(NamedTuple):
    id: int
    at: datetime
    deed: str
    note: str


@dataclass
class ArrangingWords:
    detail: Arrangement
    labels: Mapping[str, str]
    """By username."""
    reader: str
    zone: ZoneInfo

    @property
    def plays(self) -> bool:
        return any(each.player == self.reader for each in self.detail.players)

    @property
    def is_overdue(self) -> bool:
        return self.detail.due_at <= timezone.now()

    @property
    def may_propose(self) -> bool:
        return self.plays and self.detail.to_play and not self.is_overdue

    @property
    def is_unarranged(self) -> bool:
        return self.may_propose and self.detail.meets_at is None

    @property
    def is_alone(self) -> bool:
        """Nobody can answer the reader, whose one time is therefore agreed at once."""
        return not any(each.can_answer for each in self._others)

    @property
    def has_guest(self) -> bool:
        return not all(each.can_answer for each in self.detail.players)

    @property
    def deadline(self) -> str:
        due = day_and_time(self.detail.due_at, self.zone)
        return f"It was due by {due}" if self.is_overdue else f"Play by {due}"

    @property
    def meeting(self) -> str:
        if (meets_at := self.detail.meets_at) is None:
            return ""
        agreed = "It was agreed for" if self.meeting_has_passed else "Agreed for"
        return f"{agreed} {day_and_time(meets_at, self.zone)}, {place_told(self.detail.place)}."

    @property
    def meeting_has_passed(self) -> bool:
        return self.detail.meets_at is not None and self.detail.meets_at <= timezone.now()

    @property
    def meeting_for_others(self) -> str:
        return self._for_others(self.detail.meets_at) if self.detail.meets_at else ""

    @property
    def awaits_reader(self) -> bool:
        return self.detail.proposal is not None and self.reader in self.detail.proposal.awaiting

    @property
    def proposal(self) -> str:
        if (proposal := self.detail.proposal) is None:
            return ""
        who = "You propose" if proposal.by == self.reader else f"{self._called(proposal.by)} proposes"
        return f"{who} {'moving it, and playing' if self.detail.meets_at else 'playing'} {place_told(proposal.place)}"

    @property
    def proposing(self) -> str:
        """What a proposal by the reader would do."""
        if self.detail.proposal:
            return "Propose other times"
        return "Move the match" if self.detail.meets_at else "Set the time" if self.is_alone else "Propose a time"

    @property
    def proposal_note(self) -> str:
        proposal = self.detail.proposal
        return next((step.note for step in self.detail.steps if proposal and step.id == proposal.id), "")

    @property
    def awaited(self) -> str:
        if (proposal := self.detail.proposal) is None:
            return ""
        if not proposal.awaiting:
            return "No time suits everyone yet."
        return f"Waiting for {listed([self._called(each) for each in proposal.awaiting])} to answer."

    @property
    def times_offered(self) -> list[TimeOffered]:
        if (proposal := self.detail.proposal) is None:
            return []
        own, is_table = set(proposal.accepted.get(self.reader, ())), len(self.detail.players) > 2
        return [
            TimeOffered(
                told=dateformat.format(time.astimezone(self.zone), "l j F, H:i T"),
                for_others=self._for_others(time),
                can_make_it=listed([self._called(each) for each, times in proposal.accepted.items() if time in times])
                if is_table and any(time in times for times in proposal.accepted.values())
                else "",
                is_accepted=time in own,
                answer=" ".join(each.isoformat() for each in sorted(own ^ {time})),
            )
            for time in proposal.times
        ]

    @property
    def opponents(self) -> list[Opponent]:
        """Those of whom there is anything to say."""
        found = (Opponent(self._called(p.player), p.contact, self._clock(p), p.can_answer) for p in self._others)
        return [each for each in found if each.contact or each.clock or not each.can_answer]

    @property
    def steps(self) -> list[StepTold]:
        return [StepTold(step.id, step.at, self._deed(step), step.note) for step in reversed(self.detail.steps)]

    @property
    def _others(self) -> list[Participant]:
        return [each for each in self.detail.players if each.player != self.reader] if self.plays else []

    def _called(self, username: str) -> str:
        return "you" if username == self.reader else self.labels.get(username, username)

    def _ahead(self, other: Participant, at: datetime) -> int:
        """In minutes. Two zones need not change their clocks on the same day."""
        theirs, own = (at.astimezone(zone).replace(tzinfo=None) for zone in (ZoneInfo(other.time_zone), self.zone))
        return round((theirs - own).total_seconds() / 60) if other.can_answer else 0

    def _clock(self, other: Participant) -> str:
        if not (minutes := self._ahead(other, timezone.now())):
            return ""
        hours = f"{abs(minutes) / 60:g} hour{'' if abs(minutes) == 60 else 's'}"
        return f"{other.time_zone}, now {hours} {'ahead of' if minutes > 0 else 'behind'} you"

    def _for_others(self, time: datetime) -> str:
        by_clock = defaultdict(list)
        for each in self._others:
            if self._ahead(each, time):
                clock = dateformat.format(time.astimezone(ZoneInfo(each.time_zone)), "l H:i T")
                by_clock[clock].append(self._called(each.player))
        return "; ".join(f"{clock} for {listed(names)}" for clock, names in by_clock.items())

    def _deed(self, step: StepDetail) -> str:
        who = "You" if step.player == self.reader else self._called(step.player)
        times = " or ".join(dateformat.format(time.astimezone(self.zone), "D j M, H:i") for time in step.times)
        match step.kind:
            case ArrangingStep.Kind.PROPOSED:
                return f"{who} proposed {times}, {place_told(step.place)}."
            case ArrangingStep.Kind.ACCEPTED:
                return f"{who} accepted {times}." if times else f"{who} took back an answer."
            case ArrangingStep.Kind.AGREED:
                return f"Agreed: {times}, {place_told(step.place)}."
            case ArrangingStep.Kind.CANCELLED if step.proposal:
                own = any(each.id == step.proposal and each.player == step.player for each in self.detail.steps)
                return f"{who} {'took back' if own else 'turned down'} {times}."
            case ArrangingStep.Kind.CANCELLED:
                return f"{who} cancelled {times}."
        return f"{who} wrote:"
