"""What the pages around the live tables say of them. No position is read, so none of it changes with a move."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone

from leagues.models import League, Pairing
from leagues.selectors import moves_hidden
from matches.models import IN_PLAY, Flag, Match, Seat

ENDING_SHOWN = timedelta(seconds=15)
"""The TV stays with a table at least this long after its last move."""

_FOR_STAFF = (Flag.Code.SEALS_DIFFER, Flag.Code.LEVEL_IN_BRACKET)


@dataclass
class Doings:
    """Players are named as their seats name them."""

    started: bool
    finished: bool
    """Its table has written its log."""
    seated: list[str] = field(default_factory=list)
    claimed: list[str] = field(default_factory=list)
    """Those against whom a claim stands."""
    absences: dict[str, str] = field(default_factory=dict)
    took_backup: list[str] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)


def doings_at(matches: QuerySet[Match]) -> dict[int, Doings]:
    """By match, for those that count and at which anyone has sat down."""
    touched = Seat.objects.filter(~Q(sat_at=None) | ~Q(claimed_at=None), match__in=matches)
    seats = touched.exclude(match__status=Match.Status.VOID).order_by("position")
    of_match = ("match", "match__live_at", "match__live_finished_at")
    rows = seats.values_list(*of_match, "name", "sat_at", "claimed_at", "absence", "took_backup")
    found: dict[int, Doings] = {}
    for match_id, live_at, finished_at, name, sat_at, claimed_at, absence, took_backup in rows:
        doings = found.setdefault(match_id, Doings(started=bool(live_at), finished=bool(finished_at)))
        doings.seated += [name] * bool(sat_at)
        doings.claimed += [name] * bool(claimed_at)
        doings.absences |= {name: absence} if absence else {}
        doings.took_backup += [name] * took_backup
    flags = Flag.objects.filter(match__in=found, code__in=_FOR_STAFF, cleared_at=None).order_by("id")
    for match_id, message in flags.values_list("match", "message"):
        found[match_id].flags.append(message)
    return found


def in_play(league: League, matches: QuerySet[Match]) -> dict[int, bool]:
    """Those of a league's matches that are being played live, with whether anyone who sees it may watch them."""
    playing = list(matches.filter(IN_PLAY).order_by("id").values_list("id", flat=True))
    watched = Match.objects.filter(pk__in=playing if league.spectators else ()).exclude(moves_hidden())
    return dict.fromkeys(playing, False) | dict.fromkeys(watched.values_list("id", flat=True), True)


def players_at(match_ids: list[int]) -> dict[int, list[str]]:
    """Usernames, by match."""
    players = defaultdict(list)
    seats = Seat.objects.filter(match__in=match_ids).order_by("match", "position")
    for match_id, username in seats.values_list("match", "player__username"):
        players[match_id].append(username)
    return players


def featured_pairing(event_id: int) -> Pairing | None:
    return pairings_to_feature(event_id, ended_after=timezone.now() - ENDING_SHOWN).first()


def pairings_to_feature(event: Any, *, ended_after: Any) -> QuerySet[Pairing]:
    """The table that staff chose while it is in play, and then the others from the top. Only what anyone may watch.

    The event's id and the time may be a prepared query's slots.
    """
    just_ended = Q(live_finished_at__gt=ended_after) & ~Q(status=Match.Status.VOID)
    shown = Match.objects.filter(IN_PLAY | just_ended, pairing__round__event=event).exclude(moves_hidden())
    pairings = Pairing.objects.filter(match__in=shown, round__event__league__spectators=True)
    return pairings.order_by("-featured", "-round__number", "table")
