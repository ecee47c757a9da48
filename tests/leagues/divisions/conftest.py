import pytest

from leagues.standings import ranking
from tests.leagues.divisions.seasons import Season
from tests.support.databases import all_rows, put_rows_back
from tests.support.people import Person


@pytest.fixture
def everyone(shop, first_spring):
    if first_spring.rows:
        put_rows_back(first_spring.rows)
    else:
        olive, *players = founders = shop.people("olive", *"abcdef")
        shop.league(olive, players)
        first_spring.rows, first_spring.tokens = all_rows(), [(each.name, each.token) for each in founders]
    return {name: Person(shop.transport, name, token) for name, token in first_spring.tokens}


@pytest.fixture
def people(everyone):
    return {letter: everyone[letter] for letter in "abcdef"}


@pytest.fixture
def spring(shop, everyone, monkeypatch):
    """A league of the players a to f, with no divisions yet."""
    monkeypatch.setattr(ranking, "REST_FACTOR", 0)
    return Season(shop, everyone["olive"])
