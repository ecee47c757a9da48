import pytest

from tests.fuzzing.effort import HOW_TO_REPEAT


@pytest.fixture(autouse=True)
def _say_the_seed():
    print(HOW_TO_REPEAT)
