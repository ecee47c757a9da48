"""The groups of notices that a player chooses among."""

from collections.abc import Container, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta

from changes.models import Notice

LONGEST_FRESH = timedelta(hours=6)


@dataclass(frozen=True)
class Group:
    name: str
    title: str
    description: str
    kinds: str
    """With spaces between. One with no dot stands for all of that noun's that no group names in full."""
    by_default: bool = True
    fresh_for: timedelta = LONGEST_FRESH
    """An older notice is not mailed."""
    outlives_match: bool = True
    """Whether its notices are still news once their match has ended."""


_LEAGUES = Group("leagues", "League news", "Announcements, invitations, penalties and the rest.", "")
_GROUPS = (
    Group(
        "answers",
        "Waiting for your answer",
        "A result to confirm, a challenge, a wager, a request to call off, or a live table that waits for you. "
        "In rounds that last days, your pairing or bye, a match to arrange and its reminders.",
        """confirmation challenge wager void void_request reports log correction late_report match.created
        live.sat_down live.started live.your_move live.time_asked live.time_called live.claimed live.stood_in
        arrangement reminder deadline.moved opponent.left""",
        outlives_match=False,
    ),
    Group(
        "results",
        "Results and rulings",
        "How a match ended, a dispute, a correction, a void, a card to hand over, or a match to rule on.",
        "match result report dispute recheck stakes ruling live seals deadline no_show round.held_up",
    ),
    Group(
        "cards",
        "Cards",
        "Trades, gifts, claims to a 1-of-1, resets and proposed card values.",
        "trade gift card one_of_one claim cycle proposals",
    ),
    Group(
        "pairings",
        "Pairings",
        "Your table and opponent in each round of a night.",
        "match.paired players.entered round table bye time",
        by_default=False,  # On a league night, they are in the room.
        fresh_for=timedelta(minutes=30),
        outlives_match=False,
    ),
    _LEAGUES,
)

GROUPS: Mapping[str, Group] = {group.name: group for group in _GROUPS}
DEFAULT_GROUPS = tuple(group.name for group in _GROUPS if group.by_default)

_BY_KIND = {kind: group for group in _GROUPS for kind in group.kinds.split()}


def is_chosen(notice: Notice, names: Container[str]) -> bool:
    """Whoever asked for pairings alone gets those of dated rounds too."""
    return group_of(notice).name in names or _group_of_kind(notice.kind).name in names


def is_fresh(notice: Notice, now: datetime) -> bool:
    """A reminder is no use after the time that it is about."""
    about = (notice.facts.get(name) for name in ("meets_at", "confirm_by", "due_at"))
    if notice.kind.startswith("reminder.") and any(datetime.fromisoformat(each) <= now for each in filter(None, about)):
        return False
    return notice.at > now - group_of(notice).fresh_for


def group_of(notice: Notice) -> Group:
    """Nobody is in the room to hear how a dated round is paired, so that is mailed by default."""
    if notice.facts.get("dated") or (notice.kind == "match.paired" and notice.facts.get("due_at")):
        return GROUPS["results" if notice.kind == "table.forfeited" else "answers"]
    return _group_of_kind(notice.kind)


def _group_of_kind(kind: str) -> Group:
    return _BY_KIND.get(kind) or _BY_KIND.get(kind.partition(".")[0], _LEAGUES)
