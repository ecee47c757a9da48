"""Results that are written down as points alone, with no gardens to check them against."""

from collections.abc import Collection, Mapping
from itertools import permutations

from engine.decoding import malformed, unknown_player
from engine.game import Outcome, Slip, Terms, conceders
from engine.plantopia.edition import Edition
from engine.plantopia.scoring import places_by
from engine.wording import broken, quote

MAX_POINTS = 9_999


def judge_slip(slip: Slip, terms: Terms, edition: Edition) -> Outcome:
    if slip.draws:
        raise malformed('Plantopia has no drawn rounds: equal points share a place. Leave "draws" out.', "draws")
    if slip.conceded is not None and not slip.places:
        message = 'A concession in Plantopia needs "places" too, with those who conceded last, the earliest lowest.'
        raise malformed(message, "conceded")
    if slip.conceded is not None and slip.conceded not in terms.players:
        raise unknown_player(slip.conceded, terms.players, "conceded", "conceded")
    if slip.plants:
        raise malformed('No cards rest in Plantopia. Leave "plants" out, or send the gardens as a log.', "plants")
    _check_everyone(slip.wins, terms, "wins")
    points = {player: slip.wins[player] for player in terms.players}
    for player, score in points.items():
        if not 0 <= score <= MAX_POINTS:
            raise broken("impossible_score", f"{player}'s points must be from 0 to {MAX_POINTS:,}.", "wins", player)
    if not slip.places:
        return Outcome(places=places_by({player: (score,) for player, score in points.items()}), score=points)
    _check_everyone(slip.places, terms, "places")
    gone = [] if slip.conceded is None else _conceders(slip.places, slip.conceded)
    return Outcome(places=_separated(points, slip.places, gone), score=points, conceded=slip.conceded)


def _check_everyone(by_player: Mapping[str, int], terms: Terms, field: str) -> None:
    for name in by_player:
        if name not in terms.players:
            raise unknown_player(name, terms.players, field, field, name)
    if missing := [player for player in terms.players if player not in by_player]:
        raise malformed(f'"{field}" is missing {quote(missing[0])}.', field)


def _conceders(places: Mapping[str, int], last: str) -> list[str]:
    gone = conceders(places, last)
    for player in gone:
        if places[player] == min(places.values()) or list(places.values()).count(places[player]) > 1:
            message = f"{player} conceded, so needs a place of their own, below everyone who did not."
            raise broken("impossible_score", message, "places", player)
    return gone


def _separated(points: Mapping[str, int], given: Mapping[str, int], gone: Collection[str]) -> dict[str, int]:
    for ahead, behind in permutations([player for player in points if player not in gone], 2):
        if points[ahead] > points[behind] and given[ahead] >= given[behind]:
            message = f"{ahead} has more points than {behind}, so must have the better place."
            raise broken("impossible_score", message, "places", ahead)
    places = places_by({player: (-given[player],) for player in points})
    for player, place in places.items():
        if given[player] != place:
            message = f"In this order {player}'s place is {place}. Places start at 1 and skip after a tie: 1, 1, 3."
            raise broken("impossible_score", message, "places", player)
    return places
