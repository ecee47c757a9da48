"""A stored table, ready to show to people."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from engine.tournament.divisions import Zone
from engine.tournament.scoring import Scoring
from engine.tournament.seasons import SEASON_TIEBREAKS
from engine.tournament.tiebreaks import TIEBREAKS
from engine.wording import listed
from leagues.models import Event, League
from leagues.selectors import round_scorings, rows_as_shown, stored_rows, stored_winners, tiebreaks_of
from plantleague.read_models.queries import Outcome, Rung, ladder_of, outcomes_stored, table_terms
from plantleague.web.tags import figure
from plantleague.web.wording.divisions import ladder_told, zone_told

_REASONS = {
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
    shared: bool
    medal: bool
    placed: bool
    """Not those at the foot of the table who have yet to play."""
    zone: Zone | None = None
    zone_told: str = ""

    @property
    def place(self) -> str:
        return f"{self.rank}{'=' * self.shared}" if self.placed or self.medal else "-"


@dataclass(frozen=True)
class StandingsView:
    title: str
    columns: list[Column]
    lines: list[Line]
    points_rule: str
    by_events: bool
    winners: list[str]
    """The names of those who have won the event: nobody until someone has, and several if they share first place."""
    by_last_stage: bool
    """A bracket or a final table has decided some places."""
    division: Rung | None = None

    @property
    def outcome(self) -> str:
        prize = "the division" if self.division else "the night"
        if len(self.winners) > 1:
            return f"{listed(self.winners)} share {prize}"
        return f"{self.winners[0]} wins {prize}" if self.winners else ""

    @property
    def ladder_note(self) -> str:
        return ladder_told(self.division, marked=any(line.zone for line in self.lines)) if self.division else ""

    def top(self, most: int) -> list[Line]:
        """The first lines, and whoever shares the last one's place. 0 is all of them."""
        if not 0 < most < len(self.lines):
            return self.lines
        last = self.lines[most - 1]
        return self.lines[:most] + [line for line in self.lines[most:] if last.placed and line.rank == last.rank]

    def as_text(self) -> str:
        """With no columns, since a chat's font does not line them up."""
        lines = (
            f"{f'{line.rank}.' if line.place.isdigit() else line.place} {line.name}: {line.points} ({line.record})"
            + f", {line.zone_told.lower()}" * bool(line.zone_told)
            for line in self.lines
        )
        return "\n".join([self.title, *lines, *filter(None, [self.ladder_note])])


def standings_view(league: League, event: Event | None, names: Mapping[str, str]) -> StandingsView:
    own = outcomes_stored([rung for rung in ladder_of(league) if rung.event == event]) if event else []
    return _view(league, event, names, next(iter(own), None))


def division_views(league: League, names: Mapping[str, str]) -> list[StandingsView]:
    return [_view(league, each.rung.event, names, each) for each in outcomes_stored(ladder_of(league))]


def standings_views(league: League, event: Event | None, names: Mapping[str, str]) -> list[StandingsView]:
    """One table, unless the league has divisions: their points were won in different company."""
    return ([] if event else division_views(league, names)) or [standings_view(league, event, names)]


def _view(league: League, event: Event | None, names: Mapping[str, str], division: Outcome | None) -> StandingsView:
    tiebreaks = tiebreaks_of(league, event)
    columns = {name: Column(*(SEASON_TIEBREAKS.get(name) or TIEBREAKS[name])[:2]) for name in tiebreaks}
    rows = (
        rows_as_shown(division.rows, names, division.zones)
        if division
        else rows_as_shown(stored_rows(league, event), names)
    )
    won = stored_winners(event) if event else []
    holders, medallists = Counter(row["rank"] for row in rows), _medallists(rows, won if event else None)
    lowest = max((row["rank"] for row in rows if row["played"]), default=0)
    lines = [
        _line(
            row,
            columns,
            names,
            shared=holders[row["rank"]] > 1,
            medal=row["player"] in medallists,
            placed=row["rank"] <= lowest,
        )
        for row in rows
    ]
    if division:
        marks = {each.player: zone_told(each, division.rung) for each in division.finishes}
        lines = [
            line._replace(zone=row.get("zone"), zone_told=marks.get(line.player, ""))
            for line, row in zip(lines, rows, strict=True)
        ]
    title = league.name if event is None else event.name if league.standalone else f"{league.name}: {event.name}"
    by_events = event is None and table_terms(league).season is not None
    winners = [line.name for line in lines if line.player in won]
    rule = _event_rule(event) if event else _league_rule(league)
    by_last_stage = any(row["decided_by"] == "bracket" for row in rows)
    rung = division.rung if division else None
    return StandingsView(title, list(columns.values()), lines, rule, by_events, winners, by_last_stage, rung)


def _medallists(rows: list[dict[str, Any]], winners: list[str] | None) -> set[str]:
    """An event has none until it is won. A league's table, which has no winners, marks leaders who have won a match."""
    if winners is None:
        return {row["player"] for row in rows if row["rank"] <= 3 and row["won"]}
    return {*winners, *(row["player"] for row in rows if winners and row["played"] and row["rank"] in (2, 3))}


def _line(
    row: Mapping[str, Any],
    columns: Mapping[str, Column],
    names: Mapping[str, str],
    *,
    shared: bool,
    medal: bool,
    placed: bool,
) -> Line:
    decided_by, figures = row["decided_by"], []
    for name in columns:
        value = row["tiebreaks"].get(name, 0)
        is_share = name in TIEBREAKS and TIEBREAKS[name].is_share
        figures.append((columns[name].title, f"{value:.1%}" if is_share else figure(value), name == decided_by))
    why = f"Ahead on {columns[decided_by].title}" if decided_by in columns else _REASONS.get(decided_by, "")
    why = "Shares this place" if shared else why
    record = f"{row['won']}-{row['lost']}" + (f"-{row['drawn']}" if row["drawn"] else "")
    name = names.get(row["player"], "A former player")
    return Line(
        row["rank"],
        row["player"],
        name,
        figure(row["points"]),
        record,
        figures,
        why if placed else "",
        row["played"],
        shared,
        medal,
        placed,
    )


def _event_rule(event: Event) -> str:
    *earlier, latest = round_scorings(event)
    differs = any(_points_rule(each) != _points_rule(latest) for each in earlier)
    return _points_rule(latest) + " Earlier rounds keep the points that they were played for." * differs


def _league_rule(league: League) -> str:
    terms = table_terms(league)
    if season := terms.season:
        earns = "its match points" if season.by == "record" else f"{', '.join(map(str, season.places))} by place"
        best = f" Your best {season.best} count." if season.best else ""
        rule = f"Each closed event earns {earns}, and {season.attendance} for playing.{best}"
    else:
        rule = _points_rule(terms.scoring)
    return rule + " What was played under earlier settings keeps them." * league.past_terms.exists()


def _points_rule(scoring: Scoring) -> str:
    if scoring.by_place:
        return f"Places at a table earn from {scoring.win} for first down to {scoring.loss} for last, in even steps."
    return f"A win earns {scoring.win}, a draw {scoring.draw} and a loss {scoring.loss}."
