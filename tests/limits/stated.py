"""The manual's limits. A trial takes its figure from the manual's own words, so the two cannot drift apart."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from tests.fuzzing.effort import REPEAT
from tests.support.caps import capped

DOCS = Path(__file__).parents[2] / "docs"
_FIGURE = re.compile(r"(\d+(?:,\d{3})*)( MB| million)?")
_UNITS = {None: 1, " MB": 2**20, " million": 10**6}


@dataclass(frozen=True)
class Limit:
    page: str
    words: str
    """From the page. The last figure in them is the limit."""
    trial: Callable[..., str | None]
    """Tries a size, and gives the sentence that refused it, if any."""
    slow: bool
    """To accept that much takes seconds, so a short run tries only the refusal."""

    def __str__(self):
        return self.trial.__name__

    def check(self, *fixtures):
        assert self.words in " ".join((DOCS / self.page).read_text(encoding="utf-8").split())
        figure = list(_FIGURE.finditer(self.words))[-1]
        most = int(figure[1].replace(",", "")) * _UNITS[figure[2]]
        if REPEAT > 1 or not self.slow:
            with capped(seconds=120, megabytes=1000):
                refusal = self.trial(most, *fixtures)
            assert refusal is None, refusal
        with capped(seconds=30, megabytes=1000):
            refusal = self.trial(most + 1, *fixtures)
        assert re.search(rf"(?<![\d,])({figure[0]}|{most:,})(?!,?\d)", refusal or "It was accepted."), refusal


class Limits(list):
    def stated(self, page, words, *, slow=False):
        def add(trial):
            self.append(Limit(page, words, trial, slow))
            return trial

        return add


def tabled(page):
    """The rows of a page's table of limits."""
    section = (DOCS / page).read_text(encoding="utf-8").partition("\n## Limits\n")[2].partition("\n## ")[0]
    return [line for line in section.splitlines() if line.startswith("|")]
