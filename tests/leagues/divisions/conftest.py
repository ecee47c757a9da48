import pytest

from leagues.standings import ranking
from tests.leagues.divisions.seasons import Season


@pytest.fixture
def people(shop):
    return {letter: shop.person(letter) for letter in "abcdef"}


@pytest.fixture
def spring(shop, people, monkeypatch):
    """A league of the players a to f, with no divisions yet."""
    monkeypatch.setattr(ranking, "SLOW_SECONDS", 60)
    olive = shop.person("olive")
    shop.league(olive, people.values())
    return Season(shop, olive)
