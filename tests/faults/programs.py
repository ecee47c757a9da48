"""Processes that a test starts on loopback, to kill, freeze and start again. Each is signalled only by its id."""

import os
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import psycopg
import pytest
import redis

from tests.support.processes import ROOT, free_port, wait_until


def process_table():
    """The parent and the group of each process that has not ended."""
    table = {}
    for path in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            state, parent, group, *_ = path.read_text().rpartition(")")[2].split()
            if state != "Z":
                table[int(path.parent.name)] = int(parent), int(group)
    return table


def send(pids, number):
    for pid in pids:
        with suppress(ProcessLookupError):
            os.kill(pid, number)


def wait_gone(pids):
    wait_until(lambda: not process_table().keys() & pids)


class Program:
    def __init__(self, command, output, **options):
        self.command, self.output, self.options = list(map(str, command)), output, options
        self.process = None

    def start(self):
        with self.output.open("ab") as file:
            self.process = subprocess.Popen(
                self.command, stdout=file, stderr=file, start_new_session=True, **self.options
            )

    def wait_ready(self):
        def ready():
            assert self.process.poll() is None, f"{self.command} stopped"
            return self.answers()

        wait_until(ready)

    def restart(self):
        self.start()
        self.wait_ready()

    def children(self):
        """Its group finds orphans, and its id finds PostgreSQL's processes, which each lead a group."""
        pid = self.process.pid
        return {child for child, kin in process_table().items() if pid in kin} - {pid}

    def signal_all(self, number):
        self.process.send_signal(number)
        send(self.children(), number)

    @contextmanager
    def frozen(self):
        self.signal_all(signal.SIGSTOP)
        try:
            yield
        finally:
            if self.process:
                self.signal_all(signal.SIGCONT)

    def kill(self):
        """All of it, as a power cut would."""
        if self.process:
            self.process.send_signal(signal.SIGSTOP)  # Or it would replace the children, or tidy up after them.
            children = self.children()
            send(children, signal.SIGKILL)
            self.process.kill()
            self.process.wait()
            wait_gone(children)
            self.process = None

    def kill_parent(self):
        """As `kill -9` does with the one id that an operator knows. The rest must go by themselves."""
        children = self.children()
        assert children
        self.process.kill()
        self.process.wait()
        send(children, signal.SIGCONT)
        wait_gone(children)
        self.process = None


class Server(Program):
    def __init__(self, name, folder, environment):
        port = free_port()
        command = [sys.executable, "-m", "plantleague", "serve", "--port", port]
        super().__init__(command, folder / f"{name}.log", env=environment | {"PGAPPNAME": name}, cwd=ROOT)
        self.name, self.address = name, f"http://127.0.0.1:{port}"

    def get(self, path):
        return httpx.get(self.address + path, trust_env=False, verify=False, timeout=60)

    def answers(self):
        with suppress(httpx.TransportError):
            return self.get("/healthz").is_success


class Worker(Program):
    def __init__(self, name, folder, environment):
        command = [sys.executable, "-m", "plantleague", "worker"]
        super().__init__(command, folder / f"{name}.log", env=environment | {"PGAPPNAME": name}, cwd=ROOT)
        self.name = name


class Redis(Program):
    def __init__(self, folder):
        program, port = shutil.which("redis-server") or pytest.skip("redis-server is not on the PATH"), free_port()
        command = [program, "--bind", "127.0.0.1", "--port", port, "--save", "", "--appendonly", "no"]
        super().__init__(command, folder / "redis.log", cwd=folder)
        self.url = f"redis://127.0.0.1:{port}/0"

    def client(self):
        return redis.Redis.from_url(self.url, retry=None, socket_timeout=60)

    def answers(self):
        with suppress(redis.ConnectionError), self.client() as client:
            return client.ping()


class Postgres(Program):
    """With its own defaults for durability. Its tables are on `disk`, and its write-ahead log is not."""

    def __init__(self, folder, disk):
        programs, self.port = _postgres_programs(), free_port()
        tables, journal, options = disk / "postgres", folder / "postgres-wal", {"cwd": folder}
        for path in (tables, journal):
            path.mkdir()
            if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
                options |= {"user": "nobody", "extra_groups": []}
                shutil.chown(path, "nobody")
        initialise = [programs / "initdb", "-D", tables, "-X", journal, "-U", "postgres", "-A", "trust", "-E", "UTF8"]
        subprocess.run([*initialise, "--no-locale", "--no-sync"], check=True, stdout=subprocess.DEVNULL, **options)
        # A checkpoint that meets a full disk stops PostgreSQL, and that is another test's fault.
        command = [programs / "postgres", "-D", tables, "-h", "127.0.0.1", "-p", self.port, "-k", ""]
        super().__init__([*command, "-c", "checkpoint_timeout=1d"], folder / "postgres.log", **options)

    def url(self, database="postgres"):
        return f"postgresql://postgres@127.0.0.1:{self.port}/{database}"

    def answers(self):
        with suppress(psycopg.OperationalError), psycopg.connect(self.url()):
            return True

    def stop(self):
        """Unlike a kill, this gives its shared memory back."""
        if self.process:
            self.process.send_signal(signal.SIGQUIT)
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(30)
            self.kill()


def _postgres_programs():
    folders = [Path(found).resolve().parent] if (found := shutil.which("postgres")) else []
    if shutil.which("pg_config"):
        folders.append(Path(subprocess.check_output(["pg_config", "--bindir"], text=True).strip()))
    usable = (folder for folder in folders if (folder / "initdb").exists())
    return next(usable, None) or pytest.skip("Neither the PATH nor pg_config leads to PostgreSQL's programs")
