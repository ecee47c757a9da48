"""A stored table, ready to show to people."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from engine.tournament.seasons import SEASON_TIEBREAKS
from engine.tournament.tiebreaks import TIEBREAKS
from leagues.models import Event, League
from leagues.selectors import stored_rows, tiebreaks_of
from plantleague.web.tags import figure

_REASONS = {
    "name": "Level, so by name",
    "played": "Has played",
    "bracket": "Went further",
    "disqualification": "Disqualification",
}


class Column(NamedTuple):
    title: str
    meaning: str


class Line(NamedTuple):
    rank: int
    player: str
    name: str
    points: str
    record: str
    figures: list[tuple[str, str, bool]]
    """Each tie-break's title and value, and whether it is what puts this line above the next."""
    why: str
    played: int


@dataclass(frozen=True)
class StandingsView:
    title: str
    columns: list[Column]
    lines: list[Line]
    points_rule: str
    by_events: bool

    def as_text(self) -> str:
        """With no columns, since a chat's font does not line them up."""
        return "\n".join([self.title, *(f"{e.rank}. {e.name}: {e.points} ({e.record})" for e in self.lines)])


def standings_view(league: League, event: Event | None, names: Mapping[str, str]) -> StandingsView:
    tiebreaks = tiebreaks_of(league, event)
    columns = {name: Column(*(SEASON_TIEBREAKS.get(name) or TIEBREAKS[name])[:2]) for name in tiebreaks}
    lines = [_line(row, columns, names) for row in stored_rows(league, event)]
    title = league.name if event is None else event.name if league.standalone else f"{league.name}: {event.name}"
    by_events = event is None and league.season_rules is not None
    return StandingsView(title, list(columns.values()), lines, _points_rule(league, event), by_events)


def _line(row: Mapping[str, Any], columns: Mapping[str, Column], names: Mapping[str, str]) -> Line:
    decided_by, figures = row["decided_by"], []
    for name in columns:
        value = row["tiebreaks"].get(name, 0)
        is_share = name in TIEBREAKS and TIEBREAKS[name].is_share
        figures.append((columns[name].title, f"{value:.1%}" if is_share else figure(value), name == decided_by))
    why = f"Ahead on {columns[decided_by].title}" if decided_by in columns else _REASONS.get(decided_by, "")
    record = f"{row['won']}-{row['lost']}" + (f"-{row['drawn']}" if row["drawn"] else "")
    name = names.get(row["player"], "A former player")
    return Line(
        row["rank"],
        row["player"],
        name,
        figure(row["points"]),
        record,
        figures,
        why if row["played"] else "",
        row["played"],
    )


def _points_rule(league: League, event: Event | None) -> str:
    if event is None and (season := league.season_rules):
        earns = "its match points" if season.by == "record" else f"{', '.join(map(str, season.places))} by place"
        best = f" Your best {season.best} count." if season.best else ""
        return f"Each closed event earns {earns}, and {season.attendance} for playing.{best}"
    scoring = (event or league).match_scoring
    if scoring.by_place:
        return f"Places at a table earn from {scoring.win} for first down to {scoring.loss} for last, in even steps."
    return f"A win earns {scoring.win}, a draw {scoring.draw} and a loss {scoring.loss}."
