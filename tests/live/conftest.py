import pytest

from tests.support.databases import REDIS_URL, scratch_database
from tests.support.processes import quick_environment


@pytest.fixture
def hosted(tmp_path):
    """The environment of an installation on PostgreSQL and Redis."""
    with scratch_database() as url:
        yield quick_environment(tmp_path, DATABASE_URL=url, REDIS_URL=REDIS_URL)
