"""Results and standings of real tournaments: outside data, which lives beside the repository."""

import csv
from pathlib import Path

import pytest

FOLDER = Path(__file__).resolve().parents[2] / "shared" / "events"


def real_events():
    """Each event's folder as a test parameter, or one skipped parameter where the data is absent."""
    folders = sorted(results.parent for results in FOLDER.glob("*/results.csv"))
    absent = pytest.mark.skip(reason="the real tournaments are not in ../shared/events")
    return [pytest.param(folder, id=folder.name) for folder in folders] or [pytest.param(None, marks=absent)]


def published_standings(event):
    return list(csv.DictReader((event / "standings.csv").read_text(encoding="utf-8").splitlines()))
