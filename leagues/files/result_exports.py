"""Results as CSV, in the form that `plantleague standings` and the import of past results read back whole.

A reader that knows only the columns up to `against` finds a row for each pair that has a result, and no others.
"""

from collections.abc import Iterator, Mapping
from itertools import chain, combinations, repeat

from common.spreadsheets.csv_output import Cell, csv_download
from engine.game import Outcome
from engine.house_rules import HouseRules
from engine.tournament.event import MATCH, OPEN, Table
from engine.tournament.results import Line, Played
from leagues.events.progress import Progress
from leagues.files.exports import Alias, Names
from leagues.files.results.details import details_cells
from leagues.files.results.gathering import places_by_score
from leagues.models import League
from leagues.standings.record import record_of
from matches.models import Match
from matches.selectors import outcomes_of

_HEADER = (
    *("round", "player", "opponent", "wins", "losses", "draws", "name", "against"),
    *("stage", "table", "slot", "status", "forfeit", "conceded"),
    *("player_place", "opponent_place", "player_matchups", "opponent_matchups", "event_details"),
)
_SIDES = {(False, False): None, (True, False): "player", (False, True): "opponent", (True, True): "both"}

Cells = dict[str, Cell]


def event_results_csv(progress: Progress, names: Names, alias: Alias = None) -> bytes:
    outcomes = outcomes_of(Match.objects.filter(pairing__round__event=progress.event))
    return _csv(_HEADER, _event_rows(progress, outcomes, names), alias)


def league_results_csv(league: League, names: Names, alias: Alias = None) -> bytes:
    record, outcomes = record_of(league), outcomes_of(Match.objects.filter(scope=league.scope_id))
    usernames = dict(league.members.values_list("player", "player__username"))
    rows = []
    for progress in record.events:
        event = progress.event
        day = event.starts_at.astimezone(league.zone).date().isoformat()
        shared: Cells = {"event": event.name, "date": day, "event_id": event.pk}
        rows += [shared | row for row in _event_rows(progress, outcomes, names)]
    in_events = {match_id for progress in record.events for match_id in progress.statuses}
    for number, match_id in enumerate(sorted(record.results.keys() - in_events), start=1):
        result = record.results[match_id]
        played = result.played(usernames)
        table = Table(tuple(line.player for line in played.lines), played=played)
        shared = {"date": result.at.astimezone(league.zone).date().isoformat(), "stage": OPEN, "table": number}
        rows += [shared | row for row in _table_rows(table, 0, outcomes.get(match_id), names)]
    return _csv(("event", "date", *_HEADER, "event_id"), rows, alias)


def _csv(header: tuple[str, ...], rows: list[Cells], alias: Alias) -> bytes:
    if alias:
        # The details name players by username, and hold their penalties.
        header = tuple(column for column in header if column != "event_details")
        rows = [row | {side: alias(str(row[side])) for side in ("player", "opponent") if row[side]} for row in rows]
    return csv_download(header, ([row.get(column) for column in header] for row in rows))


def _event_rows(progress: Progress, outcomes: Mapping[int, Outcome], names: Names) -> list[Cells]:
    event, rows = progress.view(), []
    pairings = [progress.pairings[round_.pk] for round_ in progress.rounds]
    for number, (round_, stored) in enumerate(zip(event.rounds, pairings, strict=True), start=1):
        for table, pairing in zip(round_.tables, stored, strict=True):
            where: Cells = {"round": number, "stage": round_.stage, "table": pairing.table, "slot": table.slot}
            outcome = outcomes.get(pairing.match_id or 0)
            rows += [where | row for row in _table_rows(table, event.terms_of(round_).games, outcome, names)]
    numbers = [[pairing.table for pairing in stored] for stored in pairings]
    house_rules = [round_.pinned_house_rules or HouseRules() for round_ in progress.rounds]
    details = details_cells(event, progress.event.league.game, numbers, names, len(rows), house_rules)
    return [row | {"event_details": cell} for row, cell in zip(rows, chain(details, repeat(None)), strict=False)]


def _table_rows(table: Table, games: int, outcome: Outcome | None, names: Names) -> Iterator[Cells]:
    """A table of more than two is a row for each pair at it. If all of them forfeit, each has a row alone."""
    alone = [Played.assigned_loss(player, games) for player in table.absent if not table.present]
    conceded = outcome.conceded if outcome else None
    places = _unexpected_places(table.played.lines if table.played else (), conceded)
    unforfeited = "unplayed_draw" if table.drawn else "played" if table.kind == MATCH else table.kind
    for result in alone or filter(None, [table.result(games)]):
        for one, other in combinations(result.lines, 2):
            forfeit = _SIDES[one.player in table.absent, other.player in table.absent]
            yield {
                "player": one.player,
                "opponent": other.player,
                "wins": one.score,
                "losses": other.score,
                "draws": result.draws,
                "name": names.get(one.player),
                "against": names.get(other.player),
                "status": "forfeit" if forfeit else unforfeited,
                "forfeit": forfeit,
                "conceded": _SIDES[one.player == conceded, other.player == conceded],
                "player_place": places.get(one.player),
                "opponent_place": places.get(other.player),
                "player_matchups": one.points or None,
                "opponent_matchups": other.points or None,
            }


def _unexpected_places(lines: tuple[Line, ...], conceded: str | None) -> dict[str, int]:
    """None that follow from the scores, so that mending a score in the file is enough to mend who won.

    A row that has a concession and no places is read as first and second, which only a table of two can be.
    """
    by_score = [line.place for line in lines] == places_by_score([line.score for line in lines])
    if by_score and not (conceded and len(lines) > 2):
        return {}
    return {line.player: line.place for line in lines}
