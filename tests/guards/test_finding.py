from tests.guards.locks import locks_in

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
