"""Dated matches against their fixtures, and whatever waits against what the sweep knows of."""

from collections.abc import Iterator

from accounts.models import AuditEntry
from changes.kinds import KINDS
from leagues.dated.fixtures import Held
from leagues.models import ArrangingStep, Event, Fixture, Pairing
from matches.cases import cases_read
from matches.models import Match

_STOPPING = [KINDS[kind].action for kind in ("round.undone", "event.reopened")]
"""After these, an event waits for its staff."""


def fixtures_differences(match_ids: list[int]) -> Iterator[str]:
    with_steps = Fixture.objects.select_related("pairing", "round__event__league").prefetch_related("steps")
    fixtures = with_steps.in_bulk(match_ids)
    for match_id, case in sorted(cases_read(match_ids).items()):
        if fixture := fixtures.get(match_id):
            yield from (f"Match {match_id}: {why}" for why in _faults(Held(fixture, case)))
        elif case.match.dated and case.match.status != Match.Status.VOID:  # An undone round keeps no fixtures.
            yield f"Match {match_id}: it is in a dated round, and has no deadline."


def dated_events_differences(event_ids: list[int]) -> Iterator[str]:
    drawn = Pairing.objects.filter(round__event__in=event_ids, drawn=True).select_related("round").order_by("id")
    for pairing in drawn:
        if pairing.match_id or pairing.absent:
            where = f"Event {pairing.round.event_id}, round {pairing.round.number}, table {pairing.table}"
            yield f"{where}: it is drawn unplayed, and has a {'match' if pairing.match_id else 'forfeit'} too."
    self_opening = Event.objects.filter(pk__in=event_ids, auto_rounds=True, round_days__isnull=False)
    for event in self_opening.filter(next_at=None).exclude(status=Event.Status.CLOSED).order_by("id"):
        trail = AuditEntry.objects.filter(scope_id=event.league.scope_id, subject=f"event:{event.pk}")
        if not trail.filter(action__in=_STOPPING).exists():
            yield f"Event {event.pk}: its rounds should open themselves, and the sweep will never look at it."


def _faults(held: Held) -> Iterator[str]:
    fixture, match = held.fixture, held.case.match
    if not match.dated:
        yield "it has a deadline, and is not marked as dated."
    at_its_table = (fixture.pairing.match_id, fixture.pairing.round_id) == (match.pk, fixture.round_id)
    if match.status != Match.Status.VOID and not at_its_table:
        yield "its deadline belongs to another table."
    if match.status == Match.Status.OPEN and fixture.round.due_at and fixture.due_at < fixture.round.due_at:
        yield "it is due before its round is."
    if not _meets_as_agreed(fixture):
        yield "its time and place are not those that its players agreed."
    if fixture.next_at is None and _waits_for_the_clock(held):
        yield "it waits for a deadline, and the sweep will never look at it."


def _meets_as_agreed(fixture: Fixture) -> bool:
    agreed = None
    for step in sorted(fixture.steps.all(), key=lambda step: step.pk):
        if step.kind == ArrangingStep.Kind.AGREED:
            agreed = step
        elif step.kind == ArrangingStep.Kind.CANCELLED and step.answers_id is None:
            agreed = None
    return (fixture.meets_at, fixture.place) == ((agreed.moments[0], agreed.place) if agreed else (None, ""))


def _waits_for_the_clock(held: Held) -> bool:
    event = held.fixture.round.event
    running = event.status == Event.Status.RUNNING and not event.league.closed
    return bool(held.case.match.confirm_by) or (running and held.unplayed and not held.fixture.unplayed)
