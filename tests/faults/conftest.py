import sys
import tempfile
from pathlib import Path

import pytest

from tests.faults.disks import small_disk
from tests.faults.trials import Trial

TAIL_CHARACTERS = 4000


@pytest.fixture(scope="module")
def folder():
    """Not pytest's own, which PostgreSQL's user could not enter."""
    if sys.platform != "linux":
        pytest.skip("The fault tests read Linux's /proc")
    with tempfile.TemporaryDirectory(prefix="plantleague-faults-") as name:
        Path(name).chmod(0o755)
        yield Path(name)


@pytest.fixture(scope="module")
def disk(folder):
    with small_disk(folder / "disk") as path:
        yield path


@pytest.fixture
def trial(request, installation, folder, record_property):
    earlier = {path: path.stat().st_size for path in folder.glob("*.log")}
    trial = Trial(request.node.name, installation)
    yield trial
    if not trial.sound:  # So that one failure does not fail every later test.
        installation.close()
    record_property("trial", str(trial))
    for path in sorted(folder.glob("*.log")):  # pytest shows this if the test has failed.
        if written := path.read_bytes()[earlier.get(path, 0) :].decode(errors="replace"):
            print(f"--- {path.name}\n{written[-TAIL_CHARACTERS:]}")


def pytest_terminal_summary(terminalreporter):
    for teardown in terminalreporter.stats.get("", []):
        if teardown.when == "teardown" and (trial := dict(teardown.user_properties).get("trial")):
            terminalreporter.write_line(f"{teardown.nodeid.rpartition('/')[2]}: {trial}")
