"""What differs when a round lasts days: who is left out, what holds it up, and each match's deadline."""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta

import msgspec
from django.db.models import Max
from django.utils import timezone

from engine.faults import Invalid
from engine.tournament import event as engine
from leagues.events.dates import a_round_later
from leagues.events.progress import Progress
from leagues.models import Fixture, Pairing, Round

LEAST_TIME_TO_PLAY = timedelta(days=2)
"""For a match that is set up again late in its round, or after it."""


def next_stage(progress: Progress) -> str | None:
    try:
        return progress.event.format.next_stage(progress.view(provisional=True))
    except Invalid:
        return None


def waits_for_results(progress: Progress) -> bool:
    """Whether the next round has to wait for open tables. On a night it always does, since its players are at them."""
    event = progress.event
    return not (event.round_days and event.format.plans_ahead) or next_stage(progress) == engine.CUT


def left_out(progress: Progress, number: int) -> set[str]:
    """Those who are away for a round that can be paired without them."""
    event = progress.event
    away = {entry.player.username for entry in progress.entries.values() if number in entry.away}
    if not (away and event.round_days) or event.format.plans_ahead:
        return set()
    stage = progress.rounds[number - 1].stage if number <= len(progress.rounds) else next_stage(progress)
    return away if stage in engine.FREE_STAGES else set()


def without(view: engine.Event, players: Collection[str]) -> engine.Event:
    entrants = [msgspec.structs.replace(each, active=False) if each.name in players else each for each in view.entrants]
    return msgspec.structs.replace(view, entrants=entrants)


def deadlines_for(progress: Progress, round_: Round, pairings: Sequence[Pairing], *, at: datetime) -> list[datetime]:
    """For the matches that these tables of a dated round are about to get."""
    assert round_.due_at is not None
    put_off = a_round_later(progress.event, round_.due_at)
    deadlines = [
        put_off if any(round_.number in progress.entries[each].away for each in pairing.entries) else round_.due_at
        for pairing in pairings
    ]
    earlier = Fixture.objects.filter(round=round_, pairing__in=[pairing.pk for pairing in pairings if pairing.pk])
    kept = dict(earlier.values_list("pairing").annotate(Max("due_at")))
    if at == round_.published_at and not kept:
        return deadlines
    soonest = _on_the_hour(timezone.now() + min(LEAST_TIME_TO_PLAY, timedelta(days=progress.event.round_days or 7) / 2))
    return [max(due_at, kept.get(each.pk, due_at), soonest) for each, due_at in zip(pairings, deadlines, strict=True)]


def fixtures_create(round_: Round, pairings: Sequence[Pairing], deadlines: Sequence[datetime]) -> None:
    """For tables that have just been given their matches."""
    now = timezone.now()
    for pairing in pairings:
        if not pairing.pk:
            pairing.save()
    Fixture.objects.bulk_create(
        Fixture(match_id=pairing.match_id or 0, round=round_, pairing=pairing, due_at=due_at, next_at=now)
        for pairing, due_at in zip(pairings, deadlines, strict=True)
    )


def _on_the_hour(moment: datetime) -> datetime:
    return moment.replace(minute=0, second=0, microsecond=0)
