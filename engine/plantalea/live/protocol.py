"""Plantalea as the service sees every game that is played live."""

from engine.live import Live
from engine.plantalea.edition import Edition
from engine.plantalea.live import computer, contradiction, match, moves, prompts, record, views
from engine.plantalea.live.position import Position
from engine.plantalea.live.view_types import PlantaleaView
from engine.plantalea.log import PlantaleaLog


class PlantaleaLive:
    view_type: type = PlantaleaView
    stands_in = False

    start = staticmethod(match.start)
    prompt = staticmethod(prompts.prompt)
    apply = staticmethod(moves.apply)
    take_back = staticmethod(moves.take_back)
    end = staticmethod(match.end)
    view = staticmethod(views.view)
    progress = staticmethod(views.progress)
    before = staticmethod(record.before)
    log = staticmethod(record.log)
    contradiction = staticmethod(contradiction.contradiction)
    computer = staticmethod(computer.answer)
    plainest = staticmethod(prompts.plainest)

    def finished(self, position: Position) -> bool:
        return position.ending is not None


PLANTALEA_LIVE: Live[Position, PlantaleaLog, Edition] = PlantaleaLive()
