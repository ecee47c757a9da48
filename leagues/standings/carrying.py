"""Ratings that go on from one season to the next.

A season starts from what is stored for those before it, and is ranked again whenever that changes.
"""

from engine.tournament.ratings import Rating
from leagues.models import League
from leagues.selectors import stored_ratings
from leagues.standings.ratings import Rated


def ratings_carried(league: League) -> Rated:
    """With no history, which belongs to its own season. Someone who sat a season out has the rating that they left."""
    if not (league.carry_ratings and league.follows):
        return Rated()
    last = league.follows
    ratings = ratings_carried(last).latest | {
        row["player"]: Rating(row["rating"], row["deviation"], row["volatility"]) for row in stored_ratings(last)
    }
    for guest, player in merged_names(league).items():
        if guest in ratings:
            ratings.setdefault(player, ratings.pop(guest))
    return Rated(ratings)


def carrying_scopes(league: League) -> list[int]:
    """Those of every later season that its ratings reach."""
    later = league.later_seasons.filter(carry_ratings=True)
    return [scope_id for each in later for scope_id in (each.scope_id, *carrying_scopes(each))]


def merged_names(league: League) -> dict[str, str]:
    """Whom each guest has become in this league, though the last season may still know them as a guest."""
    names: dict[str, str] = {}
    for guest, player in league.merges.order_by("-id").values_list("guest__username", "player__username"):
        names[guest] = names.get(player, player)
    return names
