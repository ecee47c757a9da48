import pytest

from tests.leagues.dated.clubs import clock_at
from tests.leagues.dated.passing import Club


@pytest.fixture
def club(shop):
    with clock_at() as move_clock:
        yield Club(shop, move_clock)
