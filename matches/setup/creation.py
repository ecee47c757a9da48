"""Setting up matches, and taking up or turning down challenges."""

from collections import Counter
from collections.abc import Container, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import zip_longest
from typing import Any, NamedTuple

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from accounts.players import require_reachable
from changes.recording import accounts_among
from collection.models import Edition, Scope
from common.refusals import BadInput, Conflict, Forbidden
from engine.faults import Invalid
from engine.game import Terms
from engine.games import GAMES
from matches.cases import Actor, Case, case_lock, cases_save, flags_clear
from matches.consent import seat_accept
from matches.history.timeline import rests_call_off
from matches.models import DEFAULT_MOVE_SECONDS, Match, Seat
from matches.queue import logs_wake
from matches.selectors import have_played

MAX_OPEN_CHALLENGES = 50
MAX_OPEN_TO_A_STRANGER = 10


@dataclass(frozen=True, kw_only=True)
class MatchTerms:
    edition: Edition
    best_of: int = 1
    mode: str = "standard"
    banned: list[str] = field(default_factory=list)
    house_rules: str = ""
    cycle: bool = False
    wagers: bool = False
    check_ownership: bool = False
    confirm_hours: int | None = None
    must_decide: bool = False
    proof: str = Match.Proof.OPTIONAL
    move_seconds: int | None = DEFAULT_MOVE_SECONDS

    def check(self, names: Sequence[str] | None = None) -> None:
        """Refuse what the game cannot be played under. With no names, the smallest table is assumed."""
        game = GAMES[self.edition.game]
        if names is None:
            names = [str(seat) for seat in range(game.seats.start)]
        terms = Terms(
            players=tuple(names),
            edition=self.edition.slug,
            best_of=self.best_of,
            mode=self.mode,
            cycle=self.cycle,
            # No cards are agreed yet; the game is asked whether any could be.
            wagers=dict.fromkeys(names, "") if self.wagers else {},
        )
        try:
            game.check_terms(terms)
        except Invalid as invalid:
            raise BadInput.of(invalid) from None


class Place(NamedTuple):
    """Where a round has paired a match."""

    event: int
    round: int
    table: int | None
    due_at: datetime | None = None

    def facts(self) -> dict[str, Any]:
        deadline = {"due_at": self.due_at.isoformat()} if self.due_at else {}
        return {"event": self.event, "round": self.round, "table": self.table, **deadline}


def friendly_terms(edition: Edition, **agreed: Any) -> MatchTerms:
    """Unless told otherwise, a friendly allows a wager wherever its game does."""
    terms = MatchTerms(edition=edition, **agreed)
    if "wagers" not in agreed:
        with suppress(BadInput):
            wagered = replace(terms, wagers=True)
            wagered.check()
            return wagered
    return terms


@transaction.atomic
def match_create(
    *,
    actor: Actor,
    players: Sequence[Player],
    scope: Scope,
    terms: MatchTerms,
    borrowing: Container[int] = (),
    dated_from: datetime | None = None,
) -> Match:
    """An organiser's match binds its players at once. Anyone else's is a challenge."""
    organiser = scope.pk in actor.organises
    if not organiser and actor.player not in players:
        raise Forbidden("not_a_player", "You can set up only a match that you play in, unless you organise it.")
    if scope.friendlies_of and any(player.is_guest for player in players):
        raise BadInput.at("/players", "guest", "A guest plays only in their league.")
    require_reachable(players)
    if not organiser:
        _check_open_challenges(actor.player, players)
    [match] = matches_create(
        by=actor.player,
        tables=[players],
        scope=scope,
        terms=terms,
        borrowing=borrowing,
        binding=organiser,
        dated_from=dated_from,
    )
    return match


