"""The dated matches of a league that an organiser may have to step into."""

from collections import defaultdict
from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Annotated, Literal, get_args

import msgspec
from django.db.models import Exists, OuterRef, Q, QuerySet
from msgspec import Meta

from accounts.models import Player
from leagues.arranging.state import Proposal, answered_by, standing_proposals
from leagues.models import Fixture, League
from matches.models import Flag, Match, Seat
from matches.selectors import awaiting_replay, reports_needing_attention
from plantleague.read_models.match_details import FlagDetail
from plantleague.read_models.shapes import Id, Username

Need = Literal["disputed", "flagged", "overdue", "unreported", "unconfirmed", "unarranged"]
NEEDS: tuple[Need, ...] = get_args(Need)
"""The most urgent first."""

TIME_TO_PLAY = timedelta(hours=4)
"""After its agreed time, before a match is missed."""


class Side(msgspec.Struct):
    player: Username
    name: str
    answered: Annotated[bool | None, Meta(description="They took part in arranging it. Null for a guest, who cannot.")]


class Offer(msgspec.Struct):
    by: Username
    times: list[datetime]
    place: Annotated[str, Meta(description="Blank is online.")]
    awaiting: Annotated[list[Username], Meta(description="Who has yet to accept any of them.")]
    lapsed: Annotated[bool, Meta(description="All its times have passed.")]


class Concern(msgspec.Struct, kw_only=True):
    need: Annotated[Need, Meta(description="`unreported` has no result, though its agreed time has passed.")]
    event: Id
    event_name: str
    round: int
    pairing: Id
    match: Id
    status: Match.Status
    players: list[Side]
    due_at: datetime
    meets_at: datetime | None
    place: Annotated[str, Meta(description="Where they agreed to meet. Blank is online.")]
    proposal: Annotated[Offer | None, Meta(description="The latest, if it was neither agreed nor turned down.")]
    reported_by: Username | None
    confirm_by: datetime | None
    flags: list[FlagDetail]
    trouble: Annotated[str, Meta(description="Why its latest log is rejected or waiting. Blank if it is neither.")]


def fixtures_in(league: League) -> QuerySet[Fixture]:
    return Fixture.objects.filter(round__event__league=league)


def concerns_of(league: League, names: Mapping[str, str], now: datetime) -> list[Concern]:
    """The most urgent first, in a fixed number of queries."""
    fixtures = list(_pressing(league, now).select_related("round__event", "match__report__sender"))
    ids = [each.pk for each in fixtures]
    matches = Match.objects.filter(pk__in=ids)
    proposals, answered = standing_proposals(ids), answered_by(ids)
    troubles, replaying, flags = reports_needing_attention(matches), awaiting_replay(matches), _flags_of(ids)
    seated = defaultdict(list)
    for seat in Seat.objects.filter(match__in=ids).select_related("player").order_by("id"):
        seated[seat.match_id].append(seat.player)
    concerns = []
    for fixture in fixtures:
        match, trouble = fixture.match, troubles.get(fixture.pk)
        need = _need_of(fixture, now, flagged=bool(flags[match.pk] or trouble), replaying=match.pk in replaying)
        if need is None:
            continue
        sender = match.report.sender if match.report else None
        concerns.append(
            Concern(
                need=need,
                event=fixture.round.event_id,
                event_name=fixture.round.event.name,
                round=fixture.round.number,
                pairing=fixture.pairing_id,
                match=match.pk,
                status=Match.Status(match.status),
                players=[_side(player, names, answered[match.pk]) for player in seated[match.pk]],
                due_at=fixture.due_at,
                meets_at=fixture.meets_at,
                place=fixture.place,
                proposal=_offer(proposals.get(match.pk), seated[match.pk], now),
                reported_by=sender.username if sender else None,
                confirm_by=match.confirm_by,
                flags=flags[match.pk],
                trouble=trouble.message if trouble else "",
            )
        )
    return sorted(concerns, key=lambda each: (NEEDS.index(each.need), each.due_at, each.event, each.match))


def _pressing(league: League, now: datetime) -> QuerySet[Fixture]:
    """Not those of rounds that have yet to begin, unless something has happened in them."""
    flagged = Exists(Flag.objects.filter(match=OuterRef("match"), cleared_at=None))
    touched = Exists(Match.objects.filter(pk=OuterRef("match"), reports__isnull=False))
    current = Q(round__opens_at__lte=now) | Q(meets_at__lte=now) | touched
    unsettled = Q(current, match__status__in=Match.UNSETTLED, match__accepted=True)
    return fixtures_in(league).filter(unsettled | flagged).exclude(match__status=Match.Status.VOID)


def _need_of(fixture: Fixture, now: datetime, *, flagged: bool, replaying: bool) -> Need | None:
    match = fixture.match
    if match.status == Match.Status.DISPUTED:
        return "disputed"
    if flagged:
        return "flagged"
    if match.status == Match.Status.REPORTED:
        return "unconfirmed"
    if replaying or (match.live_at and not match.live_finished_at):
        return None
    if fixture.due_at <= now:
        return "overdue"
    if fixture.meets_at:
        return "unreported" if fixture.meets_at + TIME_TO_PLAY <= now else None
    return "unarranged" if fixture.round.opens_at and fixture.round.opens_at <= now else None


def _flags_of(match_ids: list[int]) -> dict[int, list[FlagDetail]]:
    flags, found = Flag.objects.filter(match__in=match_ids, cleared_at=None).order_by("id"), defaultdict(list)
    for match_id, code, message, raised_by in flags.values_list("match", "code", "message", "raised_by__username"):
        found[match_id].append(FlagDetail(Flag.Code(code), message, raised_by))
    return found


def _side(player: Player, names: Mapping[str, str], answered: set[int]) -> Side:
    username = player.username
    return Side(username, names.get(username, username), None if player.is_guest else player.pk in answered)


def _offer(proposal: Proposal | None, players: list[Player], now: datetime) -> Offer | None:
    # Whoever proposed may have handed the seat back to a guest since.
    by = next((player.username for player in players if proposal and player.pk == proposal.by), None)
    if not (proposal and by):
        return None
    can_answer = (player for player in players if not (player.is_guest or player.closed))
    awaiting = [player.username for player in can_answer if proposal.awaits(player.pk, now)]
    return Offer(by, proposal.times, proposal.place, awaiting, lapsed=not proposal.times_after(now))
