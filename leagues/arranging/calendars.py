"""A player's agreed times as an iCalendar feed."""

from collections.abc import Callable
from datetime import UTC, timedelta
from functools import cache

import icalendar
from django.db.models import Count, Max, Q
from django.utils import timezone

from accounts.models import Player
from engine.wording import listed
from leagues.arranging.state import Kind
from leagues.models import Fixture
from leagues.roll import leagues_of
from leagues.selectors import member_labels
from matches.models import Match

_LENGTH = timedelta(hours=1)
_KEPT_FOR = timedelta(days=366)


def player_calendar(player: Player, *, link_to: Callable[[int], str]) -> bytes:
    """It holds no notes, since whoever hosts the calendar reads it too. `link_to` gives a match's page."""
    calendar, now = icalendar.Calendar(), timezone.now()
    for name, value in (("prodid", "-//plantleague//EN"), ("version", "2.0"), ("x-wr-calname", "My matches")):
        calendar.add(name, value)
    agreed = Q(steps__kind=Kind.AGREED)
    fixtures = (
        Fixture.objects.filter(match__seats__player=player, meets_at__gt=now - _KEPT_FOR)
        .filter(round__event__league__in=leagues_of(player))
        .exclude(match__status=Match.Status.VOID)
        .annotate(agreements=Count("steps", filter=agreed), agreed_at=Max("steps__at", filter=agreed))
        .select_related("round__event__league")
        .prefetch_related("match__seats__player")
    )
    names_in = cache(member_labels)
    for fixture in fixtures.order_by("meets_at", "pk"):
        event, entry = fixture.round.event, icalendar.Event()
        seated = [seat.player.username for seat in fixture.match.seats.all() if seat.player != player]
        opponents = listed([names_in(event.league).get(username, username) for username in seated])
        # The match's creation tells this installation's match 7 from another's, whatever address serves it.
        entry.add("uid", f"match-{fixture.pk}-{fixture.match.created_at:%Y%m%d%H%M%S%f}@plantleague")
        entry.add("sequence", fixture.agreements - 1)
        entry.add("dtstamp", fixture.agreed_at)
        entry.add("dtstart", fixture.meets_at)
        entry.add("duration", _LENGTH)
        entry.add("summary", f"Match against {opponents}")
        entry.add("location", fixture.place or "Online")
        entry.add("description", f"{event.name}, round {fixture.round.number}")
        entry.add("url", link_to(fixture.pk))
        calendar.add_component(entry)
    if not calendar.subcomponents:
        # RFC 5545 (3.6) wants at least one component, and this one shows nothing in anyone's calendar.
        calendar.add_component(icalendar.Timezone.from_tzinfo(UTC, "UTC", now.date() - _KEPT_FOR, now.date()))
    return bytes(calendar.to_ical())
