"""The log that a game writes. It opens the hands only once the game is over."""

from collections.abc import Iterable

from msgspec import UNSET
from msgspec.structs import replace

from engine.plantopia.live.position import Position
from engine.plantopia.log import PlantopiaLog, PlantopiaRound, TimeCalled


def log(position: Position) -> PlantopiaLog:
    ending = position.ending
    if ending is None:
        return closed_log(position, position.logged)
    return replace(
        position.heading,
        rounds=position.logged,
        ending=TimeCalled("time") if ending.reason in ("time", "log_full") else UNSET,
        conceded=position.conceded,
        scores={player: garden["score"] for player, garden in ending.count.items()},
        winners=ending.winners,
    )


def closed_log(position: Position, rounds: Iterable[PlantopiaRound]) -> PlantopiaLog:
    """These rounds as a spectator would write them down."""
    closed = tuple(
        PlantopiaRound(
            planting=tuple(replace(step, paid=UNSET, drawn=UNSET, kept=UNSET) for step in round_.planting),
            weather=round_.weather,
        )
        for round_ in rounds
    )
    return replace(
        position.heading, deal=UNSET, mulligan=UNSET, power_draws=UNSET, rounds=closed, conceded=position.conceded
    )
