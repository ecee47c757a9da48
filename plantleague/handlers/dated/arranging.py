"""Agreeing when and where a dated match is played, and the calendar of one's agreed times."""

from datetime import datetime
from typing import Annotated
from zoneinfo import ZoneInfo

import msgspec
from django.urls import reverse
from msgspec import Meta

from accounts.models import Player
from common.refusals import Forbidden
from common.text import tidy_name
from leagues.arranging.calendars import player_calendar
from leagues.arranging.players import calendar_key_set
from leagues.arranging.state import MOST_NOTE_CHARACTERS, MOST_TIMES, not_dated, zone_of
from leagues.arranging.steps import meeting_cancel, note_send, proposal_cancel, times_accept, times_propose
from leagues.lifecycle import require_time_zone
from leagues.models import League
from matches.cases import Actor, case_read
from plantleague.access.permissions import sees_league_keys
from plantleague.read_models.dated.arrangements import Arrangement, arrangements_of
from plantleague.read_models.shapes import Id, Input, moment
from plantleague.read_models.values import Site

Time = Annotated[str, Meta(max_length=40, description="With no offset, on your clock.", examples=["2027-03-23T19:00"])]
Words = Annotated[
    str,
    Meta(
        max_length=MOST_NOTE_CHARACTERS,
        pattern=r"^[^\x00-\x08\x0b\x0c\x0e-\x1f\x7f]*$",
        description="plain text",
        examples=["I can bring both decks."],
    ),
]


class ProposedTimes(Input, frozen=True):
    times: Annotated[list[Time], Meta(min_length=1, max_length=MOST_TIMES)]
    place: Annotated[str, Meta(max_length=80, description="One of the league's venues. Blank is online.")] = ""
    note: Words = ""
    time_zone: Annotated[str, Meta(max_length=60, description="For `times`, in place of your own.")] = ""


class AcceptedTimes(Input, frozen=True):
    proposal: Annotated[Id, Meta(description="The one that you saw.")]
    times: Annotated[list[Time], Meta(max_length=MOST_TIMES, description="With none, your answer is taken back.")]
    note: Words = ""


class Cancellation(Input, frozen=True):
    proposal: Annotated[Id | None, Meta(description="Take this back or turn it down, and keep the agreed time.")] = None
    meets_at: Annotated[Time | None, Meta(description="The agreed time that you saw. No other is cancelled.")] = None
    note: Words = ""


class ArrangingNote(Input, frozen=True):
    note: Words


class OwnCalendar(msgspec.Struct):
    calendar: Annotated[str | None, Meta(description="Its secret address. Null if you have none.")]


def read_arrangement(actor: Actor, id: int) -> Arrangement:
    """When and where a dated match is played, and who proposed what

    It is for the match's players and the league's staff.
    """
    case = case_read(id)
    case.require_part(actor)
    if found := arrangements_of(actor.player, [case]).get(id):
        return found
    raise not_dated(id)


def propose_times(actor: Actor, id: int, body: ProposedTimes) -> Arrangement:
    """Propose times and a place, or move the match

    It replaces any proposal that stands. An agreed time stands until another is agreed. A local time that a clock
    change repeats means its first occurrence.
    """
    times = _moments(body.times, _zone(actor, id, body.time_zone))
    times_propose(actor=actor, match_id=id, times=times, place=tidy_name(body.place), note=tidy_name(body.note))
    return read_arrangement(actor, id)


def accept_times(actor: Actor, id: int, body: AcceptedTimes) -> Arrangement:
    """Say which of the proposed times you can make

    The earliest one that every player can make is agreed.
    """
    times = _moments(body.times, _zone(actor, id))
    times_accept(actor=actor, match_id=id, proposal_id=body.proposal, times=times, note=tidy_name(body.note))
    return read_arrangement(actor, id)


def cancel_arrangement(actor: Actor, id: int, body: Cancellation) -> Arrangement:
    """Cancel the agreed time, or a proposal"""
    if body.proposal:
        proposal_cancel(actor=actor, match_id=id, proposal_id=body.proposal, note=tidy_name(body.note))
    else:
        seen = moment(body.meets_at, _zone(actor, id), path="/meets_at") if body.meets_at else None
        meeting_cancel(actor=actor, match_id=id, seen=seen, note=tidy_name(body.note))
    return read_arrangement(actor, id)


def send_note(actor: Actor, id: int, body: ArrangingNote) -> Arrangement:
    """Write a short note to the other players, which staff can read too"""
    note_send(actor=actor, match_id=id, note=tidy_name(body.note))
    return read_arrangement(actor, id)


def read_own_calendar(actor: Actor, site: Site) -> OwnCalendar:
    """The address of the calendar of your agreed times

    A token with a scope is not told it.
    """
    key = actor.player.calendar_key if sees_league_keys(actor) else ""
    return OwnCalendar(site.absolute(f"/api/v1/me/calendar.ics?key={key}") if key else None)


def replace_own_calendar(actor: Actor, site: Site) -> OwnCalendar:
    """Make your calendar's address, or replace it"""
    calendar_key_set(player=actor.player, wanted=True)
    return read_own_calendar(actor, site)


def remove_own_calendar(actor: Actor) -> None:
    """Switch your calendar off"""
    calendar_key_set(player=actor.player, wanted=False)


def export_own_calendar(site: Site, key: str) -> bytes:
    """It takes no actor, since a calendar app cannot sign in."""
    if not (player := Player.objects.exclude(calendar_key="").filter(calendar_key=key).first()):
        raise Forbidden("private_calendar", "This calendar needs its key. Your account gives its full address.")
    return player_calendar(player, link_to=lambda match_id: site.absolute(reverse("match_home", args=[match_id])))


def _zone(actor: Actor, match_id: int, named: str = "") -> ZoneInfo:
    case = case_read(match_id)
    case.require_seat(actor)
    if not case.match.dated:
        raise not_dated(match_id)
    if not named:
        return zone_of(actor.player, League.objects.get(scope=case.match.scope_id))
    require_time_zone(named)
    return ZoneInfo(named)


def _moments(texts: list[str], zone: ZoneInfo) -> list[datetime]:
    return [moment(text, zone, path=f"/times/{index}", strict=True) for index, text in enumerate(texts)]
