"""A small disk of a test's own, which it can fill."""

import errno
import shutil
import subprocess
from contextlib import contextmanager

import pytest

MEGABYTES = 192


@contextmanager
def small_disk(path):
    """Where mounting is not permitted it is a plain folder, which serves for every fault but filling it."""
    path.mkdir()
    command = ["mount", "-t", "tmpfs", "-o", f"size={MEGABYTES}m", "tmpfs", path]
    mounted = shutil.which("mount") and subprocess.run(command, capture_output=True).returncode == 0
    try:
        yield path
    finally:
        if mounted:
            subprocess.run(["umount", "--lazy", path], check=True)


def require_fillable(disk):
    if not disk.is_mount() or shutil.disk_usage(disk).total > MEGABYTES * 2**20:
        pytest.skip("Mounting a tmpfs is not permitted here")


@contextmanager
def filled(disk):
    require_fillable(disk)
    ballast = disk / "ballast"
    try:
        with ballast.open("wb", buffering=0) as file:
            assert _write_until_refused(file) == errno.ENOSPC
        yield
    finally:
        ballast.unlink()


def _write_until_refused(file):
    try:
        for _ in range(2 * MEGABYTES):
            file.write(bytes(2**20))
    except OSError as error:
        return error.errno
