"""Plantopia score sheets with known scores."""

# Each of these scores 2 points a level, and nothing else.
_PLAIN = ("gum-tree", "pepper-tree", "treegonometree", "tree-tree", "violet")


def sheet(*levels_by_player):
    """Each (player, levels) pair is a garden of that many levels, up to 15."""
    gardens = {}
    for card, (player, levels) in zip(_PLAIN, levels_by_player, strict=False):
        plants = [{"card": card, "level": min(3, left)} for left in range(levels, 0, -3)]
        gardens[str(player)] = {"plants": plants}
    return {
        "game": "plantopia",
        "version": 1,
        "players": list(gardens),
        "gardens": gardens,
        "ending": {"reason": "time"},
    }


def in_order(*players):
    """A sheet that these players finish in this order."""
    return sheet(*((player, 10 - index) for index, player in enumerate(players)))
