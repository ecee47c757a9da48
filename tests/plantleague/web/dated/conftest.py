from tests.leagues.dated.conftest import club  # noqa: F401
