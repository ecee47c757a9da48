"""Pairing and publishing rounds, their clocks, and the bracket."""

from functools import partial
from typing import Annotated

import msgspec
from django.db import transaction
from msgspec import Meta

from accounts.players import players_named
from common.refusals import Conflict, NotFound
from leagues.events.lifecycle import event_lock, event_numbered
from leagues.events.progress import progress_of
from leagues.events.rounds.additions import table_add
from leagues.events.rounds.brackets import Ruling, bracket_rule
from leagues.events.rounds.clock import ClockAction, clock_set
from leagues.events.rounds.pairing import (
    round_discard,
    round_numbered,
    round_pair,
    round_publish,
    round_undo,
)
from leagues.events.rounds.swaps import players_swap
from leagues.models import Event
from leagues.standings.previews import rehearse
from matches.cases import Actor
from plantleague.access.lookups import event_for
from plantleague.access.permissions import require_staff
from plantleague.read_models.audiences import Audience, event_audience
from plantleague.read_models.consequences import Changes, changes_of
from plantleague.read_models.dated.calendar import EventCalendar, event_calendar
from plantleague.read_models.event_details import (
    BracketSlot,
    RoundDetail,
    TableDetail,
    Wagers,
    bracket_slots,
    planned_rounds,
    round_details,
    table_detail,
    wagers_at,
)
from plantleague.read_models.listing import Items, Listing
from plantleague.read_models.shapes import Because, Input, Positive, Username

HandTable = Annotated[list[Username], Meta(min_length=1, max_length=10)]


class NewRound(Input, frozen=True):
    number: Annotated[Positive | None, Meta(description="With it, a repeat cannot pair the round after.")] = None
    tables: Annotated[
        Annotated[list[HandTable], Meta(max_length=10_000)] | None,
        Meta(description="To pair by hand. A table of one is a bye."),
    ] = None
    publish: Annotated[bool, Meta(description="Without a preview first.")] = False


class NewTable(Input, frozen=True):
    players: Annotated[HandTable, Meta(description="One player has a bye.")]


class Swap(Input, frozen=True):
    players: Annotated[list[Username], Meta(min_length=2, max_length=2)]


class ClockChange(Input, frozen=True):
    action: ClockAction
    minutes: Annotated[int, Meta(ge=-1440, le=1440)] | None = None


class BracketRuling(Because, frozen=True):
    later_matches: Ruling


class Undoing(msgspec.Struct):
    tables: Annotated[list[TableDetail], Meta(description="Those that are withdrawn.")]
    wagers: Wagers
    changes: Changes


class PlannedRound(msgspec.Struct):
    number: int
    tables: list[list[Username]]


class Schedule(msgspec.Struct):
    rounds: Annotated[list[PlannedRound], Meta(description="Empty where results decide the pairings.")]


class BracketDetail(msgspec.Struct):
    slots: Annotated[list[BracketSlot], Meta(description="Empty until a bracket has been published.")]


def list_rounds(viewer: Actor | None, id: int) -> Listing[RoundDetail]:
    event, audience = event_audience(viewer, id)
    return Items(_details(audience, event), lambda part: audience.shown(list(part)))


@transaction.atomic
def pair_round(actor: Actor, id: int, body: NewRound) -> RoundDetail:
    """Pair the next round, as a preview

    A result that is reported and not disputed counts for this. Any other open table is named in a 409.
    """
    event, by_hand = event_for(actor, id, require_staff), None
    if body.tables is not None:
        seated = iter(players_named([name for table in body.tables for name in table], path="/tables"))
        by_hand = [[next(seated) for _ in table] for table in body.tables]
    round_ = round_pair(actor=actor, event=event, number=body.number, by_hand=by_hand)
    if body.publish:
        round_publish(actor=actor, event=event, number=round_.number)
    return _detail(actor, event, round_.number)


def read_round(viewer: Actor | None, id: int, number: int) -> RoundDetail:
    """A round's tables and clock"""
    return _detail(viewer, event_numbered(id), number)


def discard_round(actor: Actor, id: int, number: int) -> None:
    """Throw away a preview, or the latest round while nothing is reported"""
    round_discard(actor=actor, event=event_for(actor, id, require_staff), number=number)


