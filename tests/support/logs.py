"""Hand-made logs for the sample edition, with a known winner."""

from itertools import permutations

from engine.plantalea import SAMPLE
from engine.plantalea.edition import CATEGORIES

STANDARD = sorted(SAMPLE.standard_plants)


def plants(index):
    """The nth run of five standard Plants: 0 is 001-005, 1 is 006-010."""
    return STANDARD[5 * index : 5 * index + 5]


def round_won(winner, loser, mine=0, theirs=None):
    """A round between two runs of Plants, with the winner's in an order that wins."""
    winning, losing = plants(mine), plants(mine if theirs is None else theirs)

    def lead(lineup):
        pairs = [(SAMPLE.scores[c][a], SAMPLE.scores[c][b]) for c, a, b in zip(CATEGORIES, lineup, losing, strict=True)]
        return sum((a > b) - (a < b) for a, b in pairs)

    lineup = max(permutations(winning), key=lead)
    assert lead(lineup) > 0
    return {
        "first_caller": str(winner),
        "lineups": {str(winner): list(lineup), str(loser): losing},
        "matchups": [{"category": category} for category in CATEGORIES],
    }


def log_of(*rounds, **fields):
    return {
        "game": "plantalea",
        "version": 1,
        "players": sorted(rounds[0]["lineups"]),
        "rounds": list(rounds),
        **fields,
    }


def win(winner, loser, *runs, **fields):
    """A match in which the winner takes every round, both playing these runs of Plants."""
    return log_of(*(round_won(winner, loser, run) for run in runs or [0]), **fields)
