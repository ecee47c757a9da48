"""The formats that an event can have. Adding one is adding its module, and its line here."""

from collections.abc import Mapping

from engine.tournament.formats.base import Format
from engine.tournament.formats.elimination import Elimination
from engine.tournament.formats.open_play import OpenPlay
from engine.tournament.formats.round_robin import RoundRobin
from engine.tournament.formats.swiss import Swiss
from engine.tournament.formats.table_schedule import TableSchedule
from engine.tournament.formats.tables import Tables
from engine.tournament.formats.top_cut import SwissWithCut

FORMATS: Mapping[str, Format] = {
    "swiss": Swiss("Swiss"),
    "swiss_top_cut": SwissWithCut("Swiss with a top cut"),
    "round_robin": RoundRobin("Round robin", laps=1),
    "double_round_robin": RoundRobin("Double round robin", laps=2),
    "single_elimination": Elimination("Single elimination", lives=1),
    "double_elimination": Elimination("Double elimination", lives=2),
    "tables": Tables("Tables, by score"),
    "table_schedule": TableSchedule("Tables, planned in advance"),
    "open": OpenPlay("Open play"),
}
