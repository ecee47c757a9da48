import pytest
from django.db import connection, transaction

from matches.cases import cases_lock
from tests.guards.locks import ROOT, locks_in

SOURCE = """
def service(league):
    lock(Lockable.LEAGUE, [league.pk])
    clock_set(league)
    case = cases.case_lock(
        league.pk
    )
    Table.objects.select_for_update().first()
    cursor.execute("SELECT 1")
    cursor.execute("SELECT pg_advisory_lock(1)")
"""


def test_each_way_to_take_a_lock_is_found(tmp_path):
    (path := tmp_path / "service.py").write_text(SOURCE)
    assert [list(lock.lines) for lock in locks_in(path)] == [[3], [5, 6, 7], [8], [10]]


@pytest.mark.postgres
def test_a_lock_that_shares_a_trip_with_reads_is_taken_away_without_them(shop, olive):
    match = shop.match(olive, "ada", "bo")

    def seats_and_locks():
        with transaction.atomic(), connection.cursor() as cursor:
            seats = cases_lock([match])[match].seats
            cursor.execute("SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND pid = pg_backend_pid()")
            return len(seats), cursor.fetchone()[0]

    [lock] = (each for each in locks_in(ROOT / "matches" / "cases.py") if each.code == "lock")
    assert seats_and_locks() == (2, 2)
    with lock.taken_away():
        assert seats_and_locks() == (2, 0)
