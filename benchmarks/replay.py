"""How long each game's log takes from bytes to verdict, against only parsing it with `json.loads`."""

import csv
import json
from collections.abc import Callable, Sequence
from pathlib import Path
from time import perf_counter
from typing import Any

from benchmarks.support.targets import against
from engine import plantalea, plantopia
from engine.game import AnyGame

CASES = Path(__file__).resolve().parent.parent / "tests" / "cases"
PLANTALEA_TARGET_RATIO = 3
PLANTOPIA_TARGET_RATIO = 6
PASSES = 400


def measure() -> list[str]:
    with (CASES / "plantalea-test-edition.csv").open(encoding="utf-8", newline="") as file:
        edition = plantalea.PLANTALEA.edition_from_rows("test", list(enumerate(csv.DictReader(file), start=2)))
    duels = [(log, edition) for log in _legal_logs("plantalea.jsonl")]
    editions = plantopia.PLANTOPIA.editions
    tables = [(log, editions[log["edition"]]) for log in _legal_logs("plantopia.jsonl") if log.get("rounds")]
    return [
        *_measure(plantalea.PLANTALEA, plantalea.replay, duels, PLANTALEA_TARGET_RATIO),
        *_measure(plantopia.PLANTOPIA, plantopia.replay, tables, PLANTOPIA_TARGET_RATIO),
    ]


def _legal_logs(name: str) -> list[dict[str, Any]]:
    cases = [json.loads(line) for line in (CASES / name).read_bytes().splitlines()]
    return [case["log"] for case in cases if case["expect"]["valid"]]


def _measure(
    game: AnyGame, replay: Callable[[str, Any], dict[str, Any]], cases: Sequence[tuple[Any, Any]], target_ratio: int
) -> list[str]:
    logs = [(json.dumps(log, separators=(",", ":")), edition) for log, edition in cases]
    if not all(replay(log, edition)["valid"] for log, edition in logs):
        raise RuntimeError("A legal case was refused, so its replay would be cut short.")

    def parse() -> None:
        for log, _ in logs:
            json.loads(log)

    def to_verdict() -> None:
        for log, edition in logs:
            replay(log, edition)

    def to_outcome() -> None:
        for log, edition in logs:
            game.judge(game.read_log(log), edition)

    parsed, replayed, judged = (1e6 * best / len(logs) for best in _best_seconds([parse, to_verdict, to_outcome]))
    size = sum(len(log) for log, _ in logs) // len(logs)
    return [
        f"Replay of {len(logs)} legal {game.title} logs, {size} bytes on average, best of {PASSES} passes",
        f"json.loads: {parsed:.1f} us a log",
        f"JSON to verdict: {replayed:.1f} us, {against(replayed / parsed, at_most=target_ratio)}",
        f"JSON to verdict and the service's outcome: {judged:.1f} us, {judged / parsed:.2f}x",
    ]


def _best_seconds(tasks: Sequence[Callable[[], None]]) -> list[float]:
    """Short passes that take turns, so that a busy machine slows every task alike."""
    best = [float("inf")] * len(tasks)
    for _ in range(PASSES):
        for index, task in enumerate(tasks):
            start = perf_counter()
            task()
            best[index] = min(best[index], perf_counter() - start)
    return best
