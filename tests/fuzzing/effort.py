"""How much is generated. PLANTLEAGUE_TEST_REPEAT=N gives N times as much, from a fresh seed."""

import os
import secrets

import hypothesis
from hypothesis import HealthCheck, Phase

REPEAT = int(os.environ.get("PLANTLEAGUE_TEST_REPEAT") or 1)
SEED = int(os.environ.get("PLANTLEAGUE_TEST_SEED") or (secrets.randbelow(10**9) if REPEAT > 1 else 1))
HOW_TO_REPEAT = f"PLANTLEAGUE_TEST_SEED={SEED} PLANTLEAGUE_TEST_REPEAT={REPEAT}"


def examples(count, *, shrink=True):
    settings = hypothesis.settings(
        max_examples=count * REPEAT,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
        phases=[Phase.generate, Phase.shrink] if shrink else [Phase.generate],
    )
    return lambda test: hypothesis.seed(SEED)(settings(test))
