"""What a replay answers: a verdict for anyone to read, and an outcome for standings."""

from typing import Any, NotRequired, TypedDict

from engine.decoding import rejection
from engine.faults import Invalid
from engine.game import Judgement, Outcome
from engine.plantopia.edition import Edition
from engine.plantopia.log import Depth, PlantopiaLog, depth_of, read_log
from engine.plantopia.play import Result, play
from engine.plantopia.scoring import GardenScore


class PlantopiaVerdict(TypedDict):
    """Of a legal log."""

    valid: bool
    depth: Depth
    scores: dict[str, int]
    places: dict[str, int]
    winners: list[str]
    gardens: dict[str, GardenScore]
    conceded: NotRequired[list[str]]


def replay(log: PlantopiaLog | bytes | str, edition: Edition) -> dict[str, Any]:
    """The verdict on a log, given as JSON or as `read_log` returned it. Bad input is a verdict too."""
    try:
        read = log if isinstance(log, PlantopiaLog) else read_log(log)
        return _verdict(read, play(read, edition))
    except Invalid as invalid:
        return rejection(invalid)


def judge(log: PlantopiaLog, edition: Edition) -> Judgement:
    try:
        result = play(log, edition)
    except Invalid as invalid:
        return Judgement(rejection(invalid), None, invalid.faults[0])
    outcome = Outcome(
        places=dict(result.places),
        score=dict(result.scores),
        moves_checked=depth_of(log) != "score_sheet",
        conceded=log.conceded[-1] if log.conceded else None,
    )
    return Judgement(_verdict(log, result), outcome, None)


def _verdict(log: PlantopiaLog, result: Result) -> dict[str, Any]:
    verdict = {
        "valid": True,
        "depth": depth_of(log),
        "scores": result.scores,
        "places": result.places,
        "winners": result.winners,
        "gardens": result.gardens,
    }
    if log.conceded:
        verdict["conceded"] = list(log.conceded)
    return verdict
