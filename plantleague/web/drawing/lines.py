"""A line chart."""

from collections.abc import Mapping, Sequence
from math import ceil, floor, log10
from typing import NamedTuple

WIDTH, HEIGHT = 600, 320
LEFT, RIGHT, TOP, BOTTOM = 64, 584, 16, 280
MOST_STEP_LABELS = 12


class Series(NamedTuple):
    name: str
    values: Sequence[float | None]
    dots: list[tuple[int, int]]

    @property
    def points(self) -> str:
        return " ".join(f"{x},{y}" for x, y in self.dots)


class LineChart(NamedTuple):
    steps: Sequence[str]
    series: list[Series]
    levels: list[tuple[int, float]]
    step_labels: list[tuple[int, int]]


def line_chart(
    steps: Sequence[str], values: Mapping[str, Sequence[float | None]], *, starts: Mapping[str, float]
) -> LineChart | None:
    """Each line begins at its start, or at 0, a step before the first. None is a step that it passes over."""
    known = [value for each in values.values() for value in each if value is not None]
    if not known:
        return None
    lines = {name: [starts.get(name, 0), *each] for name, each in values.items()}
    known += [starts.get(name, 0) for name in values]
    gap = _round_gap(max(known) - min(known))
    low, high = floor(min(known) / gap), ceil(max(known) / gap)
    high = max(high, low + 1)

    def x(step: int) -> int:
        return round(LEFT + (RIGHT - LEFT) * step / len(steps))

    def y(value: float) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * (value / gap - low) / (high - low))

    series = [
        Series(name, each, [(x(step), y(value)) for step, value in enumerate(lines[name]) if value is not None])
        for name, each in values.items()
    ]
    labelled = range(len(steps), 0, -ceil(len(steps) / MOST_STEP_LABELS))
    levels = [(y(level * gap), level * gap) for level in range(low, high + 1)]
    return LineChart(steps, series, levels, [(x(step), step) for step in labelled])


def _round_gap(span: float) -> float:
    unit = 10 ** floor(log10(max(span, 5) / 5))
    return float(next(unit * size for size in (1, 2, 5, 10) if span / (unit * size) <= 5))
