"""Made-up Swiss fields, and reference answers that share no code with the engine."""

from itertools import combinations

import rustworkx

from engine.tournament.swiss import Entrant, pair

BYE = None


def after(entrants, tables, bye, chance, draws=0.0, loser=None):
    """The entrants once this round is played, with random results except that `loser` always loses."""
    players = {entrant.name: entrant for entrant in entrants}
    for table in tables:
        scores = (1, 1) if chance.random() < draws else chance.choice([(3, 0), (0, 3)])
        if loser in table:
            scores = [0 if name == loser else 3 for name in table]
        for name, opponent, score in zip(table, table[::-1], scores, strict=True):
            _, points, opponents, byes = players[name]
            players[name] = Entrant(name, points + score, (*opponents, opponent), byes)
    if bye is not None:
        players[bye] = players[bye]._replace(points=players[bye].points + 3, byes=players[bye].byes + 1)
    return list(players.values())


def newcomers(size):
    return [Entrant(f"P{number}", 0) for number in range(size)]


def event(size, rounds, chance, draws=0.1, drops=0.05):
    """The field before each round, with its pairing."""
    entrants = newcomers(size)
    for _ in range(rounds):
        pairing = pair(entrants, seed=chance.randrange(10**6))
        yield entrants, pairing
        entrants = after(entrants, pairing.tables, pairing.bye, chance, draws)
        entrants = [entrant for entrant in entrants if chance.random() >= drops]


def tangled(size, chance):
    """A field that no event would reach: neighbours have mostly met, and many have had byes."""
    scores = chance.sample(range(-6, 25), chance.randint(1, 12))
    points = sorted(chance.choice(scores) for _ in range(size))
    density, reach, byes = chance.random() ** 0.5, chance.randint(1, 12), chance.random() ** 0.3
    opponents = [[] for _ in range(size)]
    for one, other in combinations(range(size), 2):
        if other - one <= reach and chance.random() < density:
            meetings = chance.choice([1, 1, 2, 3])
            opponents[one] += [f"P{other}"] * meetings
            opponents[other] += [f"P{one}"] * meetings
    return [
        Entrant(f"P{number}", points[number], opponents[number], chance.randint(1, 3) * (chance.random() < byes))
        for number in range(size)
    ]


def figures(entrants, tables, apart=(), met_before=()):
    """Rematches, repeated byes, squares, earlier meetings and byes, `apart` pairs, `met_before` pairs."""
    table_figures = _judge(entrants, apart, met_before)
    return tuple(map(sum, zip((0,) * 6, *(table_figures(*table) for table in tables), strict=True)))


def optimum(entrants, apart=(), met_before=()):
    """The lowest `figures`, by matching on the complete graph."""
    names = [entrant.name for entrant in entrants] + [BYE] * (len(entrants) % 2)
    table_figures = _judge(entrants, apart, met_before)
    graph = rustworkx.PyGraph()
    graph.add_nodes_from(names)
    for one, other in combinations(range(len(names)), 2):
        weight = 0
        for figure in table_figures(names[one], names[other]):
            weight = weight * 2**19 + figure
        graph.add_edge(one, other, 2**100 - weight)
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return figures(entrants, [(names[min(ends)], names[max(ends)]) for ends in matching], apart, met_before)


def all_tables(entrants, pairing):
    """The pairing's tables with the bye as one, having checked that it seats everyone once."""
    tables = [*pairing.tables, *([(pairing.bye, BYE)] if pairing.bye is not None else [])]
    seated = [name for table in tables for name in table if name is not BYE]
    assert sorted(seated) == sorted(entrant.name for entrant in entrants)
    return tables


def _judge(entrants, apart, met_before):
    players = {entrant.name: entrant for entrant in entrants}
    lowest = min((entrant.points for entrant in entrants), default=0)

    def table_figures(name, opponent):
        player = players[name]
        if opponent is BYE:
            return 0, player.byes > 0, (player.points - lowest) ** 2, player.byes, 0, 0
        meetings, both = player.opponents.count(opponent), frozenset((name, opponent))
        square = (player.points - players[opponent].points) ** 2
        return meetings > 0, 0, square, meetings, both in apart, both in met_before

    return table_figures
