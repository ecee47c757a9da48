"""Events, their rounds, their tables and their brackets."""

from collections.abc import Mapping, Sequence
from datetime import date, datetime, timedelta
from itertools import combinations
from typing import Annotated, Literal

import msgspec
from django.db.models import Count, Max, Q
from msgspec import Meta

from engine.tournament import event as engine
from engine.tournament.brackets import Bracket
from engine.tournament.event import Plan
from engine.tournament.results import NOBODY, Played
from engine.tournament.scoring import Scoring
from leagues.events.dates import next_window
from leagues.events.progress import Progress, progress_of
from leagues.events.rounds.clock import seconds_left
from leagues.events.rounds.open_tables import State, table_states
from leagues.events.rounds.pairing import rounds_to_come
from leagues.models import Entry, Event, Fixture, Pairing, Round
from leagues.selectors import member_labels
from matches.models import Match
from matches.selectors import outcomes_of
from plantleague.read_models.shapes import CardNumber, Id, Slug, Username

Names = Mapping[str, str]
Wagers = Annotated[list[Id], Meta(description="The matches whose wagers go back.")]
RoundDays = Annotated[int, Meta(ge=1, le=90, description="Its rounds last this many days. Null is one sitting.")]
DueTime = Annotated[
    str,
    Meta(pattern=r"^([01][0-9]|2[0-3]):[0-5][0-9](?!\n)$", description="a time of day like 20:00", examples=["20:00"]),
]
SkipDates = Annotated[list[date], Meta(max_length=400, description="A round that would hold one of these is put off.")]
AutoRounds = Annotated[bool, Meta(description="Its dated rounds pair and publish themselves, and it closes itself.")]
AllOpen = Annotated[bool, Meta(description="Every dated round whose fixtures are known is published with the first.")]


class EventDetail(Plan, frozen=True, kw_only=True):
    id: Id
    league: Slug
    name: str
    status: Event.Status
    starts_at: datetime
    minutes: int
    scoring: Scoring
    cap: int | None
    round_minutes: int | None
    fresh_cycles: bool
    mode: Annotated[str | None, Meta(description="Its own. Null is the league's.")]
    banned: Annotated[list[CardNumber], Meta(description="The cards that it bans besides the league's.")]
    house_rules: Annotated[str, Meta(description="In words, besides the league's.")]
    prizes: str
    is_final: bool
    registered: int
    waiting: int
    round: Annotated[int, Meta(description="The latest that is published, or 0.")]
    round_days: RoundDays | None = None
    due_time: DueTime | None = None
    skip_dates: SkipDates = []
    auto_rounds: AutoRounds = False
    all_open: AllOpen = False


class SeatAtTable(msgspec.Struct):
    player: Username
    name: str
    forfeits: bool
    place: int | None
    score: int | None


class TableDetail(msgspec.Struct):
    id: Id
    round: int
    table: Annotated[int | None, Meta(description="Null for a bye.")]
    kind: Annotated[str, Meta(description="`match`, `bye`, `awarded_bye`, or `sits_out`, which scores nothing.")]
    title: Annotated[str, Meta(description="Its name in a bracket.")]
    players: Annotated[list[SeatAtTable], Meta(description="The first calls first.")]
    match: Id | None
    state: State
    provisional: Annotated[bool, Meta(description="The places and scores are not settled.")]
    rematch: bool
    extra_minutes: int
    added: Annotated[bool, Meta(description="It joined the round after that was published, and can be removed.")]
    featured: Annotated[bool, Meta(description="Staff chose it for the TV.")] = False
    due_at: Annotated[datetime | None, Meta(description="In a dated round, with any extension.")] = None


class Clock(msgspec.Struct):
    seconds_left: Annotated[int, Meta(description="Negative once time is up.")]
    ends_at: Annotated[datetime | None, Meta(description="Null while it is paused.")]


class RoundDetail(msgspec.Struct):
    event: Id
    number: int
    stage: str
    published_at: Annotated[datetime | None, Meta(description="Null for a preview, which only staff see.")]
    clock: Clock | None
    notes: list[str]
    tables: list[TableDetail]
    opens_at: Annotated[datetime | None, Meta(description="Of a dated round. It can be published earlier.")] = None
    due_at: Annotated[datetime | None, Meta(description="Of a dated round. For a preview, were it published now.")] = (
        None
    )


