"""The recorded cases, and the edition that they are played with."""

import csv
import json
from pathlib import Path

from engine.plantalea import PLANTALEA

FOLDER = Path(__file__).parents[2] / "cases"
EDITION_FILE = FOLDER / "plantalea-test-edition.csv"
CASES = [json.loads(line) for line in (FOLDER / "plantalea.jsonl").read_bytes().splitlines()]
LEGAL_LOGS = [case["log"] for case in CASES if case["expect"]["valid"]]

with EDITION_FILE.open(encoding="utf-8", newline="") as file:
    CASE_EDITION = PLANTALEA.edition_from_rows("test", list(enumerate(csv.DictReader(file), start=2)))
