"""Where the arranging of matches stands, read from their steps. A fixture's id is its match's."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from datetime import datetime
from zoneinfo import ZoneInfo

from accounts.models import Player
from common.refusals import Conflict
from leagues.models import ArrangingStep, League
from matches.cases import Case
from matches.models import Match

Kind = ArrangingStep.Kind

MOST_TIMES = 5
MOST_NOTE_CHARACTERS = 280


@dataclass(frozen=True)
class Proposal:
    """Times that have been neither agreed, turned down nor replaced."""

    id: int
    by: int
    at: datetime
    times: list[datetime]
    place: str
    accepted: dict[int, list[datetime]] = field(default_factory=dict)
    """By player, the times that they can make. Whoever proposed can make them all."""

    def times_after(self, now: datetime) -> list[datetime]:
        """With none left, it has lapsed."""
        return [time for time in self.times if time > now]

    def awaits(self, player_id: int, now: datetime) -> bool:
        """Whether this player has yet to accept a time that is still to come."""
        to_come = self.times_after(now)
        return bool(to_come) and not set(to_come) & set(self.accepted.get(player_id, ()))


def answered_by(fixture_ids: Collection[int]) -> dict[int, set[int]]:
    """By match, the players who took any part in arranging it. A guest never can."""
    found: dict[int, set[int]] = {fixture_id: set() for fixture_id in fixture_ids}
    for fixture_id, player_id in ArrangingStep.objects.filter(fixture__in=fixture_ids).values_list("fixture", "player"):
        found[fixture_id].add(player_id)
    return found


def standing_proposals(fixture_ids: Collection[int]) -> dict[int, Proposal]:
    """By match, for those that have one, in one query. It may have lapsed."""
    steps = defaultdict(list)
    for step in ArrangingStep.objects.filter(fixture__in=fixture_ids).exclude(kind=Kind.NOTED).order_by("id"):
        steps[step.fixture_id].append(step)
    return {fixture_id: found for fixture_id, its in steps.items() if (found := standing_proposal(its))}


def standing_proposal(steps: Iterable[ArrangingStep]) -> Proposal | None:
    """From one match's steps, oldest first."""
    standing = None
    for step in steps:
        if step.kind == Kind.PROPOSED:
            standing = Proposal(
                step.pk, step.player_id, step.at, step.moments, step.place, {step.player_id: step.moments}
            )
        elif standing and step.answers_id == standing.id:
            if step.kind == Kind.ACCEPTED:
                standing.accepted[step.player_id] = step.moments
            else:
                standing = None
    return standing


def is_to_play(case: Case) -> bool:
    """A log that waits leaves its match open, but shows that it was played."""
    return case.match.status == Match.Status.OPEN and not (case.started_live or case.reports)


def zone_of(player: Player, league: League) -> ZoneInfo:
    return ZoneInfo(player.time_zone or league.time_zone)


def not_dated(match_id: int) -> Conflict:
    return Conflict("not_dated", f"Match {match_id} is not in a dated round, so there is nothing to arrange.")
