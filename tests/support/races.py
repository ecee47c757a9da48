"""Making requests overlap."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from django.db import connection

from common import locking

PATIENCE = 0.7


def at_once(*actions, before):
    """Run the actions in threads, and return what each returned or raised.

    Each pauses before its first statement that holds the text `before`, until all have got there. A lock
    that keeps one of them out shows as a short wait.
    """
    barrier = threading.Barrier(len(actions), timeout=PATIENCE)
    statement, paused = before.replace('"', ""), threading.Event()

    def run(action):
        waited = False

        def pause(execute, sql, *rest):
            nonlocal waited
            if statement in sql.replace('"', "") and not waited:
                waited = True
                paused.set()
                with suppress(threading.BrokenBarrierError):
                    barrier.wait()
            return execute(sql, *rest)

        try:
            with connection.execute_wrapper(pause):
                return action()
        except Exception as error:
            return error
        finally:
            connection.close()

    with ThreadPoolExecutor(len(actions)) as pool:
        outcomes = list(pool.map(run, actions))
    assert paused.is_set(), f"No statement held {before}, so nothing overlapped"
    return outcomes


def locks_off(monkeypatch):
    monkeypatch.setattr(locking, "_acquire", lambda keys: None)
    # Nothing keeps a thread out now, so on a busy machine the others can wait for it.
    monkeypatch.setattr(f"{__name__}.PATIENCE", 10)
