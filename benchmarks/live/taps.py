"""How many taps a round of Plantopia takes, for a player who chooses as the strong computer does."""

from collections import Counter
from collections.abc import Mapping
from itertools import cycle, product
from statistics import median
from typing import Any

from benchmarks.support.installation import on_sqlite
from engine.live import Level, Prompt
from engine.plantopia import CLASSIC, PRINTING_2024, Edition
from engine.plantopia.live import PLANTOPIA_LIVE
from tests.engine.plantopia.computer_games import play

GAMES = 200
MOST_TAPS = 8


def measure() -> list[str]:
    with on_sqlite():
        from tests.plantleague.web.play.taps import taps_to_answer

    taps: Counter[tuple[str, int]] = Counter()
    actions: dict[tuple[str, int], int] = {}

    def counted(view: Mapping[str, Any], prompt: Prompt, edition: Edition, *, level: Level, seed: str) -> list[str]:
        choices = PLANTOPIA_LIVE.computer(view, prompt, edition, level=level, seed=seed)
        if view["round"]:
            taps[seed, view["round"]] += taps_to_answer(view, prompt, edition, choices)
        if prompt.kind == "weather":
            actions[seed, view["round"]] = sum(deed["player"] == view["you"] for deed in view["now"]["deeds"])
        return choices

    tables = cycle(product((CLASSIC, PRINTING_2024), range(2, 6)))
    for seed in range(GAMES):
        edition, players = next(tables)
        play(seed, edition, tuple(f"strong {seat}" for seat in range(players)), counted)
    ordinary = [count for round_, count in taps.items() if actions[round_] == 1]
    return [
        f"Plantopia: a player's taps in a round, over {GAMES} games of two to five in both editions",
        _line("With one action", ordinary),
        _line("With any number of actions", list(taps.values())),
    ]


def _line(which: str, rounds: list[int]) -> str:
    within = 100 * sum(count <= MOST_TAPS for count in rounds) / len(rounds)
    return (
        f"{which}, {len(rounds):,} rounds: median {median(rounds):.0f}, most {max(rounds)}, "
        f"and {within:.0f}% take at most {MOST_TAPS}"
    )
