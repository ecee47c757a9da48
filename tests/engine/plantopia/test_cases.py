import pytest

from engine.plantopia import PLANTOPIA
from tests.engine.plantopia.logs import CASES, read, verdict_on


@pytest.mark.parametrize("case", CASES, ids=[f"line{line}" for line in range(1, len(CASES) + 1)])
def test_the_verdict_is_the_recorded_one(case):
    log, expected = case["log"], case["expect"]
    edition = PLANTOPIA.editions[log["edition"]]
    verdict = verdict_on(log, edition)
    if expected["valid"]:
        assert {key: verdict.get(key) for key in expected} == expected
    else:
        error = verdict["errors"][0]
        assert error["code"] == expected["code"]
        assert f"{error['path']}/".startswith(f"{expected['path']}/")
    if expected.get("code") != "malformed":
        assert PLANTOPIA.tell(read(log), edition)[-1].startswith("Not legal") != expected["valid"]
