"""All that needs an organiser in a league's dated events and divisions."""

from collections.abc import Iterator, Mapping
from datetime import datetime
from typing import Annotated

import msgspec
from django.db.models import Count, F, Q
from django.utils import timezone
from msgspec import Meta

from leagues.dated.no_shows import no_show_counts
from leagues.events.progress import Progress, progress_of_all
from leagues.models import Entry, Event, League
from leagues.selectors import member_labels
from matches.models import Match
from plantleague.read_models.dated.calendar import DatedRound, event_calendar
from plantleague.read_models.dated.concerns import TIME_TO_PLAY, Concern, concerns_of, fixtures_in
from plantleague.read_models.dated.in_hand import round_in_hand
from plantleague.read_models.live.followed import Followed, league_followed
from plantleague.read_models.shapes import Id, Username

REPEATED = 2


class EventInHand(msgspec.Struct, kw_only=True):
    id: Id
    name: str
    round: Annotated[DatedRound | None, Meta(description="The latest that has begun, or else the first.")]
    next_round: Annotated[DatedRound | None, Meta(description="The first that is not published.")]
    opens_itself_at: datetime | None
    held_up: Annotated[str | None, Meta(description="The code of the refusal that keeps the next round from opening.")]
    awaits_staff: Annotated[bool, Meta(description="The next round's time has come, and only staff will publish it.")]
    arranged: Annotated[int, Meta(description="Matches that are to be played at an agreed time.")]
    settled: int


class Entrant(msgspec.Struct):
    event: Id
    event_name: str
    player: Username
    name: str


class Away(Entrant):
    rounds: Annotated[list[int], Meta(description="From the one in hand.")]


class NoShows(Entrant):
    count: int
    dropped: bool


class Overview(msgspec.Struct):
    events: Annotated[list[EventInHand], Meta(description="Those that are dated and not closed.")]
    matches: Annotated[list[Concern], Meta(description="The most urgent first.")]
    away: list[Away]
    no_shows: Annotated[list[NoShows], Meta(description="Those with two or more, or who were dropped with any.")]


def overview_of(league: League) -> Overview:
    now, names = timezone.now(), member_labels(league)
    dated = league.events.exclude(round_days=None).exclude(status=Event.Status.CLOSED)
    events = list(dated.order_by(F("division__tier").asc(nulls_last=True), "starts_at", "id"))
    by_event = fixtures_in(league).values_list("round__event")
    tallies = by_event.annotate(
        arranged=Count("pk", filter=Q(match__status=Match.Status.OPEN, meets_at__gt=now - TIME_TO_PLAY)),
        settled=Count("pk", filter=Q(match__status=Match.Status.SETTLED)),
    )
    counted = {event_id: (arranged, settled) for event_id, arranged, settled in tallies}
    missed, overview = no_show_counts(events), Overview([], concerns_of(league, names, now), [], [])
    for progress in progress_of_all(events):
        in_hand = _in_hand(progress, now, *counted.get(progress.event.pk, (0, 0)))
        overview.events.append(in_hand)
        for entry, who in _entrants(progress, names):
            rounds = [number for number in entry.away if not in_hand.round or number >= in_hand.round.number]
            if rounds and entry.is_in:
                overview.away.append(Away(*who, sorted(rounds)))
            if missed[entry.pk] >= (REPEATED if entry.is_in else 1):
                overview.no_shows.append(NoShows(*who, missed[entry.pk], dropped=not entry.is_in))
    overview.away.sort(key=lambda each: each.rounds)
    overview.no_shows.sort(key=lambda each: (each.dropped, -each.count))
    return overview


def overview_followed(slug: str) -> Followed | None:
    """It also changes as time passes a round's opening, a deadline or an agreed time, which nothing records."""
    if (found := league_followed(slug)) is None:
        return None
    now, league = timezone.now(), League.objects.get(slug=slug)
    passed = fixtures_in(league).aggregate(
        begun=Count("pk", filter=Q(round__opens_at__lte=now)),
        due=Count("pk", filter=Q(due_at__lte=now)),
        met=Count("pk", filter=Q(meets_at__lte=now - TIME_TO_PLAY)),
    )
    dated = league.events.exclude(round_days=None).exclude(status=Event.Status.CLOSED).order_by("id")
    windows = [each.calendar.next_window(after=None, now=now).opens_at for each in dated]
    return found.also(f"scope:{league.scope_id}:staff", state=[passed, [(each, each <= now) for each in windows]])


def _in_hand(progress: Progress, now: datetime, arranged: int, settled: int) -> EventInHand:
    calendar = event_calendar(progress)
    published = [each for each in calendar.rounds if each.published]
    coming = next((each for each in calendar.rounds if not each.published), None)
    return EventInHand(
        id=progress.event.pk,
        name=progress.event.name,
        round=round_in_hand(published),
        next_round=coming,
        opens_itself_at=calendar.opens_itself_at,
        held_up=calendar.held_up,
        awaits_staff=bool(coming and coming.opens_at <= now and not calendar.opens_itself_at),
        arranged=arranged,
        settled=settled,
    )


def _entrants(progress: Progress, names: Mapping[str, str]) -> Iterator[tuple[Entry, tuple[int, str, str, str]]]:
    for entry in progress.entries.values():
        username = entry.player.username
        yield entry, (progress.event.pk, progress.event.name, username, names.get(username, username))
