"""Logs of Plantopia at any depth, from games that casual players play on the live engine."""

from collections.abc import Sequence
from random import Random
from typing import Any

import msgspec

from engine.game import Terms
from engine.live import Setup
from engine.plantopia import Edition
from engine.plantopia.live import PLANTOPIA_LIVE as LIVE
from engine.plantopia.live.habits import by_habit
from engine.plantopia.log import Depth
from engine.plantopia.terms import MODES, NO_POWERS

TIME_CALLED_IN_ROUND = 60
_CLAIMS = frozenset({"scores", "winners"})
_HIDDEN = frozenset({"deal", "mulligan", "power_draws", "draws", "paid", "drawn", "kept"})

Json = dict[str, Any]


def play_game(rng: Random, edition: Edition, players: Sequence[str], *, depth: Depth = "table") -> Json:
    """A legal log of a finished game. The same state of `rng` gives the same game at every depth."""
    return logs_of_a_game(rng, edition, players)[depth]


def logs_of_a_game(rng: Random, edition: Edition, players: Sequence[str], *, powers: bool = True) -> dict[Depth, Json]:
    """One game, as each depth would record it. None claims a score."""
    terms = Terms(players=tuple(players), edition=edition.slug, mode=MODES[0] if powers else NO_POWERS)
    position = LIVE.start(Setup(terms=terms, seed=str(rng.random())), edition)
    while not LIVE.finished(position):
        if LIVE.progress(position, None).round == TIME_CALLED_IN_ROUND:
            position = LIVE.end(position, None)
        for player in rng.sample(players, len(players)):
            while prompt := LIVE.prompt(position, player):
                position = LIVE.apply(position, player, by_habit(prompt, edition, rng))
    log = _without(_CLAIMS, msgspec.json.decode(msgspec.json.encode(LIVE.log(position))))
    rounds = [
        _without(_HIDDEN, round_) | {"planting": [_without(_HIDDEN, step) for step in round_["planting"]]}
        for round_ in log["rounds"]
    ]
    heading = _without(_HIDDEN | {"rounds"}, log)
    gardens = {name: _as_written(count) for name, count in LIVE.view(position, None)["ending"]["count"].items()}
    return {"open_hand": log, "table": heading | {"rounds": rounds}, "score_sheet": heading | {"gardens": gardens}}


def _without(keys: frozenset[str], part: Json) -> Json:
    return {key: value for key, value in part.items() if key not in keys}


def _as_written(count: Json) -> Json:
    plants = [{"card": plant["card"], "level": plant["level"]} for plant in count["plants"]]
    return {"plants": plants, "hand": count["hand"], "bonus_weather": count["bonus_weather"]}
