"""The recorded cases, and small logs that show one rule each."""

import json
from dataclasses import replace
from pathlib import Path

import msgspec

from engine.plantopia import CLASSIC, read_log, replay

CASES = [json.loads(line) for line in (Path(__file__).parents[2] / "cases/plantopia.jsonl").read_bytes().splitlines()]
EDITION_FILE = Path(__file__).with_name("plantopia-classic.json")
HEADING = {"game": "plantopia", "version": 1, "players": ["ada", "bo"], "ending": {"reason": "time"}}
SUN, RAIN, WIND = ("sun",) * 5, ("rain",) * 5, ("wind",) * 5


def plant(card, **choices):
    return {"player": "ada", "action": "plant", "card": card} | choices


def grow(*plants, **hidden):
    return {"player": "ada", "action": "grow", "plants": plants} | hidden


def draw(player="ada", **hidden):
    return {"player": player, "action": "draw"} | hidden


def round_of(*steps, sky=RAIN, **weather):
    """bo draws unless he has a step. The last two cards of the sky are ada's and bo's."""
    idle = [] if any(step["player"] == "bo" for step in steps) else [draw("bo")]
    return {
        "planting": [*steps, *idle],
        "weather": {"deck": sky[:3], "played": {"ada": sky[3], "bo": sky[4]}} | weather,
    }


def log_of(*rounds, **keys):
    return HEADING | {"rounds": list(rounds)} | keys


def garden(*plants, **counts):
    return {"plants": [{"card": card, "level": level} for card, level in plants]} | counts


def sheet(**gardens):
    gardens = {"ada": {}, "bo": {}} | gardens
    return HEADING | {"players": list(gardens), "gardens": gardens}


def read(log):
    return read_log(json.dumps(log))


def verdict_on(log, edition=CLASSIC):
    return replay(json.dumps(log), edition)


def error_in(log, edition=CLASSIC):
    return verdict_on(log, edition)["errors"][0]


def fault_in(log, edition=CLASSIC):
    """The code and path, or None for a legal log."""
    errors = verdict_on(log, edition).get("errors")
    return errors and (errors[0]["code"], errors[0]["path"])


def ada_after(log, edition=CLASSIC):
    verdict = verdict_on(log, edition)
    assert verdict["valid"], verdict
    return verdict["gardens"]["ada"]


def levels(log, edition=CLASSIC):
    return [(plant["card"], plant["level"]) for plant in ada_after(log, edition)["plants"]]


def edition_with(edition=CLASSIC, only=None, **changes):
    """An edition with changed cards, given by id with underscores, and optionally no others."""
    cards = [
        msgspec.structs.replace(card, **changes.get(card.id.replace("-", "_"), {}))
        for card in edition.cards
        if only is None or card.id in only
    ]
    return replace(edition, cards=tuple(cards))
