"""Leaving live tables on someone else's word, or for good."""

from collections.abc import Sequence

from django.db.models import Q, QuerySet

from accounts.models import Player
from common.refusals import Forbidden
from matches.cases import Actor, case_lock
from matches.live.playing import seat_concede, table_concede
from matches.live.sitting import seat_leave
from matches.models import IN_PLAY, Match
from matches.positions.tables import table_read


def seats_forfeit(actor: Actor, match_id: int, players: Sequence[Player], *, reason: str) -> bool:
    """Once play has started, forfeits that leave anyone playing are concessions. Returns whether they are, or were."""
    case = case_lock(match_id)
    seats, table = [seat for player in players if (seat := case.seat_of(player.pk))], table_read(case)
    if not seats or (play := table.play) is None:
        return False
    if not case.in_play:
        return all(play.has_conceded(seat.name) for seat in seats)
    if all(seat in seats or play.has_conceded(seat.name) for seat in case.seats):
        return False
    if not case.decided_by(actor):
        raise Forbidden("own_wager", f"You have a wager on match {match_id}, so another organiser has to do this.")
    score = play.live.progress(play.position, None).score
    # Whoever concedes first places lowest.
    for seat in sorted(seats, key=lambda seat: score[seat.name]):
        # The stand-ins may have played the last round out.
        if case.in_play:
            table = seat_concede(table, seat, by=actor.player, reason=reason)
    return True


def tables_of(player: Player) -> QuerySet[Match]:
    """Those that the player is playing at, or waiting at."""
    waiting = Q(live_at=None, status__in=Match.UNSETTLED)
    return Match.objects.filter(IN_PLAY | waiting, seats__player=player, seats__sat_at__isnull=False)


def tables_leave(player: Player) -> None:
    """As an account closes. Hold the locks of everyone at `tables_of`."""
    for match_id, live_at in tables_of(player).values_list("id", "live_at"):
        (table_concede if live_at else seat_leave)(actor=Actor(player), match_id=match_id)
