"""Small logs for the sample edition, to be changed one thing at a time."""

import json

from engine.plantalea import PLANTALEA, SAMPLE, replay
from engine.plantalea.edition import CATEGORIES

ADA = ["001", "003", "004", "005", "006"]
BO = ["002", "007", "008", "009", "010"]


def matchups(**actions_by_category):
    return [{"category": name, "actions_played": actions_by_category.get(name, [])} for name in CATEGORIES]


def won_round(**changes):
    """ada wins it 3-2."""
    return {"first_caller": "ada", "lineups": {"ada": ADA, "bo": BO}, "matchups": matchups()} | changes


def tied_round(*sudden_deaths):
    """Both play the same Plants, then the (ada's, bo's) pairs given, on light."""
    steps = [{"category": "light", "plants": {"ada": ada, "bo": bo}} for ada, bo in sudden_deaths]
    return won_round(lineups={"ada": ADA, "bo": ADA}, sudden_death=steps)


def log_of(*rounds, **changes):
    return {"game": "plantalea", "version": 1, "players": ["ada", "bo"], "rounds": list(rounds)} | changes


def read(log):
    return PLANTALEA.read_log(json.dumps(log))


def verdict_on(log, edition=SAMPLE):
    return replay(json.dumps(log), edition)


def error_in(log, edition=SAMPLE):
    """The code and the path of the first error."""
    error = verdict_on(log, edition)["errors"][0]
    return error["code"], error["path"]


def faults_of(raised):
    return [(fault.code, fault.path) for fault in raised.value.faults]
