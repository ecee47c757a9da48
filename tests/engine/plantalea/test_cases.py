import json

import pytest

from engine.plantalea import PLANTALEA, replay
from tests.engine.plantalea.cases import CASE_EDITION, CASES


@pytest.mark.parametrize("case", CASES, ids=[f"line{line}" for line in range(1, len(CASES) + 1)])
def test_the_verdict_is_the_recorded_one(case):
    verdict, expected = replay(json.dumps(case["log"]), CASE_EDITION), case["expect"]
    if expected["valid"]:
        assert verdict == expected
    else:
        error = verdict["errors"][0]
        assert error["code"] == expected["code"]
        assert f"{error['path']}/".startswith(f"{expected['path']}/")


def test_every_case_can_be_told():
    for case in CASES:
        if case["expect"].get("code") != "malformed":
            story = PLANTALEA.tell(PLANTALEA.read_log(json.dumps(case["log"])), CASE_EDITION)
            assert story[-1].startswith("Not legal") != case["expect"]["valid"]
