"""Setting up a league's matches."""

from collections.abc import Sequence

from accounts.models import Player
from common.refusals import BadInput
from leagues.models import League
from matches.cases import Actor
from matches.creation import MatchTerms, match_create
from matches.models import Match


def league_terms(league: League) -> MatchTerms:
    return MatchTerms(
        edition=league.edition,
        best_of=league.best_of,
        mode=league.mode,
        cycle=league.cycle,
        wagers=league.wagers,
        check_ownership=league.check_ownership,
        confirm_hours=league.confirm_hours,
    )


def league_match_create(*, actor: Actor, league: League, players: Sequence[Player]) -> Match:
    members = league.members.filter(player__in=players, plays=True)
    borrows = dict(members.values_list("player_id", "borrowed_deck"))
    for index, player in enumerate(players):
        if player.pk not in borrows:
            message = f"{player} has not joined {league.name}. A league's match seats only its members."
            raise BadInput.at(f"/players/{index}", "not_a_member", message)
    return match_create(
        actor=actor,
        players=players,
        scope=league.scope,
        terms=league_terms(league),
        borrowing={player_id for player_id, borrowed in borrows.items() if borrowed},
    )
