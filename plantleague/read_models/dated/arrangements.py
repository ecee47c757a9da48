"""How a dated match is being arranged, as only its players and staff see it."""

from collections import defaultdict
from collections.abc import Collection, Container, Mapping, Sequence
from datetime import datetime
from typing import Annotated

import msgspec
from django.utils import timezone
from msgspec import Meta

from accounts.models import Player
from leagues.arranging.state import is_to_play, standing_proposal, standing_proposals, zone_of
from leagues.models import ArrangingStep, Fixture, Member
from matches.cases import Case
from matches.models import Match
from plantleague.read_models.shapes import Id, Username

Place = Annotated[str, Meta(description="One of the league's venues. Blank is online.", examples=["The Fern Shop"])]


class Participant(msgspec.Struct):
    player: Username
    time_zone: Annotated[str, Meta(description="Their own, or else the league's.", examples=["Europe/London"])]
    contact: Annotated[str, Meta(description="Blank unless you are their opponent, and the match is still open.")]
    can_answer: Annotated[bool, Meta(description="False for a guest, who is not waited for.")]


class ProposalDetail(msgspec.Struct):
    id: Id
    by: Username
    times: Annotated[list[datetime], Meta(description="Those that are still to come.")]
    place: Place
    accepted: Annotated[dict[Username, list[datetime]], Meta(description="The times that each can make.")]
    awaiting: Annotated[list[Username], Meta(description="Who has yet to accept any of them.")]


class StepDetail(msgspec.Struct):
    id: Id
    player: Username
    kind: ArrangingStep.Kind
    at: datetime
    proposal: Annotated[Id | None, Meta(description="The one that it accepts, agrees or cancels.")]
    times: list[datetime]
    place: Place
    note: Annotated[str, Meta(description="Plain text, as its player wrote it.")]


class Arrangement(msgspec.Struct, kw_only=True):
    match: Id
    due_at: datetime
    meets_at: Annotated[datetime | None, Meta(description="The time that all its players have agreed.")]
    place: Annotated[Place | None, Meta(description="Null until a time is agreed.")]
    to_play: Annotated[bool, Meta(description="False once it has been started, reported or called off.")]
    unplayed: Annotated[str | None, Meta(description="What was done at its deadline.", examples=["both_lose"])]
    venues: list[str]
    players: list[Participant]
    proposal: Annotated[ProposalDetail | None, Meta(description="The one that waits for an answer.")]
    steps: Annotated[list[StepDetail], Meta(description="Oldest first.")]


def arrangements_of(reader: Player, cases: Collection[Case]) -> dict[int, Arrangement]:
    """By match, for the dated ones, in a fixed number of queries. The reader must take part in each."""
    dated = {case.match.pk: case for case in cases if case.match.dated}
    if not dated:
        return {}
    fixtures = list(Fixture.objects.filter(pk__in=dated).select_related("round__event__league"))
    steps = defaultdict(list)
    for step in ArrangingStep.objects.filter(fixture__in=dated).order_by("id"):
        steps[step.fixture_id].append(step)
    seated = {seat.player_id for case in dated.values() for seat in case.seats}
    # Whoever took a step may have handed the seat back to a guest since.
    players = Player.objects.in_bulk(seated | {step.player_id for its in steps.values() for step in its})
    members = defaultdict(set)
    for league_id, player_id in Member.objects.current().filter(player__in=seated).values_list("league", "player"):
        members[league_id].add(player_id)
    return {
        each.pk: _arrangement(
            reader, dated[each.pk], each, steps[each.pk], players, members[each.round.event.league_id]
        )
        for each in fixtures
    }


def times_passed(match_ids: Collection[int]) -> list[tuple[object, ...]]:
    """Changes as a deadline, an agreed time or a proposed one goes by, which no recorded change tells a page."""
    now, proposals = timezone.now(), standing_proposals(match_ids)
    fixtures = Fixture.objects.filter(pk__in=match_ids).order_by("pk").values_list("pk", "due_at", "meets_at")
    return [
        (due_at <= now, meets_at and meets_at <= now, pk in proposals and len(proposals[pk].times_after(now)))
        for pk, due_at, meets_at in fixtures
    ]


def _arrangement(
    reader: Player,
    case: Case,
    fixture: Fixture,
    steps: Sequence[ArrangingStep],
    players: Mapping[int, Player],
    members: Container[int],
) -> Arrangement:
    league = fixture.round.event.league
    in_touch = case.match.status == Match.Status.OPEN and case.seat_of(reader.pk) and reader.pk in members
    return Arrangement(
        match=fixture.pk,
        due_at=fixture.due_at,
        meets_at=fixture.meets_at,
        place=fixture.place if fixture.meets_at else None,
        to_play=is_to_play(case),
        unplayed=fixture.unplayed or None,
        venues=league.venues,
        players=[
            Participant(
                player=player.username,
                time_zone=zone_of(player, league).key,
                contact=player.contact if in_touch and player.pk in members else "",
                can_answer=player.pk in case.accounts,
            )
            for player in (players[seat.player_id] for seat in case.seats)
        ],
        proposal=_proposal(case, steps, players) if is_to_play(case) else None,
        steps=[_step(step, players[step.player_id]) for step in steps],
    )


def _proposal(case: Case, steps: Sequence[ArrangingStep], players: Mapping[int, Player]) -> ProposalDetail | None:
    now, proposal = timezone.now(), standing_proposal(steps)
    if proposal is None or not (times := proposal.times_after(now)):
        return None
    return ProposalDetail(
        id=proposal.id,
        by=players[proposal.by].username,
        times=times,
        place=proposal.place,
        accepted={
            players[player_id].username: [time for time in times if time in theirs]
            for player_id, theirs in proposal.accepted.items()
        },
        awaiting=[players[player_id].username for player_id in case.accounts if proposal.awaits(player_id, now)],
    )


def _step(step: ArrangingStep, player: Player) -> StepDetail:
    kind = ArrangingStep.Kind(step.kind)
    return StepDetail(step.pk, player.username, kind, step.at, step.answers_id, step.moments, step.place, step.note)
