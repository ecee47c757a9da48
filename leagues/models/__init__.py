from leagues.models.arranging import ArrangingStep
from leagues.models.division import Division, HeldPlace
from leagues.models.event import Adjustment, Entry, Event, EventTable, Pairing, Round
from leagues.models.fixture import Fixture
from leagues.models.league import League, Table
from leagues.models.member import Apart, ClaimLink, Invitation, Member, Merge

__all__ = [
    "Adjustment",
    "Apart",
    "ArrangingStep",
    "ClaimLink",
    "Division",
    "Entry",
    "Event",
    "EventTable",
    "Fixture",
    "HeldPlace",
    "Invitation",
    "League",
    "Member",
    "Merge",
    "Pairing",
    "Round",
    "Table",
]
