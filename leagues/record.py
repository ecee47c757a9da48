"""Everything that has been played in a league, read once."""

from typing import NamedTuple

from leagues.events.progress import Progress, progress_of_all
from leagues.models import League
from matches.models import Match
from matches.selectors import Scored, results_of


class Record(NamedTuple):
    results: dict[int, Scored]
    events: list[Progress]
    """The earliest first."""

    def outside_events(self) -> list[Scored]:
        in_events = {match_id for progress in self.events for match_id in progress.statuses}
        return [self.results[match_id] for match_id in sorted(self.results.keys() - in_events)]


def record_of(league: League) -> Record:
    results = results_of(Match.objects.filter(scope=league.scope_id))
    return Record(results, progress_of_all(list(league.events.order_by("starts_at", "id")), results))
