"""The rules of Plantopia. `replay` turns a game's log into a verdict."""

from engine.plantopia.cards import Card
from engine.plantopia.edition import Edition
from engine.plantopia.game import PLANTOPIA
from engine.plantopia.log import PlantopiaLog, read_log
from engine.plantopia.shipped import CLASSIC, PRINTING_2024
from engine.plantopia.story import tell
from engine.plantopia.timeline import Frame, frames
from engine.plantopia.verdict import replay

__all__ = [
    "CLASSIC",
    "PLANTOPIA",
    "PRINTING_2024",
    "Card",
    "Edition",
    "Frame",
    "PlantopiaLog",
    "frames",
    "read_log",
    "replay",
    "tell",
]
