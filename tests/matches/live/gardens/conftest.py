import pytest

from tests.support.live import LiveMatch, let_pass


@pytest.fixture
def gardeners(shop):
    return shop.people("ada", "bo", "cy")


@pytest.fixture
def ada(gardeners):
    return gardeners[0]


@pytest.fixture
def bo(gardeners):
    return gardeners[1]


@pytest.fixture
def cy(gardeners):
    return gardeners[2]


@pytest.fixture
def olive(shop, gardeners):
    """The organiser of a league that plays with no powers."""
    olive = shop.person("olive")
    shop.league(olive, gardeners, game="plantopia", mode="no_powers", proof="always", spectators=True)
    return olive


@pytest.fixture
def table(shop, olive, gardeners):
    """Of three, at which everyone is asked about a mulligan."""
    return LiveMatch(shop.match(olive, *gardeners), *gardeners).sit()


@pytest.fixture
def wait(monkeypatch):
    return lambda **length: let_pass(monkeypatch, **length)