@transaction.atomic
def discard_preview(actor: Actor, id: int, number: int) -> None:
    """For a button on a preview, which someone else may have published since it was drawn."""
    event = event_for(actor, id, require_staff)
    event_lock(event)
    if round_numbered(event, number).published_at:
        message = f"Round {number} has been published since, so it was not thrown away. Undo it first."
        raise Conflict("already_published", message)
    round_discard(actor=actor, event=event, number=number)


def swap_players(actor: Actor, id: int, number: int, body: Swap) -> RoundDetail:
    """Exchange two players' seats"""
    event = event_for(actor, id, require_staff)
    first, second = players_named(body.players, path="/players")
    players_swap(actor=actor, event=event, number=number, first=first, second=second)
    return _detail(actor, event, number)


def add_table(actor: Actor, id: int, number: int, body: NewTable) -> TableDetail:
    """Add a table to the current round, or a bye to any that is published

    It is for latecomers and readmitted players. Someone with a bye gives it up to sit at the table.
    """
    event = event_for(actor, id, require_staff)
    players = players_named(body.players, path="/players")
    return table_detail(event, table_add(actor=actor, event=event, number=number, players=players).pk)


def publish_round(actor: Actor, id: int, number: int) -> RoundDetail:
    """Publish a preview, which sets up its matches"""
    event = event_for(actor, id, require_staff)
    round_publish(actor=actor, event=event, number=number)
    return _detail(actor, event, number)


def undo_round(actor: Actor, id: int, number: int) -> RoundDetail:
    """Turn the latest round back into a preview, while nothing is reported

    Wagers go back.
    """
    event = event_for(actor, id, require_staff)
    round_undo(actor=actor, event=event, number=number)
    return _detail(actor, event, number)


def preview_undo(actor: Actor, id: int, number: int) -> Undoing:
    """What undoing or throwing away a published round would change

    It is refused just as the real thing would be.
    """
    event = event_for(actor, id, require_staff)
    round_ = read_round(actor, id, number)
    tables = round_.tables if round_.published_at else []
    _, consequences = rehearse(event.league, partial(round_undo, actor=actor, event=event, number=number))
    return Undoing(tables, wagers_at(tables), changes_of(consequences, event.league))


def set_clock(actor: Actor, id: int, number: int, body: ClockChange) -> RoundDetail:
    """Start, pause, add to or clear a round's clock"""
    event = event_for(actor, id, require_staff)
    clock_set(actor=actor.player, event=event, number=number, action=body.action, minutes=body.minutes)
    return _detail(actor, event, number)


def read_schedule(actor: Actor, id: int) -> Schedule:
    """The rounds to come, if the players stay the same"""
    return Schedule([PlannedRound(*each) for each in planned_rounds(progress_of(event_for(actor, id)))])


def read_round_dates(viewer: Actor | None, id: int) -> EventCalendar:
    """When each dated round opens and falls due"""
    event, _ = event_audience(viewer, id)
    return event_calendar(progress_of(event))


def read_bracket(viewer: Actor | None, id: int) -> BracketDetail:
    """Every match of the bracket, played or to come"""
    event, audience = event_audience(viewer, id)
    return audience.shown(BracketDetail(bracket_slots(progress_of(event), audience.names)))


def rule_on_bracket(actor: Actor, id: int, body: BracketRuling) -> BracketDetail:
    """Rule on a bracket that went on with someone who turned out not to have won"""
    event = event_for(actor, id, require_staff)
    bracket_rule(actor=actor, event=event, ruling=body.later_matches, reason=body.stated)
    return read_bracket(actor, id)


def _details(audience: Audience, event: Event, only: int | None = None) -> list[RoundDetail]:
    return round_details(progress_of(event), audience.names, staff=audience.is_staff, only=only)


def _detail(viewer: Actor | None, event: Event, number: int) -> RoundDetail:
    audience = Audience(viewer, event.league)
    for detail in _details(audience, event, number):
        return audience.shown(detail)
    raise NotFound("unknown_round", f"{event.name} has no round {number}.")
