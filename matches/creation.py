"""Setting up matches, and taking up or turning down challenges."""

from collections.abc import Container, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.audit import audit_entry
from accounts.models import Player
from accounts.players import require_reachable
from collection.models import Edition, Scope
from common.bulk import insert_all
from common.refusals import BadInput, Conflict, Forbidden
from engine.faults import Invalid
from engine.game import Terms
from engine.games import GAMES
from matches.cases import Actor, Case, case_lock, cases_save
from matches.history import rests_call_off
from matches.models import Match, Seat
from matches.queue import logs_wake


@dataclass(frozen=True, kw_only=True)
class MatchTerms:
    edition: Edition
    best_of: int = 1
    mode: str = "standard"
    cycle: bool = False
    wagers: bool = False
    check_ownership: bool = False
    confirm_hours: int | None = None
    must_decide: bool = False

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
) -> Match:
    """An organiser's match binds its players at once. Anyone else's is a challenge."""
    organiser = scope.pk in actor.organises
    if not organiser and actor.player not in players:
        raise Forbidden("not_a_player", "You can set up only a match that you play in, unless you organise it.")
    if scope.friendlies_of and any(player.is_guest for player in players):
        raise BadInput.at("/players", "guest", "A guest plays only in their league.")
    require_reachable(players)
    [match] = matches_create(
        by=actor.player, tables=[players], scope=scope, terms=terms, borrowing=borrowing, binding=organiser
    )
    return match


def matches_create(
    *,
    by: Player,
    tables: Sequence[Sequence[Player]],
    scope: Scope,
    terms: MatchTerms,
    borrowing: Container[int] = (),
    binding: bool = True,
    paired_at: datetime | None = None,
) -> list[Match]:
    """In a fixed number of queries. `paired_at` fixes their place in playing order, whatever a log says."""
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
            order_at=at,
            order_fixed=paired_at is not None,
            accepted=binding,
        )
        for _ in tables
    ]
    insert_all(matches)
    insert_all(
        Seat(
            match_id=match.pk,
            player_id=player.pk,
            position=position,
            name=player.username,
            accepted=binding or player == by,
            guest=player.is_guest,
            borrowed_deck=player.pk in borrowing,
        )
        for match, players in zip(matches, tables, strict=True)
        for position, player in enumerate(players)
    )
    insert_all(audit_entry("match_created", f"match:{m.pk}", actor=by, scope_id=scope.pk) for m in matches)
    return matches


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
    case.update(case.match, status=Match.Status.VOID)
    case.audit("challenge_declined", actor=actor.player)
    cases_save([case])
    rests_call_off(case)
    logs_wake(seat.player_id for seat in case.seats)


def seat_accept(case: Case, seat: Seat, *, actor: Actor) -> None:
    if seat.accepted:
        return
    case.update(seat, accepted=True)
    case.audit("challenge_accepted", actor=actor.player)
    case.update(case.match, accepted=all(seat.accepted for seat in case.seats))
    silence_clock_restart(case)


def silence_clock_restart(case: Case) -> None:
    """Silence confirms only an undisputed report of a match that all accepted and nobody wagered on."""
    match, deadline = case.match, None
    quiet = match.status == Match.Status.REPORTED and match.accepted and not case.wagered
    if quiet and match.confirm_hours is not None:
        deadline = timezone.now() + timedelta(hours=match.confirm_hours)
    case.update(match, confirm_by=deadline)
