"""The rounds to come, a page at a time: a round robin has as many rounds as players."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from django.template.loader import render_to_string

from leagues.events.progress import progress_of
from leagues.models import Event
from plantleague.read_models.event_details import planned_part
from plantleague.web.contexts.dated.rounds import dates_shown

SEATS_A_PAGE = 1000

_Rounds = tuple[tuple[int, tuple[tuple[str, ...], ...]], ...]


def schedule_shown(event: Event, names: Mapping[str, str], first: int) -> dict[str, Any]:
    """From the round with that number, or else from the next."""
    progress = progress_of(event)
    upcoming, most = len(progress.rounds) + 1, max(1, SEATS_A_PAGE // max(1, len(progress.entries)))
    first = max(first, upcoming)
    planned, more = planned_part(progress, first, most)
    rounds = tuple(
        (number, tuple(tuple(names.get(player, "") for player in table) for table in tables))
        for number, tables in enumerate(planned, start=first)
    )
    return {
        **dates_shown(progress),
        "rounds": _drawn(rounds) if rounds else "",
        "earlier": max(upcoming, first - most) if first > upcoming else None,
        "later": first + most if more else None,
    }


@lru_cache(maxsize=32)
def _drawn(rounds: _Rounds) -> str:
    """Kept by what it shows, so it cannot go stale, nor show one reader another's names."""
    return render_to_string("web/event/schedule_rounds.html", {"rounds": rounds})
