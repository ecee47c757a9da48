"""Tables of a round in words: which one, who sits there, and how it ended."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from common.alphabet import alphabetical
from engine.description import Description, describe
from engine.tournament.event import SITS_OUT
from engine.wording import listed
from matches.models import Match
from matches.selectors import outcomes_of
from plantleague.read_models.event_details import TableDetail
from plantleague.web.contexts.standings import StandingsView
from plantleague.web.wording.naming import called, versus

NAMED_IN_A_NOTICE = 12


class Told(NamedTuple):
    description: Description
    reporter: str
    """Who says so, until it is settled."""
    report: int | None


def results_told(tables: Iterable[TableDetail], *, reports_too: bool) -> dict[int, Told]:
    """By table id. Only staff are shown what is reported and not settled."""
    states = ("settled", "reported") if reports_too else ("settled",)
    played = {table.match: table for table in tables if table.match and table.state in states}
    if not played:
        return {}
    matches = Match.objects.filter(pk__in=played, status__in=states)
    reported = matches.filter(status=Match.Status.REPORTED).values_list("id", "report__sender__username", "report")
    reports = {match_id: (sender, report_id) for match_id, sender, report_id in reported}
    told = {}
    for match_id, outcome in outcomes_of(matches).items():
        table = played[match_id]
        names = {seat.player: seat.name for seat in table.players if not seat.forfeits}
        sender, report_id = reports.get(match_id, ("", None))
        told[table.id] = Told(describe(outcome, names), sender and names.get(sender, "An organiser"), report_id)
    return told


def winners_told(standings: StandingsView, *, has_bracket: bool) -> str:
    """Empty until someone has won."""
    if has_bracket and len(standings.winners) == 1:
        return f"{standings.winners[0]} is the champion"
    return standings.outcome


def where(table: TableDetail) -> str:
    return f"Round {table.round}, {called(table)}"


def table_named(table: TableDetail) -> str:
    return where(table) if table.due_at else f"{where(table)} ({versus(table)})"


def seat_told(table: TableDetail, player: str) -> str:
    name = next(seat.name for seat in table.players if seat.player == player)
    if table.table is None:
        return f"{name} {'sits out' if table.kind == SITS_OUT else 'has a bye in'} round {table.round}."
    others = listed([seat.name for seat in table.players if seat.player != player])
    if table.due_at:
        return f"{name} plays {others} in round {table.round}."
    return f"{name} is at table {table.table} in round {table.round}, against {others}."


def table_of(tables: Iterable[TableDetail], player: str) -> TableDetail | None:
    return next((table for table in tables if any(seat.player == player for seat in table.players)), None)


def wagers_told(tables: Iterable[TableDetail], match_ids: Sequence[int]) -> str:
    wagered = [table for table in tables if table.match in match_ids]
    if any(table.due_at for table in wagered):
        return " ".join(f"The wager on {called(table)} goes back." for table in wagered)
    numbers = [str(table.table) for table in wagered]
    if len(numbers) > 1:
        return f"The wagers at tables {listed(numbers)} go back."
    return f"The wager at table {numbers[0]} goes back." if numbers else ""


def time_left(seconds: int) -> str:
    """As a round's clock shows it."""
    minutes, hours = seconds // 60, seconds // 3600
    if minutes < 100:
        return f"{minutes}:{seconds % 60:02}"
    return f"{hours} h {minutes % 60} min" if hours < 48 else f"{hours // 24} days {hours % 24} h"


def people_listed(players: Iterable[str], names: Mapping[str, str]) -> str:
    return some_listed(sorted((names[player] for player in players), key=alphabetical))


def some_listed(words: Sequence[str]) -> str:
    more = len(words) - NAMED_IN_A_NOTICE
    return listed([*words[:NAMED_IN_A_NOTICE], f"{more} more"] if more > 1 else words)


def sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))
