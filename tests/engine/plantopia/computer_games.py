"""Whole games between computers, for the tests and the benchmark."""

from random import Random

from engine.game import Terms
from engine.live import Setup
from engine.plantopia.live import PLANTOPIA_LIVE as LIVE


def play(seed, edition, seats, computer=LIVE.computer):
    """The last position. Each seat is named after how it plays: `strong`, `easy` or `random`, and then anything."""
    rng = Random(seed)
    position = LIVE.start(Setup(terms=Terms(players=seats, edition=edition.slug), seed=str(seed)), edition)
    while not LIVE.finished(position):
        for seat in seats:
            while prompt := LIVE.prompt(position, seat):
                if (level := seat.split()[0]) == "random":
                    choices = rng.sample(prompt.options, rng.randint(prompt.least, prompt.most))
                else:
                    choices = computer(LIVE.view(position, seat), prompt, edition, level=level, seed=f"{seat} {seed}")
                position = LIVE.apply(position, seat, choices)
    return position


def ending(*game, **options):
    return LIVE.view(play(*game, **options), None)["ending"]
