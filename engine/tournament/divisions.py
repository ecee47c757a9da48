"""Divisions: who goes up and down from a table, and who starts where. Tier 1 is the top."""

from collections.abc import Collection, Mapping, Sequence
from enum import IntEnum, StrEnum
from itertools import islice
from statistics import median
from typing import NamedTuple


class Zone(StrEnum):
    PROMOTION = "promotion"
    RELEGATION = "relegation"


class Move(StrEnum):
    """Why a player starts where they do."""

    PROMOTED = "promoted"
    RELEGATED = "relegated"
    STAYS = "stays"
    FILLS_GAP = "fills_gap"
    REPRIEVED = "reprieved"
    MAKES_ROOM = "makes_room"
    DROPPED_OUT = "dropped_out"
    NEW = "new"
    BY_RATING = "by_rating"
    UNRATED = "unrated"
    BY_HAND = "by_hand"


class Finish(NamedTuple):
    player: str
    zone: Zone | None = None
    dropped: bool = False


class Placed(NamedTuple):
    player: str
    move: Move


class _Way(IntEnum):
    """How someone comes to a division, in the order in which they keep their place when it is too full."""

    FROM_ABOVE = 0
    FROM_BELOW = 1
    RATED = 2
    STAYING = 3
    DROPPED = 4
    NEW = 5


# A gap goes to the best of those who just missed promotion, before it undoes a relegation.
_FILLING_ORDER = (_Way.STAYING, _Way.FROM_ABOVE, _Way.RATED, _Way.FROM_BELOW, _Way.DROPPED, _Way.NEW)
_SEEDING_ORDER = (_Way.FROM_ABOVE, _Way.STAYING, _Way.RATED, _Way.FROM_BELOW, _Way.DROPPED, _Way.NEW)
_MOVES = {
    _Way.FROM_ABOVE: Move.RELEGATED,
    _Way.FROM_BELOW: Move.PROMOTED,
    _Way.RATED: Move.BY_RATING,
    _Way.STAYING: Move.STAYS,
    _Way.DROPPED: Move.DROPPED_OUT,
    _Way.NEW: Move.NEW,
}


class _Claim(NamedTuple):
    """The tier that a player has earned. Claims sort by their strength."""

    tier: int
    way: _Way
    merit: int
    player: str


def finishes(
    ranks: Mapping[str, int], seeded: Sequence[str], dropped: Collection[str], *, promoted: int, relegated: int
) -> list[Finish]:
    """A table in order of merit. Level players stand by their seeds, and those who dropped out come last."""
    order = sorted((each for each in seeded if each in ranks), key=lambda each: (each in dropped, ranks[each]))

    def zone(index: int, player: str) -> Zone | None:
        if index < promoted and player not in dropped:
            return Zone.PROMOTION
        return Zone.RELEGATION if index >= len(order) - relegated else None

    return [Finish(player, zone(index, player), player in dropped) for index, player in enumerate(order)]


def by_rating(players: Sequence[str], ratings: Mapping[str, float], count: int) -> list[list[Placed]]:
    """The highest at the top, and the unrated last. Level players keep the order that they come in."""
    order = iter(_highest_first(players, ratings))
    size, larger = divmod(len(players), count)
    return [
        [Placed(each, Move.BY_RATING if each in ratings else Move.UNRATED) for each in islice(order, places)]
        for places in [size + 1] * larger + [size] * (count - larger)
    ]


def next_season(
    last: Sequence[Sequence[Finish]], players: Sequence[str], count: int, ratings: Mapping[str, float] | None = None
) -> list[list[Placed]]:
    """Divisions that differ in size by one at most. Newcomers start at the bottom, unless `ratings` has them."""
    claims = _returning(last, set(players))
    known = {claim.player for claim in claims}
    claims += _newcomers([each for each in players if each not in known], claims, ratings or {}, len(last) + 1)
    size, larger = divmod(len(claims), count)
    divisions = []
    for tier in range(1, count + 1):
        due = sorted(claim for claim in claims if claim.tier <= tier)
        below = _sorted([claim for claim in claims if claim.tier > tier], _FILLING_ORDER)
        # A spare place goes where it saves someone from being moved.
        is_larger = larger > count - tier or (larger > 0 and len(due) > size)
        larger -= is_larger
        queue, places = due + below, size + is_larger
        chosen, claims = _sorted(queue[:places], _SEEDING_ORDER), queue[places:]
        divisions.append([Placed(claim.player, _move(claim, tier)) for claim in chosen])
    return divisions


def moved_by_hand(divisions: Sequence[Sequence[Placed]], tiers: Mapping[str, int]) -> list[list[Placed]]:
    """Nobody else moves to make up for it. Whoever changes division is seeded last in the new one."""
    moved = []
    for tier, division in enumerate(divisions, 1):
        kept = [each for each in division if tiers.get(each.player, tier) == tier]
        here = {each.player for each in kept}
        arriving = [player for player, wanted in tiers.items() if wanted == tier and player not in here]
        moved.append(kept + [Placed(player, Move.BY_HAND) for player in arriving])
    return moved


def _returning(last: Sequence[Sequence[Finish]], players: Collection[str]) -> list[_Claim]:
    claims: dict[str, _Claim] = {}
    for tier, table in enumerate(last, 1):
        for merit, (player, zone, dropped) in enumerate(table):
            if player not in players:
                continue
            if dropped:
                # Someone who dropped out of one division and played on in another goes by that other.
                claims.setdefault(player, _Claim(min(tier + 1, len(last)), _Way.DROPPED, tier * 10**6 + merit, player))
            elif zone == Zone.PROMOTION:
                claims[player] = _Claim(tier - 1, _Way.FROM_BELOW, merit, player)
            elif zone == Zone.RELEGATION:
                claims[player] = _Claim(tier + 1, _Way.FROM_ABOVE, merit, player)
            else:
                claims[player] = _Claim(tier, _Way.STAYING, merit, player)
    return list(claims.values())


def _newcomers(
    players: Sequence[str], returning: Sequence[_Claim], ratings: Mapping[str, float], bottom: int
) -> list[_Claim]:
    """A rated one belongs with those whose middle rating is nearest their own."""
    rated = [claim for claim in returning if claim.player in ratings]
    middles = {
        tier: median(ratings[claim.player] for claim in rated if claim.tier == tier)
        for tier in sorted({claim.tier for claim in rated})
    }

    def claim_of(merit: int, player: str) -> _Claim:
        if not middles or player not in ratings:
            return _Claim(bottom, _Way.NEW, merit, player)
        return _Claim(min(middles, key=lambda tier: abs(middles[tier] - ratings[player])), _Way.RATED, merit, player)

    return [claim_of(merit, player) for merit, player in enumerate(_highest_first(players, ratings))]


def _highest_first(players: Sequence[str], ratings: Mapping[str, float]) -> list[str]:
    return sorted(players, key=lambda each: (each not in ratings, -ratings.get(each, 0)))


def _sorted(claims: Sequence[_Claim], ways: Sequence[_Way]) -> list[_Claim]:
    return sorted(claims, key=lambda claim: (claim.tier, ways.index(claim.way), claim.merit))


def _move(claim: _Claim, tier: int) -> Move:
    if tier == claim.tier or claim.way in (_Way.NEW, _Way.RATED, _Way.DROPPED):
        return _MOVES[claim.way]
    if tier > claim.tier:
        return Move.MAKES_ROOM
    return Move.REPRIEVED if claim.way == _Way.FROM_ABOVE and tier == claim.tier - 1 else Move.FILLS_GAP
