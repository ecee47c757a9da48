"""Turning a hang or a blow-up in memory into a failure. CPU time is counted, so a busy machine changes nothing."""

import resource
import signal
from contextlib import contextmanager
from pathlib import Path


def _out_of_time(*_):
    raise AssertionError("It used more CPU time than its cap")


@contextmanager
def capped(*, seconds, megabytes):
    """Both are on top of what this process has used so far."""
    mapped = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    before = resource.getrlimit(resource.RLIMIT_AS)
    handler = signal.signal(signal.SIGVTALRM, _out_of_time)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    resource.setrlimit(resource.RLIMIT_AS, (mapped + megabytes * 2**20, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_AS, before)
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, handler)
