import pytest

from tests.leagues.arranging.fixtures import Dated
from tests.leagues.dated.clubs import clock_at


@pytest.fixture(autouse=True)
def move_to(spring):
    with clock_at() as move:
        yield move


@pytest.fixture
def match(shop, olive, ada, bo, move_to):
    olive.patch("leagues/spring/", {"venues": ["The Fern Shop"]})
    return Dated(shop, olive, [ada, bo])
