"""Real servers and workers, started on loopback and stopped by their ids."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

from tests.support.people import OverHttp, Shop

ROOT = Path(__file__).resolve().parents[2]
_QUICK_SETTINGS = "tests.quick_passwords"
DATABASE_FILE = "plantleague.sqlite3"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, f"Still waiting after {seconds} s"
        time.sleep(0.05)
    return found


def clean_environment(data, **variables):
    """As an operator would have it, with none of the suite's own settings."""
    ours = ("PLANTLEAGUE_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return {**inherited, "PLANTLEAGUE_DATA": str(data), "C_FORCE_ROOT": "1", **variables}


def quick_environment(data, **variables):
    return clean_environment(data, DJANGO_SETTINGS_MODULE=_QUICK_SETTINGS, **variables)


@cache
def _migrated_database():
    with TemporaryDirectory() as data:
        command = [sys.executable, "manage.py", "migrate", "--verbosity", "0"]
        subprocess.run(command, env=quick_environment(data), cwd=ROOT, check=True)
        return Path(data, DATABASE_FILE).read_bytes()


def spare_migrating(environment):
    """Migrating from nothing takes most of a server's start. A `clean_environment` still does it."""
    file = Path(environment["PLANTLEAGUE_DATA"], DATABASE_FILE)
    if "DATABASE_URL" not in environment and not file.exists():
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        file.write_bytes(_migrated_database())


def kill(process):
    """The process and its children, with no chance to tidy up."""
    with suppress(ProcessLookupError):
        if sys.platform == "win32":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()


@contextmanager
def running(*arguments, environment, output=subprocess.DEVNULL, code=ROOT):
    command = [sys.executable, "-m", "plantleague", *arguments]
    process = subprocess.Popen(command, env=environment, cwd=code, stdout=output, start_new_session=True)
    try:
        yield process
    finally:
        kill(process)


@contextmanager
def serving(*arguments, environment, **options):
    """Yields the server's address once it answers."""
    if environment.get("DJANGO_SETTINGS_MODULE") == _QUICK_SETTINGS and not arguments:
        spare_migrating(environment)
    port = free_port()
    address = f"http://127.0.0.1:{port}"
    with (
        running("serve", "--port", str(port), *arguments, environment=environment, **options) as server,
        httpx.Client(trust_env=False, headers={"Connection": "close"}) as client,
    ):

        def answers():
            assert server.poll() is None, "The server stopped"
            with suppress(httpx.TransportError):
                return client.get(f"{address}/healthz").raise_for_status()

        wait_until(answers)
        yield address


@contextmanager
def shop_at(address):
    """The people of a live server, whose own drain runs by itself."""
    with httpx.Client(base_url=address, trust_env=False, timeout=30) as client:
        yield Shop(OverHttp(client), drain=None)


def run_command(*arguments, environment):
    command = [sys.executable, "-m", "plantleague", *arguments]
    return subprocess.run(command, env=environment, cwd=ROOT, capture_output=True, text=True, timeout=120)
