import pytest

from tests.support.events import Night


@pytest.fixture
def club(shop):
    """Makes an event whose players are these letters, in a league with no cycle. `spare` only join the league."""

    def make(letters, *, spare="", league=None, **settings):
        organiser = shop.person("olive")
        people = {letter: shop.person(letter) for letter in letters + spare}
        shop.league(organiser, people.values(), **league or {})
        night = Night(shop, organiser, letters, **settings)
        night.people = people
        return night

    return make
