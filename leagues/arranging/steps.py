"""Proposing, accepting and cancelling a time to meet, and the notes that go with that.

A repeated request changes nothing, and tells nobody again.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.dateformat import format as date_format

from accounts.models import Player
from common.refusals import BadInput, Conflict, Forbidden
from engine.wording import listed, quote
from leagues.arranging.state import Kind, Proposal, is_to_play, not_dated, standing_proposal, zone_of
from leagues.models import ArrangingStep, Fixture, League
from matches.cases import Actor, Case, case_lock, cases_read, cases_save
from matches.models import Match

MOST_NOTES = 20
MOST_PROPOSALS = 20
"""Like the notes, for each player in each match."""


@dataclass(frozen=True)
class _Talk:
    """A match's arranging, as one of its players holds it under lock."""

    player: Player
    case: Case
    fixture: Fixture
    steps: list[ArrangingStep]

    @property
    def league(self) -> League:
        return self.fixture.round.event.league

    @property
    def standing(self) -> Proposal | None:
        return standing_proposal(self.steps)

    @property
    def agreed_proposal_id(self) -> int | None:
        agreed = [step.answers_id for step in self.steps if step.kind == Kind.AGREED]
        return agreed[-1] if agreed and self.fixture.meets_at else None

    @property
    def own_steps(self) -> list[ArrangingStep]:
        return [step for step in self.steps if step.player_id == self.player.pk]

    def said(self, time: datetime) -> str:
        return date_format(time.astimezone(zone_of(self.player, self.league)), "D j M, H:i T")


@transaction.atomic
def times_propose(*, actor: Actor, match_id: int, times: Sequence[datetime], place: str, note: str = "") -> None:
    """It replaces any proposal that stands. An agreed time stands until another is agreed."""
    talk = _talk_lock(actor, match_id)
    _require_unplayed(talk)
    for index, time in enumerate(times):
        _require_playable_at(talk, time, path=f"/times/{index}")
    wanted, place = _in_order(times), _venue_named(talk.league, place)
    if _is_proposed_already(talk, wanted, place):
        _note_unless_sent(talk, note)
        return
    if len(talk.case.accounts) == 1 and len(wanted) > 1:
        message = "Nobody else in this match has an account to answer with. Give the one time that you have agreed."
        raise BadInput.at("/times", "one_time_only", message)
    if sum(step.kind == Kind.PROPOSED for step in talk.own_steps) >= MOST_PROPOSALS:
        message = f"You have made {MOST_PROPOSALS} proposals for this match, which is the most. You can still accept."
        raise Conflict("too_many_proposals", message)
    step = _step_add(talk, Kind.PROPOSED, times=wanted, place=place, note=note)
    if not _agree_if_all_can(talk, note):
        moves = talk.fixture.meets_at is not None
        _record(talk, "arrangement.proposed", note, times=step.times, place=place, moves=moves)


@transaction.atomic
def times_accept(*, actor: Actor, match_id: int, proposal_id: int, times: Sequence[datetime], note: str = "") -> None:
    """These replace the player's earlier answer. The earliest time that everyone can make is agreed."""
    talk, wanted = _talk_lock(actor, match_id), _in_order(times)
    _require_unplayed(talk)
    if proposal_id == talk.agreed_proposal_id and talk.fixture.meets_at in wanted:
        _note_unless_sent(talk, note)
        return
    proposal = _require_standing(talk, proposal_id)
    for index, time in enumerate(times):
        if time.astimezone(UTC) not in proposal.times:
            message = f"{talk.said(time)} was not proposed. Accept a time that was, or propose your own."
            raise BadInput.at(f"/times/{index}", "not_proposed", message)
        _require_playable_at(talk, time, path=f"/times/{index}")
    if proposal.accepted.get(talk.player.pk, []) == wanted:
        _note_unless_sent(talk, note)
        _agree_if_all_can(talk)  # Whoever was awaited may have closed their account since.
        return
    # Or changing one's mind all day would fill the table.
    talk.fixture.steps.filter(player=talk.player, kind=Kind.ACCEPTED, answers=proposal_id, note="").delete()
    step = _step_add(talk, Kind.ACCEPTED, answers_id=proposal_id, times=wanted, place=proposal.place, note=note)
    if not _agree_if_all_can(talk, note):
        _record(talk, "arrangement.accepted", note, times=step.times)


