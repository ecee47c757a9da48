"""The sweep's step for dated rounds. Each fixture says when it next needs a look, so only those that do are read."""

import logging
from collections import defaultdict
from collections.abc import Collection
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from common.db.outages import is_outage
from common.refusals import NotFound
from leagues.dated.dropping import repeaters_drop
from leagues.dated.fixtures import Held, fixtures_lock, fixtures_save
from leagues.dated.opening import rounds_open_due
from leagues.dated.reminders import leaving_tell, next_reminder_at, reminder_send
from leagues.dated.unplayed import Rule, Verdict, verdict_apply, verdict_at_deadline, verdict_on_leaving
from leagues.dated.uptime import BEAT, up_until
from leagues.dated.waking import event_wake
from leagues.events.lifecycle import event_lock, event_numbered
from leagues.models import Entry, Event, Fixture
from matches.models import Match
from matches.selectors import awaiting_replay

logger = logging.getLogger(__name__)

FIXTURES_AT_ONCE = 500
RETRY_AFTER = timedelta(minutes=10)


def dated_sweep() -> None:
    """Fixtures come first, since a round may be waiting for the last of them."""
    while (due := _due()) and (up := up_until()):
        for event_id, match_ids in due.items():
            if not _attempt(event_id, match_ids, up):
                failed = [each for each in match_ids if not _attempt(event_id, [each], up)]
                Fixture.objects.filter(pk__in=failed).update(next_at=timezone.now() + RETRY_AFTER)
    rounds_open_due()


def _due() -> dict[int, list[int]]:
    """Match ids by event, the longest waiting first."""
    due = Fixture.objects.filter(next_at__lte=timezone.now()).order_by("next_at")
    found = defaultdict(list)
    for event_id, match_id in due.values_list("round__event", "pk")[:FIXTURES_AT_ONCE]:
        found[event_id].append(match_id)
    return found


def _attempt(event_id: int, match_ids: Collection[int], up: datetime) -> bool:
    try:
        with transaction.atomic():
            event = event_numbered(event_id)
            event_lock(event)
            _Look(event, match_ids, up).take()
    except NotFound:
        return True  # The event has just been struck out, and its fixtures with it.
    except Exception as error:
        if is_outage(error):
            raise
        logger.exception("The sweep failed at the dated matches %s, and will try again", match_ids)
        return False
    return True


class _Look:
    """At some fixtures of one event. Only one that is decided costs queries of its own."""

    def __init__(self, event: Event, match_ids: Collection[int], up: datetime) -> None:
        locked = fixtures_lock(match_ids)
        self.event, self.up, self.now = event, up, timezone.now()
        # Another sweep may have been here while this one waited.
        self.due = [each for each in locked if each.fixture.next_at and each.fixture.next_at <= self.now]
        self.running = event.status == Event.Status.RUNNING and not event.league.closed
        self.replaying = awaiting_replay(Match.objects.filter(pk__in=match_ids))
        self.entries = {entry.player_id: entry for entry in event.entries.select_related("player")}

    def take(self) -> None:
        standing = []
        for held in self.due:
            if verdict := self._verdict(held):
                verdict_apply(self.event, held, self._seated(held), verdict)
                event_wake(self.event)
            else:
                standing.append(held)
            self._no_shows_drop(held)
        for held in standing:
            if self._is_undecided(held) and not self._verdict(held):
                leaving_tell(held, self._seated(held))
            if self._is_reminded(held):
                reminder_send(held, self.now)
            held.fixture.next_at = self._next_at(held)
        # A player who was dropped just now may have fixtures among those that had been passed.
        for held in (each for each in standing if self._verdict(each)):
            held.fixture.next_at = self.now
        fixtures_save(standing)

    def _seated(self, held: Held) -> list[Entry]:
        return [self.entries[seat.player_id] for seat in held.case.seats if seat.player_id in self.entries]

    def _is_undecided(self, held: Held) -> bool:
        return self.running and held.unplayed and not held.fixture.unplayed

    def _is_reminded(self, held: Held) -> bool:
        """Silence confirms a report even in an event that has closed."""
        return not held.unplayed or (self.running and held.fixture.pk not in self.replaying)

    def _verdict(self, held: Held) -> Verdict | None:
        if not self._is_undecided(held) or held.fixture.pk in self.replaying:
            return None
        if held.fixture.rule_falls_at(self.event.league.grace_hours) <= self.up:
            return verdict_at_deadline(self.event, held, self._seated(held))
        return verdict_on_leaving(self.event, held, self._seated(held), self.now)

    def _no_shows_drop(self, held: Held) -> None:
        """Once for a table that missed its deadline, whether the rule forfeited it or staff did afterwards."""
        fixture = held.fixture
        is_forfeited = fixture.pairing.match_id != fixture.pk and fixture.unplayed in Rule.values
        if self.running and is_forfeited and not fixture.reminded.get("counted"):
            fixture.reminded["counted"] = True
            fixture.save(update_fields=["reminded"])
            self.entries |= {entry.player_id: entry for entry in repeaters_drop(self.event, fixture.pairing)}

    def _next_at(self, held: Held) -> datetime | None:
        """Always after now. Anything else that matters to it wakes it: see `leagues.dated.waking`."""
        soon, times = self.now + BEAT, []
        if self._is_reminded(held):
            times.append(next_reminder_at(held, self.now))
        if confirm_by := held.case.match.confirm_by:
            times.append(max(confirm_by, soon))  # This keeps the uptime, which silence needs.
        if self._is_undecided(held):
            falls_at = held.fixture.rule_falls_at(self.event.league.grace_hours)
            times.append(falls_at if falls_at > self.now else soon)
        if held.fixture.pk in self.replaying and held.unplayed:
            times.append(soon)
        return min(filter(None, times), default=None)
