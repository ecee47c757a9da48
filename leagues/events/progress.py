"""Everything that has happened in an event, read in a fixed number of queries and put in the engine's terms."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import msgspec
from django.db.models import F

from engine.tournament import event as engine
from engine.tournament.results import NOBODY, Line, Played
from leagues.models import Adjustment, Entry, Event, Pairing, Round
from matches.models import Match
from matches.selectors import Scored, reports_of, results_of


@dataclass
class Progress:
    event: Event
    entries: dict[int, Entry] = field(default_factory=dict)
    rounds: list[Round] = field(default_factory=list)
    """Those that are published."""
    preview: Round | None = None
    pairings: dict[int, list[Pairing]] = field(default_factory=lambda: defaultdict(list))
    """By round id, in table order."""
    adjustments: list[Adjustment] = field(default_factory=list)
    statuses: dict[int, str] = field(default_factory=dict)
    results: dict[int, Scored] = field(default_factory=dict)
    reports: dict[int, Scored] = field(default_factory=dict)

    @cached_property
    def names(self) -> dict[int, str]:
        """Usernames by entry id."""
        return {0: NOBODY, **{entry.pk: entry.player.username for entry in self.entries.values()}}

    @cached_property
    def entry_ids(self) -> dict[str, int]:
        return {name: entry_id for entry_id, name in self.names.items()}

    @cached_property
    def _player_names(self) -> dict[int, str]:
        return {entry.player_id: entry.player.username for entry in self.entries.values()}

    def published(self) -> Iterator[tuple[Round, Pairing]]:
        return ((round_, pairing) for round_ in self.rounds for pairing in self.pairings[round_.pk])

    def status(self, pairing: Pairing) -> str | None:
        return self.statuses.get(pairing.match_id or 0)

    def view(self, *, provisional: bool = False) -> engine.Event:
        """Standings count settled results alone. To let the room go on, pairing counts provisional ones too."""
        event, points = self.event, defaultdict[str, int](int)
        disqualified = set()
        for adjustment in self.adjustments:
            name = self._player_names[adjustment.player_id]
            points[name] += adjustment.points
            if adjustment.kind == Adjustment.Kind.DISQUALIFICATION:
                disqualified.add(name)
        return engine.Event(
            plan=msgspec.structs.replace(event.rules, best_of=event.best_of_in()),
            entrants=[
                engine.Entrant(entry.player.username, entry.is_in, entry.seed, entry.awarded_byes)
                for entry in self.entries.values()
            ],
            rounds=[
                engine.Round(
                    round_.stage,
                    [self.table(pairing, provisional=provisional) for pairing in self.pairings[round_.pk]],
                    tuple(self.names[entry_id] for entry_id in round_.seeds),
                    terms=round_.pinned,
                )
                for round_ in self.rounds
            ],
            scoring=event.match_scoring,
            seed=event.seed,
            finished=event.status == Event.Status.CLOSED,
            adjustments=dict(points),
            disqualified=disqualified,
        )

    def table(self, pairing: Pairing, *, provisional: bool = False) -> engine.Table:
        name = self.names.__getitem__
        return engine.Table(
            tuple(map(name, pairing.entries)),
            pairing.kind,
            pairing.slot,
            tuple(map(name, pairing.absent)),
            self._played(pairing, provisional),
            None if pairing.advanced is None else name(pairing.advanced),
            pairing.drawn,
        )

    def _played(self, pairing: Pairing, provisional: bool) -> Played | None:
        match_id = pairing.match_id or 0
        if result := self.results.get(match_id):
            return result.played(self._player_names)
        if not provisional or self.status(pairing) == Match.Status.VOID:
            return None
        if pairing.provisional:
            draws, lines = pairing.provisional
            return Played(tuple(Line(self.names[entry_id], *rest) for entry_id, *rest in lines), draws)
        return self.reports[match_id].played(self._player_names) if match_id in self.reports else None


class StillProgress(Progress):
    """For a reader that changes nothing, and asks for the same view of a large event many times."""

    def __init__(self, progress: Progress) -> None:
        vars(self).update(vars(progress))
        self._views: dict[bool, engine.Event] = {}
        self._tables: dict[tuple[int, bool], engine.Table] = {}

    def view(self, *, provisional: bool = False) -> engine.Event:
        if provisional not in self._views:
            self._views[provisional] = super().view(provisional=provisional)
        return self._views[provisional]

    def table(self, pairing: Pairing, *, provisional: bool = False) -> engine.Table:
        if (key := (pairing.pk, provisional)) not in self._tables:
            self._tables[key] = super().table(pairing, provisional=provisional)
        return self._tables[key]


def progress_of(event: Event) -> Progress:
    return progress_of_all([event])[0]


def progress_of_all(events: Sequence[Event], results: dict[int, Scored] | None = None) -> list[Progress]:
    """Give `results` where they have been read already; reports are then left out."""
    if not events:
        return []
    found = {event.pk: Progress(event) for event in events}
    of_round = {}
    for round_ in Round.objects.filter(event__in=found).order_by("number"):
        progress = of_round[round_.pk] = found[round_.event_id]
        round_.event = progress.event
        if round_.published_at:
            progress.rounds.append(round_)
        else:
            progress.preview = round_
    pairings = Pairing.objects.filter(round__in=of_round).annotate(status=F("match__status"))
    for pairing in pairings.order_by(F("table").asc(nulls_last=True), "id"):
        progress = of_round[pairing.round_id]
        progress.pairings[pairing.round_id].append(pairing)
        if pairing.match_id:
            progress.statuses[pairing.match_id] = pairing.status
    for adjustment in Adjustment.objects.filter(event__in=found, withdrawn=False):
        found[adjustment.event_id or 0].adjustments.append(adjustment)
    # Last, so that a reader who holds no lock finds every entry that the rows above name.
    for entry in Entry.objects.filter(event__in=found).select_related("player").order_by("id"):
        found[entry.event_id].entries[entry.pk] = entry
    matches = Match.objects.filter(pairing__round__event__in=found)
    reports = reports_of(matches) if results is None else {}
    results = results_of(matches) if results is None else results
    for progress in found.values():
        progress.results, progress.reports = results, reports
    return list(found.values())


def seated_entries(event: Event, *, previews_too: bool = False) -> set[int]:
    rounds = event.rounds.all() if previews_too else event.rounds.exclude(published_at=None)
    lists = [
        *Pairing.objects.filter(round__in=rounds).values_list("entries", flat=True),
        *rounds.values_list("seeds", flat=True),
    ]
    return {entry_id for entry_ids in lists for entry_id in entry_ids}
