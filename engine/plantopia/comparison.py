"""Comparing two logs of one game. They agree when they end in the same gardens, so any depth can confirm any other."""

from collections import Counter
from collections.abc import Mapping, Sequence

import msgspec

from engine.faults import Invalid, pointer
from engine.game import Difference
from engine.plantopia.captions import concession_caption
from engine.plantopia.edition import Edition
from engine.plantopia.log import PlantopiaLog, depth_of
from engine.plantopia.play import Result, play
from engine.plantopia.scoring import GardenScore
from engine.plantopia.timeline import Frame, film
from engine.wording import counted, listed

_Final = tuple[list[tuple[str, int]], int, int]
_Moment = tuple[int, str | None, int]
"""A round, a player and which of their steps. It leaves out the order of players, who act at once."""


def moves(log: PlantopiaLog, edition: Edition) -> bytes:
    try:
        finals = sorted(_finals(play(log, edition)).items())
    except Invalid:
        # With no final gardens, it can agree only with itself.
        return msgspec.json.encode(log)
    return msgspec.json.encode([finals, log.conceded] if log.conceded else finals)


def first_difference(first: PlantopiaLog, second: PlantopiaLog, edition: Edition) -> Difference | None:
    if moves(first, edition) == moves(second, edition):
        return None
    if sorted(first.players) != sorted(second.players):
        return Difference(
            "/players", "The players", *(f"{listed(sorted(log.players))} play" for log in (first, second))
        )
    (our_frames, ours), (their_frames, theirs) = film(first, edition), film(second, edition)
    both_have_moves = "score_sheet" not in (depth_of(first), depth_of(second))
    if both_have_moves and (difference := first_step(our_frames, their_frames)):
        return difference
    if isinstance(ours, Invalid) or isinstance(theirs, Invalid):
        said = [f"not legal: {end}" if isinstance(end, Invalid) else "legal" for end in (ours, theirs)]
        return Difference(ours.faults[0].path if isinstance(ours, Invalid) else "", "The log", *said)
    if first.conceded != second.conceded:
        return other_concessions(first.conceded, second.conceded)
    our_finals, their_finals = _finals(ours), _finals(theirs)
    player = next(player for player in first.players if our_finals[player] != their_finals[player])
    path = pointer("gardens", player) if depth_of(first) == "score_sheet" else "/rounds"
    gardens = ours.gardens[player], theirs.gardens[player]
    return Difference(path, f"{player}'s final garden", _only_in(*gardens), _only_in(*reversed(gardens)))


def other_concessions(ours: Sequence[str], theirs: Sequence[str]) -> Difference:
    said = [
        concession_caption(conceded).removesuffix(".") if conceded else "nobody concedes" for conceded in (ours, theirs)
    ]
    return Difference("/conceded", "Concessions", *said)


def _finals(result: Result) -> dict[str, _Final]:
    return {
        player: (sorted((p["card"], p["level"]) for p in garden["plants"]), garden["hand"], garden["bonus_weather"])
        for player, garden in result.gardens.items()
    }


def first_step(our_frames: Sequence[Frame], their_frames: Sequence[Frame]) -> Difference | None:
    ours, theirs = _by_moment(our_frames), _by_moment(their_frames)
    # The sort is stable: within a round, the first log's steps, then those only in the second, then the weather.
    for moment in sorted(ours | theirs, key=lambda moment: (moment[0], moment[1] is None)):
        said = _said(ours, moment), _said(theirs, moment)
        if said[0] != said[1]:
            round_, player, _ = moment
            where = f"Round {round_}, {'the weather' if player is None else player}" if round_ else "Set-up"
            if moment in ours:
                return Difference(ours[moment].path, where, *said)
            played = any(frame.round == round_ > 0 for frame in our_frames)
            return Difference(pointer("rounds", round_ - 1, "planting") if played else "/rounds", where, *said)
    return None


def _by_moment(frames: Sequence[Frame]) -> dict[_Moment, Frame]:
    seen: Counter[tuple[int, str | None]] = Counter()
    moments = {}
    for frame in frames:
        seen[frame.round, frame.player] += 1
        moments[frame.round, frame.player, seen[frame.round, frame.player]] = frame
    return moments


def _said(frames: Mapping[_Moment, Frame], moment: _Moment) -> str:
    if moment in frames:
        return frames[moment].caption.removesuffix(".")
    round_, player, _ = moment
    return f"{player} does nothing more" if (round_, player, 1) in frames else "the game is over"


def _only_in(garden: GardenScore, other: GardenScore) -> str:
    """What this garden has that the other does not."""
    ours, theirs = (Counter((plant["name"], plant["level"]) for plant in side["plants"]) for side in (garden, other))
    parts = [f"{name} at level {level}" for name, level in sorted((ours - theirs).elements())]
    if not parts and ours != theirs:
        parts.append("no such plant")
    if garden["hand"] != other["hand"]:
        parts.append(f"{counted(garden['hand'], 'card')} in hand")
    if garden["bonus_weather"] != other["bonus_weather"]:
        parts.append(f"{garden['bonus_weather']} Bonus Weather")
    return f"it has {listed(parts)}"
