"""Plantopia, move by move. `PLANTOPIA_LIVE` fits `engine.live.Live`."""

from engine.plantopia.live.protocol import PLANTOPIA_LIVE
from engine.plantopia.live.view_types import PlantopiaView

__all__ = ["PLANTOPIA_LIVE", "PlantopiaView"]