class BracketSeat(msgspec.Struct):
    player: Annotated[Username | None, Meta(description="Null if not known yet, and empty if nobody is coming.")]
    name: str
    seed: int | None
    score: int | None
    gave_up: Literal["conceded", "forfeited"] | None = None


class BracketSlot(msgspec.Struct):
    id: str
    title: str
    side: str
    column: int
    players: list[BracketSeat]
    fed_by: Annotated[list[str], Meta(description="The slots whose winners meet here.")]
    winner: Username | None
    match: Id | None


def event_details(events: Sequence[Event]) -> list[EventDetail]:
    counts = Entry.objects.filter(event__in=events).values_list("event", "status").annotate(Count("id"))
    entered = {(event_id, status): count for event_id, status, count in counts}
    published = Round.objects.filter(~Q(published_at=None), event__in=events)
    latest = dict(published.values_list("event").annotate(Max("number")))
    plain: tuple[str, ...] = (
        "name",
        "minutes",
        "cap",
        "round_minutes",
        "fresh_cycles",
        "banned",
        "house_rules",
        "prizes",
        "is_final",
    )
    plain += ("round_days", "auto_rounds", "all_open")
    return [
        EventDetail(
            **msgspec.structs.asdict(event.rules),
            **{name: getattr(event, name) for name in plain},
            id=event.pk,
            league=event.league.slug,
            status=Event.Status(event.status),
            starts_at=event.starts_at.astimezone(event.league.zone),
            scoring=event.match_scoring,
            mode=event.mode or None,
            due_time=f"{event.due_time:%H:%M}" if event.due_time else None,
            skip_dates=[date.fromisoformat(each) for each in event.skip_dates],
            registered=entered.get((event.pk, Entry.Status.REGISTERED), 0),
            waiting=entered.get((event.pk, Entry.Status.WAITING), 0),
            round=latest.get(event.pk, 0),
        )
        for event in events
    ]


def round_details(progress: Progress, names: Names, *, staff: bool, only: int | None = None) -> list[RoundDetail]:
    """Staff also see the preview, the notes, and scores that are not settled."""
    states, met, details = table_states(progress), set[frozenset[int]](), []
    bracket, deadlines = progress.event.format.bracket(progress.view()), _deadlines(progress)
    for round_ in [*progress.rounds, *([progress.preview] if staff and progress.preview else [])]:
        shown, tables = only in (None, round_.number), []
        window = _window(progress, round_)
        titles = _titles(progress, round_, bracket) if shown else {}
        for pairing in progress.pairings[round_.pk]:
            pairs = set(map(frozenset, combinations(pairing.entries, 2)))
            if shown:
                table = progress.table(pairing, provisional=staff)
                tables.append(
                    TableDetail(
                        id=pairing.pk,
                        round=round_.number,
                        table=pairing.table,
                        kind=pairing.kind,
                        title=titles.get(pairing.slot, ""),
                        players=[_seat(each, names, table.absent, table.played) for each in table.players],
                        match=pairing.match_id,
                        state=states[pairing.pk],
                        provisional=table.played is not None and states[pairing.pk] != "settled",
                        rematch=not met.isdisjoint(pairs),
                        extra_minutes=pairing.extra_minutes,
                        added=pairing.added is not None,
                        featured=pairing.featured,
                        due_at=deadlines.get(pairing.match_id or 0, window[1]),
                    )
                )
            met |= pairs
        if shown:
            left = seconds_left(round_)
            clock = None if left is None else Clock(left, round_.ends_at)
            notes = round_.notes if staff else []
            details.append(
                RoundDetail(
                    round_.event_id,
                    round_.number,
                    round_.stage,
                    round_.published_at,
                    clock,
                    notes,
                    tables,
                    *window,
                )
            )
    return details


def _deadlines(progress: Progress) -> dict[int, datetime]:
    """By match id."""
    dated = [round_.pk for round_ in progress.rounds if round_.due_at]
    return dict(Fixture.objects.filter(round__in=dated).values_list("match", "due_at"))


def _window(progress: Progress, round_: Round) -> tuple[datetime | None, datetime | None]:
    if round_.published_at or not progress.event.round_days:
        return round_.opens_at, round_.due_at
    return next_window(progress.event, progress.rounds[-1] if progress.rounds else None)


