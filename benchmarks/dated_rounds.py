"""A sweep with nothing due among many dated events, and the queries that opening a round takes."""

from collections.abc import Iterator
from datetime import timedelta
from time import process_time
from timeit import timeit

from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from benchmarks.support.installation import analyse, on_any_database
from benchmarks.support.targets import against

EVENTS = (10, 1000)
PLAYERS_EACH = 4
FIELDS = (8, 64, 512)
SWEEPS = 20
REPEATS = 7
TARGET = 2


def measure() -> Iterator[str]:
    with on_any_database():
        yield f"Dated rounds, on {connection.display_name}"
        few, many = (_idle_sweep(count - before) for before, count in zip((0, *EVENTS), EVENTS, strict=False))
        among = " and ".join(f"{count:,}" for count in EVENTS)
        ratio = against(many / few, at_most=TARGET)
        yield f"An idle sweep among {among} running events: {1e3 * few:.1f} and {1e3 * many:.1f} ms, {ratio}"
        for size in FIELDS:
            yield _opening(size)


def _idle_sweep(more_events: int) -> float:
    """Each event has a round open, whose matches wait for their reminders."""
    from changes.models import Mark
    from leagues.dated.uptime import uptime_beat
    from leagues.models import Event, Fixture
    from plantleague.worker.drain import sweep

    _plan(f"club{more_events}", events=more_events, players=PLAYERS_EACH)
    while (
        Event.objects.filter(status=Event.Status.PLANNED).exists()
        or Fixture.objects.filter(next_at__lte=timezone.now()).exists()
        or Mark.objects.filter(folded=False).exists()
    ):
        uptime_beat()
        sweep()
    analyse()
    uptime_beat()
    return min(timeit(sweep, number=SWEEPS) for _ in range(REPEATS)) / SWEEPS


def _opening(size: int) -> str:
    from leagues.dated.opening import rounds_open_due
    from leagues.models import Fixture

    _plan(f"field{size}", events=1, players=size)
    before, started = Fixture.objects.count(), process_time()
    with CaptureQueriesContext(connection) as asked:
        rounds_open_due()
    seconds = process_time() - started
    if Fixture.objects.count() - before != size // 2:
        raise RuntimeError(f"The round for {size} players did not open.")
    return f"Opening a round for {size} players: {len(asked)} queries, {1e3 * seconds:.0f} ms"


@transaction.atomic
def _plan(slug: str, *, events: int, players: int) -> None:
    from benchmarks.support.seeding import BigLeague
    from leagues.events.lifecycle import event_create
    from leagues.models import Entry

    club = BigLeague(slug, players)
    for number in range(events):
        event = event_create(
            actor=club.organiser,
            league=club.league,
            name=f"Division {number}",
            starts_at=timezone.now() - timedelta(minutes=1),
            format="round_robin",
            round_days=7,
            auto_rounds=True,
        )
        Entry.objects.bulk_create(
            Entry(event=event, player=each, status=Entry.Status.REGISTERED) for each in club.players
        )
