import pytest

from tests.support.browsers import PHONE, chromium, origin_of, watched


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def device(browser):
    """Opens someone's own phone or laptop on a server. The test fails if any of them sees a script or server error."""
    contexts, faults = [], []

    def open_(address, kind=PHONE, **options):
        contexts.append(browser.new_context(base_url=origin_of(address), **kind, **options))
        return watched(contexts[-1], faults)

    yield open_
    for context in contexts:
        context.close()
    assert faults == []
