"""Playing the same opponents again."""

from contextlib import suppress

from django.db import transaction
from django.db.models import Count, Q

from accounts.models import Player
from collection.editions.card_sets import friendlies_scope
from common.refusals import Conflict, Refusal
from leagues.lifecycle import league_lock
from leagues.matchmaking import event_match_create, league_match_create
from leagues.models import Event, League
from matches.cases import Actor, Case, case_lock, case_read
from matches.models import Match, Seat
from matches.setup.creation import MatchTerms, challenge_accept, match_create


@transaction.atomic
def rematch_ask(*, actor: Actor, match_id: int) -> int:
    """Challenge the others, or take up the rematch that one of them has asked for. Returns its id."""
    case = case_read(match_id)
    case.require_seat(actor)
    if league := League.objects.filter(scope=case.match.scope_id).first():
        league_lock(league)
    case = case_lock(match_id)
    if case.match.status in Match.UNSETTLED and not case.match.live_finished_at:
        raise Conflict("not_finished", f"Match {match_id} is not over. Finish it first.")
    as_player = Actor(actor.player)  # An organiser's match would bind the others unasked.
    seat = case.require_seat(actor)
    if asked := rematch_of(case, seat):
        challenge_accept(actor=as_player, match_id=asked)
        return asked
    by_id = Player.objects.in_bulk([seat.player_id for seat in case.seats])
    players = [by_id[each.player_id] for each in rematch_seats(case, seat)]
    return (_in_league(as_player, case, league, players) or _friendly(as_player, case, players)).pk


def rematch_seats(case: Case, asker: Seat) -> list[Seat]:
    """Everyone, except that those who waited at a table that was called off can play without whoever never came.

    At a paired table, the no-show's forfeit gives them a new match instead.
    """
    seated = [seat for seat in case.seats if seat.sat_at]
    called_off = case.match.status == Match.Status.VOID and not case.match.paired
    return seated if called_off and asker in seated and len(seated) in case.game.seats else case.seats


def rematch_of(case: Case, asker: Seat) -> int | None:
    """An open match on the same terms, which one of the same players has set up since this one."""
    match, players = case.match, [seat.player_id for seat in rematch_seats(case, asker)]
    later = Seat.objects.filter(player=players[0], match__gt=match.pk, match__status=Match.Status.OPEN)
    same_terms = Q(edition=match.edition_id, best_of=match.best_of, mode=match.mode, banned=match.banned)
    alike = Match.objects.filter(
        Q(scope=match.scope_id) | Q(same_terms, refereed=False),
        pk__in=later.values("match"),
        created_by__in=players,
        order_fixed=False,
        dated=False,
        live_finished_at=None,
    ).annotate(seated=Count("seats"), same=Count("seats", filter=Q(seats__player__in=players)))
    return alike.filter(seated=len(players), same=len(players)).order_by("id").values_list("id", flat=True).first()


def _in_league(actor: Actor, case: Case, league: League | None, players: list[Player]) -> Match | None:
    """None where the league would refuse it. After a paired table it would rest Plants that the next round needs."""
    if league is None or case.match.paired:
        return None
    seconds = case.match.move_seconds
    with suppress(Refusal):
        if event := Event.objects.filter(rounds__pairings__match=case.match).first():
            return event_match_create(actor=actor, event=event, players=players, move_seconds=seconds)
        return league_match_create(actor=actor, league=league, players=players, move_seconds=seconds)
    return None


def _friendly(actor: Actor, case: Case, players: list[Player]) -> Match:
    match = case.match
    kept = ("edition", "best_of", "mode", "cycle", "wagers", "check_ownership", "move_seconds", "banned", "house_rules")
    return match_create(
        actor=actor,
        players=players,
        scope=friendlies_scope(match.edition),
        terms=MatchTerms(**{name: getattr(match, name) for name in kept}),
        borrowing={seat.player_id for seat in case.seats if seat.borrowed_deck},
    )
