"""Setting up single matches, which players arrange for themselves or an organiser does for them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from itertools import combinations

from django.db import transaction
from django.db.models import Max, QuerySet
from django.utils import timezone
from msgspec import UNSET, UnsetType

from accounts.models import Player
from common.refusals import BadInput, Conflict
from engine.tournament.event import Table
from engine.tournament.first_calls import with_first_calls
from leagues.events.cycles import cycles_freshen
from leagues.events.lifecycle import event_lock
from leagues.events.progress import progress_of
from leagues.events.rounds.dating import fixtures_create
from leagues.lifecycle import league_lock, require_open
from leagues.models import Entry, Event, League, Pairing, Round
from leagues.terms import league_terms
from matches.cases import Actor
from matches.models import Match, Seat
from matches.setup.creation import MatchTerms, match_create

OwnClock = int | UnsetType | None
"""The seconds for a move, where they are not the league's. None is no clock."""


@transaction.atomic
def league_match_create(
    *, actor: Actor, league: League, players: Sequence[Player], move_seconds: OwnClock = UNSET
) -> Match:
    league_lock(league)
    require_open(league)
    _check_meetings(players, Match.objects.filter(scope=league.scope_id, pairing=None), league.max_meetings)
    return _create(actor, league, players, move_seconds, league_terms(league))


@transaction.atomic
def event_match_create(
    *, actor: Actor, event: Event, players: Sequence[Player], move_seconds: OwnClock = UNSET
) -> Match:
    """A match of open play."""
    event_lock(event)
    if event.format.has_rounds:
        raise Conflict("event_has_rounds", f"{event.name} is paired round by round.")
    if event.status != Event.Status.RUNNING:
        raise Conflict("event_not_running", f"{event.name} is {event.status}. An organiser has to start it.")
    entries = {e.player_id: e for e in event.entries.filter(player__in=players, status=Entry.Status.REGISTERED)}
    for index, player in enumerate(players):
        if player.pk not in entries:
            raise BadInput.at(f"/players/{index}", "not_entered", f"{player} is not in {event.name}.", about=[player])
    _check_meetings(players, Match.objects.filter(pairing__round__event=event), event.rules.max_meetings)
    round_ = event.rounds.get()
    if round_.due_at:
        players = _for_a_dated_round(round_, players)
    cycles_freshen(event, entries.values())
    terms = league_terms(event.league, best_of=event.best_of_in(), rules=event.house_rules_today)
    match = _create(actor, event.league, players, move_seconds, terms, dated_from=round_.due_at and timezone.now())
    table = (round_.pairings.aggregate(last=Max("table"))["last"] or 0) + 1
    seated = [entries[player.pk].pk for player in players]
    pairing = Pairing.objects.create(round=round_, table=table, entries=seated, match=match)
    if round_.due_at:
        fixtures_create(round_, [pairing], [round_.due_at])
    return match


def _for_a_dated_round(round_: Round, players: Sequence[Player]) -> list[Player]:
    """Led by whoever is owed a first call, since the first seat of a dated match has it."""
    if round_.due_at and round_.due_at < timezone.now():
        raise Conflict("deadline_passed", f"The deadline of {round_.event.name} has passed. Staff can extend it.")
    named = {player.username: player for player in players}
    [table] = with_first_calls(progress_of(round_.event).view(), [Table(tuple(map(str, players)))])
    return [named[name] for name in table.players]


def _create(
    actor: Actor,
    league: League,
    players: Sequence[Player],
    move_seconds: OwnClock,
    terms: MatchTerms,
    *,
    dated_from: datetime | None = None,
) -> Match:
    members = league.members.filter(player__in=players, plays=True)
    borrows = dict(members.values_list("player_id", "borrowed_deck"))
    for index, player in enumerate(players):
        if player.pk not in borrows:
            message = f"{player} has not joined {league.name}. A league's match seats only its members."
            raise BadInput.at(f"/players/{index}", "not_a_member", message, about=[player])
    return match_create(
        actor=actor,
        players=players,
        scope=league.scope,
        terms=terms if move_seconds is UNSET else replace(terms, move_seconds=move_seconds),
        borrowing={player_id for player_id, borrowed in borrows.items() if borrowed},
        dated_from=dated_from,
    )


def _check_meetings(players: Sequence[Player], matches: QuerySet[Match], most: int | None) -> None:
    if not most:
        return
    seats = Seat.objects.filter(player__in=players, match__in=matches.exclude(status=Match.Status.VOID))
    seated = list(seats.values_list("match", "player"))
    for first, second in combinations(players, 2):
        shared = Counter(match for match, player in seated if player in (first.pk, second.pk))
        if list(shared.values()).count(2) >= most:
            times = "once" if most == 1 else f"{most} times"
            message = f"{first} and {second} have been matched {times}, which is the limit. Find another opponent."
            raise Conflict("too_many_meetings", message, about=[first, second])
