"""Plantopia as the service sees every game that is played live."""

from engine.game import Cards
from engine.live import Live
from engine.plantopia.edition import Edition
from engine.plantopia.live import computer, contradiction, flow, opening, plainest, record, views
from engine.plantopia.live.position import Position
from engine.plantopia.live.view_types import PlantopiaView
from engine.plantopia.log import PlantopiaLog


class PlantopiaLive:
    view_type: type = PlantopiaView
    stands_in = True

    start = staticmethod(opening.start)
    prompt = staticmethod(flow.prompt)
    apply = staticmethod(flow.apply)
    take_back = staticmethod(flow.take_back)
    end = staticmethod(flow.end)
    view = staticmethod(views.view)
    progress = staticmethod(views.progress)
    log = staticmethod(record.log)
    contradiction = staticmethod(contradiction.contradiction)
    computer = staticmethod(computer.answer)
    plainest = staticmethod(plainest.answer)

    def finished(self, position: Position) -> bool:
        return position.ending is not None

    def before(self, position: Position) -> dict[str, Cards]:
        return {}


PLANTOPIA_LIVE: Live[Position, PlantopiaLog, Edition] = PlantopiaLive()