@transaction.atomic
def proposal_cancel(*, actor: Actor, match_id: int, proposal_id: int, note: str = "") -> None:
    """Take one's own back, or turn another's down. An agreed time stands."""
    talk = _talk_lock(actor, match_id)
    _require_unplayed(talk)
    if any(step.kind == Kind.CANCELLED and step.answers_id == proposal_id for step in talk.steps):
        _note_unless_sent(talk, note)
        return
    _proposal_end(talk, _require_standing(talk, proposal_id), note)


@transaction.atomic
def meeting_cancel(*, actor: Actor, match_id: int, seen: datetime | None = None, note: str = "") -> None:
    """Call off the agreed time, unless it is no longer the one `seen`. A proposal to move it stands."""
    talk = _talk_lock(actor, match_id)
    _require_unplayed(talk)
    if talk.fixture.meets_at is None:
        _note_unless_sent(talk, note)
        return
    if seen and seen.astimezone(UTC) != talk.fixture.meets_at:
        message = f"The match has been moved to {talk.said(talk.fixture.meets_at)} since, so nothing was cancelled."
        raise Conflict("time_moved", message)
    _meeting_end(talk, talk.fixture.meets_at, note)


@transaction.atomic
def note_send(*, actor: Actor, match_id: int, note: str) -> None:
    talk = _talk_lock(actor, match_id)
    if talk.case.match.status not in Match.UNSETTLED:
        raise Conflict("nothing_to_arrange", "This match is over, so it takes no more notes.")
    if not note:
        raise BadInput.at("/note", "note_required", "Write a note.")
    if not (talk.steps and talk.steps[-1].player_id == talk.player.pk and talk.steps[-1].note == note):
        _note_add(talk, note)


def arrangements_leave(player: Player, match_ids: Collection[int]) -> None:
    """So that no opponent travels to meet someone who has gone. Hold the player's lock, which holds their matches."""
    for case in cases_read(match_ids).values():
        talk = _talk_of(player, case)
        if is_to_play(case) and (proposal := talk.standing):
            _proposal_end(talk, proposal)
        if is_to_play(case) and talk.fixture.meets_at:
            _meeting_end(talk, talk.fixture.meets_at)


def _talk_of(player: Player, case: Case) -> _Talk:
    if fixture := Fixture.objects.select_related("round__event__league").filter(pk=case.match.pk).first():
        return _Talk(player, case, fixture, list(fixture.steps.order_by("id")))
    raise not_dated(case.match.pk)


def _talk_lock(actor: Actor, match_id: int) -> _Talk:
    case = case_lock(match_id)
    case.require_seat(actor)
    talk = _talk_of(actor.player, case)
    if not talk.league.members.current().filter(player=actor.player).exists():
        raise Forbidden("not_a_member", f"You have left {talk.league.name}, so you cannot arrange its matches.")
    return talk


def _require_unplayed(talk: _Talk) -> None:
    if not is_to_play(talk.case):
        state = "been called off" if talk.case.match.status == Match.Status.VOID else "been started or reported"
        raise Conflict("nothing_to_arrange", f"This match has {state}, so there is no time to arrange.")


def _require_playable_at(talk: _Talk, time: datetime, *, path: str) -> None:
    now, due_at = timezone.now(), talk.fixture.due_at
    if time <= now:
        raise BadInput.at(path, "time_passed", f"{talk.said(time)} is in the past. It is now {talk.said(now)}.")
    if time > due_at:
        message = f"{talk.said(time)} is after the deadline, {talk.said(due_at)}. The league's staff can extend that."
        raise BadInput.at(path, "after_deadline", message)