def table_detail(event: Event, pairing_id: int) -> TableDetail:
    number = Pairing.objects.values_list("round__number", flat=True).get(pk=pairing_id)
    [round_] = round_details(progress_of(event), member_labels(event.league), staff=True, only=number)
    return next(table for table in round_.tables if table.id == pairing_id)


def latest_tables(progress: Progress, names: Names, *, staff: bool) -> list[TableDetail]:
    """Those of the latest published round."""
    latest = round_details(progress, names, staff=staff, only=len(progress.rounds))
    return [table for each in latest for table in each.tables]


def planned_rounds(progress: Progress) -> list[tuple[int, list[list[str]]]]:
    """Each round to come, by its number, with the usernames at its tables."""
    coming = enumerate(rounds_to_come(progress), start=len(progress.rounds) + 1)
    return [(number, [list(table) for table in tables]) for number, tables in coming]


def planned_part(progress: Progress, first: int, most: int) -> tuple[list[list[tuple[str, ...]]], bool]:
    """Some rounds to come, from the one with this number, and whether more follow them."""
    skipped = first - len(progress.rounds) - 1
    rounds = rounds_to_come(progress, slice(skipped, skipped + most + 1))
    return rounds[:most], len(rounds) > most


def table_clock(pairing: Pairing) -> Clock | None:
    """Its round's, with any extra time that the table was given."""
    if (left := seconds_left(pairing.round)) is None:
        return None
    extra, ends_at = timedelta(minutes=pairing.extra_minutes), pairing.round.ends_at
    return Clock(left + int(extra.total_seconds()), ends_at + extra if ends_at else None)


def wagers_at(tables: Sequence[TableDetail]) -> list[int]:
    """The matches of these tables that have a wager riding on them."""
    live = Match.objects.filter(pk__in=[table.match for table in tables if table.match], status__in=Match.UNSETTLED)
    return list(live.exclude(wagered_at=None).order_by("id").values_list("id", flat=True))


def bracket_slots(progress: Progress, names: Names) -> list[BracketSlot]:
    bracket = progress.event.format.bracket(progress.view())
    if bracket is None:
        return []
    seeds = {player: seed for seed, player in enumerate(bracket.seeds, start=1)}
    pairings = {pairing.slot: pairing for _, pairing in progress.published()}
    outcomes = outcomes_of(Match.objects.filter(pairing__round__event=progress.event, status=Match.Status.SETTLED))
    slots = []
    for slot, players, winner, _ in bracket.slots.values():
        pairing = pairings.get(slot.id)
        played = progress.table(pairing).played if pairing else None
        scores = {line.player: line.score for line in played.lines} if played else {}
        seats = [
            BracketSeat(each, names.get(each or NOBODY, ""), seeds.get(each or NOBODY), scores.get(each or NOBODY))
            for each in players
        ]
        for seat in (each for each in seats if each.player):
            if pairing and seat.player in progress.table(pairing).absent:
                seat.gave_up = "forfeited"
            elif pairing and pairing.match_id in outcomes and outcomes[pairing.match_id].conceded == seat.player:
                seat.gave_up = "conceded"
        fed_by = [str(source.of) for source in slot.sources if source.kind == "winner"]
        match = pairing.match_id if pairing else None
        slots.append(BracketSlot(slot.id, slot.title, slot.side, slot.column, seats, fed_by, winner or None, match))
    return slots


def _titles(progress: Progress, round_: Round, bracket: Bracket | None) -> dict[str, str]:
    if bracket is None and round_.seeds:
        # A preview's bracket exists only once its seeds are among the rounds.
        seeded = engine.Round(round_.stage, [], tuple(progress.names[each] for each in round_.seeds))
        bracket = progress.event.format.bracket(msgspec.structs.replace(progress.view(), rounds=[seeded]))
    return {slot_id: each.slot.title for slot_id, each in bracket.slots.items()} if bracket else {}


def _seat(player: str, names: Names, absent: Sequence[str], played: Played | None) -> SeatAtTable:
    line = next((line for line in played.lines if line.player == player), None) if played else None
    place, score = (line.place, line.score) if line else (None, None)
    return SeatAtTable(player, names.get(player, player), player in absent, place, score)