def _check_open_challenges(sender: Player, players: Sequence[Player]) -> None:
    """With no lock: requests that arrive together can pass a cap by their own number, which harms nobody."""
    sent = Match.objects.filter(seats__player=sender, created_by=sender, accepted=False, status__in=Match.UNSETTLED)
    awaited = list(Seat.objects.filter(match__in=sent, accepted=False).values_list("match", "player"))
    way_out = "Wait for an answer, or call one off."
    if len({match_id for match_id, _ in awaited}) >= MAX_OPEN_CHALLENGES:
        message = f"You have {MAX_OPEN_CHALLENGES} open challenges, which is the limit. {way_out}"
        raise Conflict("too_many_challenges", message)
    waiting = Counter(player_id for _, player_id in awaited)
    for player in players:
        if waiting[player.pk] >= MAX_OPEN_TO_A_STRANGER and not have_played(sender, player):
            limit = "which is the limit until you have played each other"
            message = f"You have {MAX_OPEN_TO_A_STRANGER} open challenges to {player}, {limit}. {way_out}"
            raise Conflict("too_many_challenges", message, about=[player])


def matches_create(
    *,
    by: Player,
    tables: Sequence[Sequence[Player]],
    scope: Scope,
    terms: MatchTerms,
    borrowing: Container[int] = (),
    binding: bool = True,
    paired_at: datetime | None = None,
    dated_from: datetime | None = None,
    places: Sequence[Place] = (),
    unattended: bool = False,
) -> list[Match]:
    """In a fixed number of queries. `paired_at` fixes their place in playing order, whatever a log says.

    Unless they are dated: such a match stands no earlier than `dated_from`, its round's opening, until it is played.
    If the service sets them up `unattended`, `by` is only who answers for them.

    Their players are told their `places`. Matches that were paired and have none are history, and nobody is told.
    """
    for players in {len(players): players for players in tables}.values():
        terms.check([player.username for player in players])
    at = paired_at or timezone.now()
    matches = [
        Match(
            **vars(terms),
            scope=scope,
            game=terms.edition.game,
            rules_version=GAMES[terms.edition.game].rules_version,
            refereed=not scope.friendlies_of,
            created_by=by,
            created_at=at,
            order_at=max(at, dated_from or at),
            order_fixed=paired_at is not None and dated_from is None,
            dated=dated_from is not None,
            accepted=binding,
        )
        for _ in tables
    ]
    Match.objects.bulk_create(matches)
    seats = [
        [
            Seat(
                match_id=match.pk,
                player_id=player.pk,
                position=position,
                name=player.username,
                accepted=binding or player == by,
                guest=player.is_guest,
                borrowed_deck=player.pk in borrowing,
            )
            for position, player in enumerate(players)
        ]
        for match, players in zip(matches, tables, strict=True)
    ]
    Seat.objects.bulk_create(seat for table in seats for seat in table)
    cases = [Case(match, accounts=accounts_among(players)) for match, players in zip(matches, tables, strict=True)]
    _record_creation(cases, places, by=None if unattended else by)
    return matches


def _record_creation(cases: Sequence[Case], places: Sequence[Place], *, by: Player | None) -> None:
    for case, place in zip_longest(cases, places):
        if place:
            case.record("match.paired", actor=by, **place.facts())
        elif case.match.accepted:
            case.record("match.created", actor=by, told=() if case.match.order_fixed else None)
        else:
            case.record("match.created", actor=by, challenge=True)
    cases_save(cases)


@transaction.atomic
def challenge_accept(*, actor: Actor, match_id: int) -> None:
    case = case_lock(match_id)
    seat = case.require_seat(actor)
    case.require_not_void()
    seat_accept(case, seat, actor=actor)
    cases_save([case])
    logs_wake(seat.player_id for seat in case.seats)


@transaction.atomic
def challenge_decline(*, actor: Actor, match_id: int) -> None:
    """Any player ends a challenge that has not been taken up, its sender too."""
    case = case_lock(match_id)
    case.require_seat(actor)
    if case.match.status == Match.Status.VOID:
        return
    if case.match.accepted:
        raise Conflict("already_accepted", "Everyone has accepted this match. Ask for it to be void instead.")
    match_mark_void(case)
    case.record("challenge.declined", actor=actor.player)
    cases_save([case])
    flags_clear([match_id])
    rests_call_off(case)
    logs_wake(seat.player_id for seat in case.seats)


def match_mark_void(case: Case) -> None:
    case.update(case.match, status=Match.Status.VOID, confirm_by=None, confirm_by_held=None)
    for seat in case.seats:
        case.update(seat, wager_offer=None, claimed_at=None)