def _require_standing(talk: _Talk, proposal_id: int) -> Proposal:
    proposal = talk.standing
    if proposal and proposal.id == proposal_id:
        return proposal
    if proposal_id == talk.agreed_proposal_id and talk.fixture.meets_at:
        message = f"{talk.said(talk.fixture.meets_at)} has been agreed. You can cancel that, or propose another time."
    elif proposal:
        message = "That proposal has been replaced. Look at the new one, and answer that."
    else:
        message = "That proposal no longer stands. You can propose times of your own."
    raise Conflict("proposal_gone", message)


def _venue_named(league: League, place: str) -> str:
    """As the league spells it. Blank is online."""
    if not place:
        return ""
    for venue in league.venues:
        if venue.casefold() == place.casefold():
            return str(venue)
    choice = f"Choose {listed([quote(each) for each in league.venues], 'or')}" if league.venues else "It has none"
    message = f"{quote(place)} is not a venue of this league. {choice}. With no place, you play online."
    raise BadInput.at("/place", "unknown_venue", message)


def _is_proposed_already(talk: _Talk, times: list[datetime], place: str) -> bool:
    standing = talk.standing
    if standing is None and (times, place) == ([talk.fixture.meets_at], talk.fixture.place):
        return True
    alive = standing.id if standing else talk.agreed_proposal_id
    return any((step.pk, step.moments, step.place) == (alive, times, place) for step in talk.own_steps)


def _agree_if_all_can(talk: _Talk, note: str = "") -> bool:
    """A guest cannot answer, and so is not waited for."""
    proposal = talk.standing
    assert proposal is not None
    for time in proposal.times_after(timezone.now()):
        if all(time in proposal.accepted.get(player_id, ()) for player_id in talk.case.accounts):
            step = _step_add(talk, Kind.AGREED, answers_id=proposal.id, times=[time], place=proposal.place)
            _meeting_set(talk.fixture, time, proposal.place)
            _record(talk, "arrangement.agreed", note, meets_at=step.times[0], place=proposal.place)
            return True
    return False


def _proposal_end(talk: _Talk, proposal: Proposal, note: str = "") -> None:
    _step_add(talk, Kind.CANCELLED, answers_id=proposal.id, times=proposal.times, place=proposal.place, note=note)
    _record(talk, "arrangement.declined", note, own=proposal.by == talk.player.pk)


def _meeting_end(talk: _Talk, meets_at: datetime, note: str = "") -> None:
    step = _step_add(talk, Kind.CANCELLED, times=[meets_at], place=talk.fixture.place, note=note)
    _meeting_set(talk.fixture, None, "")
    _record(talk, "arrangement.cancelled", note, meets_at=step.times[0])


def _meeting_set(fixture: Fixture, meets_at: datetime | None, place: str) -> None:
    fixture.meets_at, fixture.place, fixture.next_at = meets_at, place, timezone.now()
    fixture.save(update_fields=["meets_at", "place", "next_at"])


def _note_unless_sent(talk: _Talk, note: str) -> None:
    """What came with a request that had nothing else to do is not lost."""
    if note and all(step.note != note for step in talk.own_steps):
        _note_add(talk, note)


def _note_add(talk: _Talk, note: str) -> None:
    _step_add(talk, Kind.NOTED, note=note)
    _record(talk, "arrangement.noted")


def _step_add(
    talk: _Talk, kind: Kind, *, times: Collection[datetime] = (), note: str = "", **more: Any
) -> ArrangingStep:
    if note and sum(bool(step.note) for step in talk.own_steps) >= MOST_NOTES:
        message = f"You have written {MOST_NOTES} notes for this match, which is the most. Times need no note."
        raise BadInput.at("/note", "too_many_notes", message)
    stored = [time.isoformat() for time in _in_order(times)]
    talk.steps.append(talk.fixture.steps.create(player=talk.player, kind=kind, times=stored, note=note, **more))
    return talk.steps[-1]


def _record(talk: _Talk, kind: str, note: str = "", **facts: Any) -> None:
    """It says that there is a note, and never what that says."""
    talk.case.record(kind, actor=talk.player, noted=bool(note), **facts)
    cases_save([talk.case])


def _in_order(times: Collection[datetime]) -> list[datetime]:
    """In UTC, since Python finds a local time that happens twice equal to no time of another zone."""
    return sorted({time.astimezone(UTC) for time in times})
