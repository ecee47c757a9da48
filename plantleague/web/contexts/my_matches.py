"""One player's matches, in any league or none, as lists show them."""

from collections import ChainMap
from collections.abc import Iterable, Sequence
from typing import NamedTuple, cast
from zoneinfo import ZoneInfo

from accounts.names import labels
from leagues.arranging.state import is_to_play, zone_of
from leagues.models import League
from matches.models import Match, Seat
from plantleague.read_models.dated.arrangements import arrangements_of
from plantleague.read_models.event_details import Clock
from plantleague.read_models.live.league_names import players_and_leagues
from plantleague.read_models.match_details import MatchDetail, clocks_of, match_details
from plantleague.read_models.queries import Actor, cases_read
from plantleague.web.contexts.seats import wager_offerers, yet_to_accept
from plantleague.web.wording.arranging import ArrangingWords
from plantleague.web.wording.house_rules import match_rules_told
from plantleague.web.wording.matches import MatchWords


class MyMatch(NamedTuple):
    words: MatchWords
    seat: Seat
    league: League | None
    clock: Clock | None
    zone: ZoneInfo | None
    """None for a friendly, which has no league's to fall back on."""
    arranging: ArrangingWords | None
    """For a dated match that is still to play."""

    @property
    def match(self) -> MatchDetail:
        return self.words.detail

    @property
    def opponents(self) -> list[str]:
        return [name for seat, name in self.words.names.items() if seat != self.seat.name]

    @property
    def offering(self) -> list[str]:
        """The opponents who offer a wager."""
        return [self.words.names[seat] for seat in wager_offerers(self.words.case) if seat != self.seat.name]

    @property
    def awaited(self) -> list[str]:
        return yet_to_accept(self.words.case, self.words.names, self.seat)

    @property
    def house_rules(self) -> list[str]:
        """Those that replay enforces, while there is still a line-up to choose."""
        match = self.words.case.match
        return match_rules_told(match).checked if match.status == Match.Status.OPEN else []

    @property
    def terms(self) -> str:
        case = self.words.case
        length = f", best of {case.match.best_of}" if len(case.game.series_lengths) > 1 else ""
        return f"{case.game.title}{length}, {f'in {self.league.name}' if self.league else 'as a friendly'}."


def my_matches(actor: Actor, match_ids: Sequence[int]) -> list[MyMatch]:
    """In this order, and in a fixed number of queries."""
    found = cases_read(match_ids)
    cases = [found[match_id] for match_id in match_ids]
    details, clocks = match_details(actor, cases), clocks_of(cases)
    players, named = players_and_leagues(actor, cases)
    leagues = {scope_id: each.league for scope_id, each in named.items()}
    public = labels(players.values(), public=True)
    in_leagues = {scope_id: ChainMap(cast(dict[str, str], each.names), public) for scope_id, each in named.items()}
    arrangements = arrangements_of(actor.player, [case for case in cases if is_to_play(case)])
    in_friendlies, listed = labels(players.values()), []
    for case, detail in zip(cases, details, strict=True):
        scope_id = case.match.scope_id
        called = in_leagues.get(scope_id, in_friendlies)
        names = {seat.name: called[players[seat.player_id].username] for seat in case.seats}
        words = MatchWords(case, detail, names, called, actor.player)
        league, arrangement = leagues.get(scope_id), arrangements.get(detail.id)
        zone = zone_of(actor.player, league) if league else None
        arranging = ArrangingWords(arrangement, called, actor.player.username, zone) if arrangement and zone else None
        listed.append(MyMatch(words, case.require_seat(actor), league, clocks.get(detail.id), zone, arranging))
    return listed


def later_fixtures(matches: Iterable[MyMatch]) -> dict[int, MyMatch]:
    """By id, those that need only a line: nothing has happened in them, and their event has a nearer deadline."""
    events, later = set(), {}
    for each in matches:
        if not (each.arranging and each.match.paired and each.match.accepted) or each.arranging.is_overdue:
            continue
        stirred = each.arranging.meeting or each.arranging.proposal or each.match.live or each.offering
        if each.match.paired.event in events and not (stirred or each.match.logs or each.words.void_requests):
            later[each.match.id] = each
        events.add(each.match.paired.event)
    return later
