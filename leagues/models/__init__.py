from leagues.models.event import Adjustment, Entry, Event, EventTable, Pairing, Round
from leagues.models.league import Apart, Invitation, League, Member, Table

__all__ = [
    "Adjustment",
    "Apart",
    "Entry",
    "Event",
    "EventTable",
    "Invitation",
    "League",
    "Member",
    "Pairing",
    "Round",
    "Table",
]
