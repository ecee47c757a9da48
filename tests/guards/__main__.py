"""Take away each lock and each constraint in turn, and name a test that then fails. Exits 1 if one is not missed."""

import argparse
import os
import sys
from pathlib import Path

import pytest

FOLDER = Path(__file__).parent


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.guards", description=__doc__)
    parser.add_argument("only", nargs="?", default="", help="Only those with this in their file, table or name.")
    options = parser.parse_args()
    if not os.environ.get("PLANTLEAGUE_TEST_POSTGRES"):
        parser.error("Set PLANTLEAGUE_TEST_POSTGRES to a PostgreSQL server. SQLite takes no locks.")
    os.environ["PLANTLEAGUE_TEST_REDIS"] = ""  # A worker in another process would keep its locks.
    from tests.guards.removal import Removal

    return pytest.main([str(FOLDER), "-p", "no:terminal", "-o", "addopts="], plugins=[Removal(options.only)])


if __name__ == "__main__":
    sys.exit(main())
