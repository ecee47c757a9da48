"""A pytest plugin that runs the guards' tests once as they are, and then again without each guard."""

from difflib import SequenceMatcher

import pytest
from pytest_django.plugin import blocking_manager_key

from tests.guards.constraints import constraints_in_database
from tests.guards.locks import locks_in_source, racers_watched


class Removal:
    def __init__(self, only):
        self.only, self.failures = only, []

    def pytest_collectreport(self, report):
        if report.failed:
            print(report.longreprtext)

    def pytest_runtest_logreport(self, report):
        if report.failed:
            self.failures.append(report)

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session):
        reached = self._learn(session)
        for report in self.failures:
            print(f"{report.nodeid} fails with nothing taken away:\n{report.longreprtext}")
        if session.testsfailed:
            return True
        with session.config.stash[blocking_manager_key].unblock():
            kinds = {
                "locks": {lock: [t for t in reached if lock.is_among(reached[t])] for lock in locks_in_source()},
                "constraints": {each: _likeliest_first(each, session.items) for each in constraints_in_database()},
            }
            missed = {
                kind: {
                    guard: self._is_missed(guard, tests) for guard, tests in guards.items() if self.only in str(guard)
                }
                for kind, guards in kinds.items()
            }
        for kind, guards in missed.items():
            print(f"Taking one away fails a test for {sum(guards.values())} of the {len(guards)} {kind}.")
        idle = [guard for guards in missed.values() for guard, is_missed in guards.items() if not is_missed]
        for guard in idle:
            print(f"No test misses {guard}")
        session.testsfailed = len(idle)
        return True

    def _learn(self, session):
        """The lines that led to a lock in each test's race."""
        reached = {}
        for test in session.items:
            with racers_watched() as reached[test]:
                self._fails(test)
        return reached

    def _is_missed(self, guard, tests):
        with guard.taken_away():
            witness = next(filter(self._fails, tests), None)
        print(f"{guard}: {witness.name if witness else 'NOT MISSED'}", flush=True)
        return witness is not None

    def _fails(self, test):
        earlier = len(self.failures)
        # With the session as what comes next, its database outlives the test.
        test.ihook.pytest_runtest_protocol(item=test, nextitem=test.session)
        return len(self.failures) > earlier


def _likeliest_first(constraint, tests):
    def likeness(test):
        return SequenceMatcher(None, constraint.name, test.name.lower().partition("[")[2]).ratio()

    return sorted((test for test in tests if test.path.name == "test_constraints.py"), key=likeness, reverse=True)
