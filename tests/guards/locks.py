"""Finding each place in the source that takes a lock, and taking one away."""

import ast
import sys
import threading
import traceback
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple
from unittest import mock

from django.db.backends.utils import CursorWrapper
from django.db.models import QuerySet

from common.db import locking, statements

ROOT = Path(__file__).resolve().parents[2]
PACKAGES = ("accounts", "changes", "collection", "common", "leagues", "matches", "plantleague")
MECHANISM = ROOT / "common" / "db" / "locking.py"
ADVISORY = "pg_advisory"


class Lock(NamedTuple):
    path: Path
    lines: range
    code: str

    def __str__(self):
        return f"{self.path.relative_to(ROOT)}:{self.lines.start} {self.code}"

    def is_among(self, callers):
        return any((str(self.path), line) in callers for line in self.lines)

    @contextmanager
    def taken_away(self):
        """Only the lock goes: a wrapper still reads its rows again, and the rest of the code still locks."""
        with _intercepted(self.is_among):
            yield


def locks_in_source():
    paths = sorted(path for package in PACKAGES for path in (ROOT / package).rglob("*.py") if path != MECHANISM)
    return [lock for path in paths for lock in locks_in(path)]


def locks_in(path):
    calls = (node for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))) if isinstance(node, ast.Call))
    found = (Lock(path, range(call.lineno, call.end_lineno + 1), _name(call)) for call in calls if _takes_lock(call))
    return sorted(found, key=lambda lock: lock.lines.start)


@contextmanager
def racers_watched():
    """Yields a set, which gains the file and line of every call on the way to a lock in a race's threads."""
    seen = set()

    def note(callers):
        if threading.current_thread() is not threading.main_thread():
            seen.update(callers)

    with _intercepted(note):
        yield seen


def _name(call):
    return getattr(call.func, "id", None) or getattr(call.func, "attr", "")


def _takes_lock(call):
    """Every wrapper of `lock` has a name that ends in it."""
    name, texts = _name(call), (each.value for each in call.args if isinstance(each, ast.Constant))
    return name in ("lock", "select_for_update") or name.endswith("_lock") or any(ADVISORY in str(t) for t in texts)


@contextmanager
def _intercepted(is_skipped):
    execute, select_for_update = CursorWrapper.execute, QuerySet.select_for_update
    acquire = locking._acquire

    # Caught where it is asked for: it can be sent later, from another line, in one trip with reads that must stay.
    def of_keys(keys):
        if not is_skipped(_callers()):
            acquire(keys)

    def advisory(cursor, sql, params=None):
        if ADVISORY in sql and statements.__file__ not in dict(_callers()) and is_skipped(_callers()):
            return execute(cursor, "SELECT 1")
        return execute(cursor, sql, params)

    def of_rows(rows, **options):
        return rows.all() if is_skipped(_callers()) else select_for_update(rows, **options)

    with (
        mock.patch.object(locking, "_acquire", of_keys),
        mock.patch.object(CursorWrapper, "execute", advisory),
        mock.patch.object(QuerySet, "select_for_update", of_rows),
    ):
        yield


def _callers():
    return {(frame.f_code.co_filename, line) for frame, line in traceback.walk_stack(sys._getframe())}
