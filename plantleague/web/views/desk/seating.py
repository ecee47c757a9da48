"""Changing who sits where: swaps, and tables or byes for those who came late."""

from django.http import HttpResponse

from common.refusals import BadInput
from engine.games import GAMES
from engine.wording import listed
from leagues.events.progress import progress_of
from matches.models import Match
from plantleague.access.permissions import require_staff
from plantleague.handlers.event import rounds
from plantleague.handlers.inputs import shaped
from plantleague.read_models.event_details import latest_tables, wagers_at
from plantleague.read_models.play.doings import doings_at
from plantleague.web.contexts.viewing import Viewing
from plantleague.web.pages import button, page
from plantleague.web.visits import Visit
from plantleague.web.wording.tables import seat_told, sentences, table_named, table_of, wagers_told

_SWAPPABLE = ("open", "void", "forfeit", "drawn", "bye")


@page("events/<id:id>/desk/swapping/")
def desk_swapping(visit: Visit, id: int) -> HttpResponse:
    viewing = Viewing.event_at(visit, id, require_staff)
    progress = progress_of(viewing.event)
    tables = [table for table in latest_tables(progress, viewing.names, staff=True) if table.state in _SWAPPABLE]
    playing = doings_at(Match.objects.filter(pk__in=[table.match for table in tables]))
    tables = [table for table in tables if not (table.match in playing and playing[table.match].started)]
    wagers = wagers_at(tables)
    return viewing.render("desk/swapping.html", number=len(progress.rounds), tables=tables, wagers=wagers)


@button("events/<id:id>/desk/swap/")
def desk_swap(visit: Visit, id: int) -> str:
    names, number = Viewing.event_at(visit, id, require_staff).names, visit.sent_number("round")
    if len(players := visit.request.POST.getlist("players")) != 2:
        raise BadInput("malformed", "Tick exactly two players to swap them.")
    before = rounds.read_round(visit.actor, id, number).tables
    left = [table for table in before if any(seat.player in players for seat in table.players)]
    wagers = wagers_at(left)
    after = rounds.swap_players(visit.actor, id, number, shaped(rounds.Swap, players=players))
    seats = [
        seat_told(table, player) if (table := table_of(after.tables, player)) else f"{names[player]} has a bye."
        for player in players
        if player in names
    ]
    lost = "Slips that were printed for these tables no longer work."
    if after.due_at:
        lost = "Their players are told, and have to agree new times."
    return sentences("Swapped.", *seats, wagers_told(left, wagers), lost if after.published_at else "")


@button("events/<id:id>/desk/add-table/")
def desk_add_table(visit: Visit, id: int) -> str:
    game = GAMES[Viewing.event_at(visit, id, require_staff).league.game]
    number, players = visit.sent_number("round"), visit.request.POST.getlist("players")
    if len(players) < 2:
        raise BadInput("malformed", "Tick at least two players to seat them together.")
    before = rounds.read_round(visit.actor, id, number).tables
    table = rounds.add_table(visit.actor, id, number, shaped(rounds.NewTable, players=players))
    gave_up = [seat.name for seat in table.players if table_of(before, seat.player)]
    return sentences(
        f"Added: {table_named(table)}.",
        f"{table.players[0].name} goes first." if game.takes_turns else "",
        f"{listed(gave_up)} no longer {'has' if len(gave_up) == 1 else 'have'} a bye." if gave_up else "",
        "It is a rematch." if table.rematch else "",
    )


@button("events/<id:id>/desk/add-bye/")
def desk_add_bye(visit: Visit, id: int) -> str:
    Viewing.event_at(visit, id, require_staff)
    body = shaped(rounds.NewTable, players=[visit.sent("player")])
    bye = rounds.add_table(visit.actor, id, visit.sent_number("round"), body)
    return f"{seat_told(bye, bye.players[0].player)} It scores as a win."
