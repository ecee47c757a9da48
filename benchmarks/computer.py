"""How well the strong computer plays each game, and how long it thinks."""

from collections.abc import Callable, Mapping
from itertools import cycle, product
from random import Random
from statistics import mean
from time import thread_time
from typing import Any

from engine.game import Cards, Terms
from engine.live import Level, Prompt, Setup
from engine.plantalea import SAMPLE
from engine.plantalea.live import PLANTALEA_LIVE as LIVE
from engine.plantopia import CLASSIC, PRINTING_2024
from engine.plantopia.live import PLANTOPIA_LIVE
from tests.engine.plantalea.lineups.duels import simple_policy
from tests.engine.plantopia.computer_games import ending

ROUNDS = 2000
GAMES = 500
MOST_THOUGHT_MS = 50
TERMS = Terms(players=("computer", "rival"), edition=SAMPLE.slug)

Policy = Callable[[Mapping[str, Any], Prompt, Random], list[str]]


def measure() -> list[str]:
    return [*_plantalea(), *_plantopia()]


def _plantalea() -> list[str]:
    lines = [
        f"Plantalea: the strong computer over {ROUNDS:,} decided rounds, each side with the same five Plants and Action"
    ]
    thoughts: list[float] = []
    for name, rival, target in (("random play", _at_random, 82), ("the simple policy", simple_policy, 53)):
        won = 100 * sum(_wins(seed, rival, 5, 1, thoughts) for seed in range(ROUNDS)) / ROUNDS
        lines.append(f"Against {name}: {won:.1f}% (at least {target}%: {'met' if won >= target else 'missed'})")
    # It has most to think about when it can choose from everything.
    for seed in range(ROUNDS // 20):
        _wins(seed, _at_random, len(SAMPLE.repeatable_plants), len(SAMPLE.actions), thoughts)
    return [*lines, f"Longest thought, whole editions included: {_longest(thoughts)}"]


def _plantopia() -> list[str]:
    thoughts: list[float] = []

    def timed(*question: Any, level: Level, seed: str) -> list[str]:
        start = thread_time()
        choices = PLANTOPIA_LIVE.computer(*question, level=level, seed=seed)
        if level == "strong":
            thoughts.append(thread_time() - start)
        return choices

    lines = [f"Plantopia: outright wins in {GAMES} games of two, half in each edition and from each seat"]
    for level, rival, target in (("strong", "random", 90), ("strong", "easy", None), ("easy", "random", None)):
        seatings = cycle(product((CLASSIC, PRINTING_2024), ((level, rival), (rival, level))))
        endings = (ending(seed, *next(seatings), computer=timed) for seed in range(GAMES))
        won = 100 * sum(each["places"][rival] == 2 for each in endings) / GAMES
        verdict = f" (at least {target}%: {'met' if won >= target else 'missed'})" if target else ""
        lines.append(f"{level.capitalize()} against {rival}: {won:.1f}%{verdict}")
    return [*lines, f"The strong computer's mean thought: {1e3 * mean(thoughts):.2f} ms. Longest: {_longest(thoughts)}"]


def _longest(thoughts: list[float]) -> str:
    longest = 1e3 * max(thoughts)
    return f"{longest:.0f} ms (at most {MOST_THOUGHT_MS} ms: {'met' if longest <= MOST_THOUGHT_MS else 'missed'})"


def _wins(seed: int, rival: Policy, plants: int, actions: int, thoughts: list[float]) -> bool:
    """Of a best of one, in which a drawn round is played again. Each thought's processor time is added."""
    rng = Random(seed)
    numbers = rng.sample(sorted(SAMPLE.repeatable_plants), plants) + rng.sample(sorted(SAMPLE.actions), actions)
    cards = dict.fromkeys(TERMS.players, Cards(dict.fromkeys(numbers, 1)))
    position = LIVE.start(Setup(terms=TERMS, seed=str(seed), cards=cards), SAMPLE)
    while not LIVE.finished(position):
        if prompt := LIVE.prompt(position, "computer"):
            view, start = LIVE.view(position, "computer"), thread_time()
            choices = LIVE.computer(view, prompt, SAMPLE, level="strong", seed=f"computer {seed}")
            thoughts.append(thread_time() - start)
            position = LIVE.apply(position, "computer", choices)
        if prompt := LIVE.prompt(position, "rival"):
            position = LIVE.apply(position, "rival", rival(LIVE.view(position, "rival"), prompt, rng))
    return LIVE.progress(position, None).score["computer"] == 1


def _at_random(view: Mapping[str, Any], prompt: Prompt, rng: Random) -> list[str]:
    return rng.sample(prompt.options, prompt.most)
