"""Having the sweep look again at whatever a change may bear on, so that it never has to poll."""

from collections.abc import Collection, Sequence
from typing import Any

from django.utils import timezone

from changes.recording import Change
from leagues.models import Event, Fixture
from matches.models import Match

_BEARING = frozenset(
    {"player.dropped", "no_show.dropped", "adjustment.given", "event.reopened", "league.reopened", "league.changed"}
)


def matches_wake(*, match_ids: Collection[int], **_: Any) -> None:
    """Of dated matches that have just been reported, disputed, settled or the like."""
    Fixture.objects.filter(pk__in=match_ids).update(next_at=timezone.now())


def leagues_wake(*, changes: Sequence[Change], **_: Any) -> None:
    """Of changes that have just been recorded. Those that bear on many fixtures are rare, and hold their league."""
    if scope_ids := {change.scope_id for change in changes if change.kind in _BEARING}:
        unsettled = Fixture.objects.filter(match__scope__in=scope_ids, match__status__in=Match.UNSETTLED)
        unsettled.update(next_at=timezone.now())


def event_wake(event: Event) -> None:
    """Its next round, or its end, may have been waiting. Hold its league."""
    Event.objects.filter(pk=event.pk, next_at__isnull=False).update(next_at=timezone.now())
