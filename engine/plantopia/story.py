"""A game told in words."""

from collections.abc import Iterator, Sequence

from msgspec import UNSET

from engine.decoding import in_words
from engine.faults import Invalid
from engine.plantopia.captions import concession_caption
from engine.plantopia.edition import Edition
from engine.plantopia.log import Depth, PlantopiaLog, depth_of
from engine.plantopia.play import Result
from engine.plantopia.timeline import film
from engine.wording import counted, listed

_DEPTHS: dict[Depth, str] = {
    "score_sheet": "from the final gardens",
    "table": "move by move",
    "open_hand": "move by move with open hands",
}


def tell(log: PlantopiaLog, edition: Edition) -> list[str]:
    """The game line by line as far as it is legal, and then its result or its fault."""
    frames, ending = film(log, edition)
    note = " Its card values are invented, not the printed ones." if edition.invented else ""
    lines = [f"Plantopia: {listed(log.players)}, {_DEPTHS[depth_of(log)]}.", f"Edition: {edition.title}.{note}"]
    round_ = 0
    for frame in frames:
        if frame.round > round_:
            round_ = frame.round
            lines.append(f"Round {round_}")
        if frame.kind != "score_sheet":
            lines.append(f"  {frame.caption}" if round_ else f"Set-up: {frame.caption}")
    if isinstance(ending, Invalid):
        return lines + [in_words(fault) for fault in ending.faults]
    if log.conceded:
        lines.append(concession_caption(log.conceded))
    if log.ending is not UNSET:
        lines.append("Time is called.")
    return [*lines, *_gardens(ending, log.conceded), _winners(ending)]


def _gardens(result: Result, conceded: Sequence[str]) -> Iterator[str]:
    scores = [score for player, score in result.scores.items() if player not in conceded]
    for player in sorted(result.places, key=result.places.__getitem__):
        garden = result.gardens[player]
        note = ""
        if player in conceded:
            note = " (conceded)"
        elif scores.count(garden["score"]) > 1:
            note = f" (tie-breaks: {garden['treevolved']} Treevolved, {garden['cards_in_hand']} cards in hand)"
        yield f"{result.places[player]}. {player}, {counted(garden['score'], 'point')}{note}"
        for plant in garden["plants"]:
            yield f"  {plant['name']} scores {plant['points']}: {plant['why']}."


def _winners(result: Result) -> str:
    verb = "wins" if len(result.winners) == 1 else "share the win"
    return f"{listed(result.winners)} {verb} with {counted(result.scores[result.winners[0]], 'point')}."
