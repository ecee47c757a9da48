"""How long a Plantalea log takes from bytes to verdict, against only parsing it with `json.loads`."""

import csv
import json
from collections.abc import Callable, Sequence
from pathlib import Path
from time import perf_counter

from benchmarks.targets import against
from engine.plantalea import PLANTALEA, replay

CASES = Path(__file__).resolve().parent.parent / "tests" / "cases"
TARGET_RATIO = 4
PASSES = 400


def measure() -> list[str]:
    with (CASES / "plantalea-test-edition.csv").open(encoding="utf-8", newline="") as file:
        edition = PLANTALEA.edition_from_rows("test", list(enumerate(csv.DictReader(file), start=2)))
    cases = [json.loads(line) for line in (CASES / "plantalea.jsonl").read_bytes().splitlines()]
    logs = [json.dumps(case["log"], separators=(",", ":")) for case in cases if case["expect"]["valid"]]
    if not all(replay(log, edition)["valid"] for log in logs):
        raise RuntimeError("A legal case was refused, so its replay would be cut short.")

    def parse() -> None:
        for log in logs:
            json.loads(log)

    def to_verdict() -> None:
        for log in logs:
            replay(log, edition)

    def to_outcome() -> None:
        for log in logs:
            PLANTALEA.judge(PLANTALEA.read_log(log), edition)

    parsed, replayed, judged = (1e6 * best / len(logs) for best in _best_seconds([parse, to_verdict, to_outcome]))
    size = sum(map(len, logs)) // len(logs)
    return [
        f"Replay of {len(logs)} legal logs, {size} bytes on average, best of {PASSES} passes",
        f"json.loads: {parsed:.1f} us a log",
        f"JSON to verdict: {replayed:.1f} us, {against(replayed / parsed, at_most=TARGET_RATIO)}",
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
