"""Making one commit go wrong."""

from contextlib import contextmanager

from django.db import OperationalError, connections

REFUSED, UNHEARD, KILLED = KINDS = ("commit refused", "commit unheard", "killed after commit")


class Killed(BaseException):
    """The process is gone, so no `except Exception` gets to tidy up."""


class Injected(OperationalError):
    pass


class Failure:
    """It strikes at the commit after `spared` others. A write outside any transaction is a commit too."""

    def __init__(self, kind, spared):
        self.kind, self.spared, self.struck = kind, spared, False

    @contextmanager
    def armed(self):
        connection = connections["default"]
        commit = connection.commit

        def lone_write(execute, sql, *rest):
            if connection.in_atomic_block or not sql.lstrip().upper().startswith(("INSERT", "UPDATE", "DELETE")):
                return execute(sql, *rest)
            return self._commit(lambda: execute(sql, *rest))

        connection.commit = lambda: self._commit(commit)
        try:
            with connection.execute_wrapper(lone_write):
                yield
        except (Killed, Injected):
            pass
        finally:
            del connection.commit

    def _commit(self, commit):
        self.spared -= 1
        if self.spared != -1:
            return commit()
        self.struck = True
        if self.kind != REFUSED:
            commit()
        raise Killed if self.kind == KILLED else Injected(self.kind)
