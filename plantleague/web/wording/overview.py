"""A match on the organiser's list, in words: who plays, and who has said what."""

from collections.abc import Iterator, Mapping
from datetime import datetime, tzinfo
from typing import NamedTuple

from django.utils.dateformat import format as formatted

from engine.wording import listed
from matches.models import Match
from plantleague.read_models.dated.concerns import Concern, Need
from plantleague.web.wording.naming import named

HEADINGS: Mapping[Need, str] = {
    "disputed": "Disputed",
    "flagged": "To look at",
    "overdue": "Overdue",
    "unreported": "Agreed, but no result",
    "unconfirmed": "Not confirmed",
    "unarranged": "Not arranged",
}


class Row(NamedTuple):
    concern: Concern
    players: str
    story: str
    warnings: list[str]


def row_told(concern: Concern, names: Mapping[str, str], zone: tzinfo) -> Row:
    seated = {side.player: side.name for side in concern.players}
    warnings = [
        (f"{names.get(flag.raised_by, 'Someone')}: " if flag.raised_by else "") + named(flag.message, seated)
        for flag in concern.flags
    ]
    if concern.trouble:
        warnings.append(named(concern.trouble, seated))
    told = _arranging if concern.status == Match.Status.OPEN else _reporting
    return Row(concern, " v ".join(seated.values()), " ".join(told(concern, names, zone)), warnings)


def _arranging(concern: Concern, names: Mapping[str, str], zone: tzinfo) -> Iterator[str]:
    if concern.meets_at:
        yield f"They agreed on {_when(concern.meets_at, zone)}, {_where(concern.place)}."
    if offer := concern.proposal:
        times = listed([_when(time, zone) for time in offer.times], "or")
        yield f"{names.get(offer.by, 'Someone')} proposed {times}, {_where(offer.place)}."
        if awaited := [side.name for side in concern.players if side.player in offer.awaiting]:
            yield f"Waiting for {listed(awaited)} to answer."
        else:
            yield "That has lapsed." if offer.lapsed else "No time suits everyone yet."
    silent = [side.name for side in concern.players if side.answered is False]
    if not any(side.answered for side in concern.players):
        yield "Nobody has proposed a time."
    elif silent:
        yield f"Nothing has been heard from {listed(silent, 'or')}."
    elif not (concern.meets_at or offer):
        yield "They have been in touch, but no time stands."
    if guests := [side.name for side in concern.players if side.answered is None]:
        yield f"{listed(guests)} cannot answer here, with no account."


def _reporting(concern: Concern, names: Mapping[str, str], zone: tzinfo) -> Iterator[str]:
    if concern.status == Match.Status.SETTLED:
        yield "Its result counts unless you correct it."
    elif concern.reported_by:
        yield f"{names.get(concern.reported_by, 'Someone')} reported it."
    if concern.confirm_by:
        yield f"Silence confirms it on {_when(concern.confirm_by, zone)}."


def _when(moment: datetime, zone: tzinfo) -> str:
    return formatted(moment.astimezone(zone), "D j M, H:i")


def _where(place: str) -> str:
    return f"at {place}" if place else "online"
