"""Races between those who number a feed's entries, and between those who fold marks."""

import pytest

from changes.marks import marks_fold, marks_leave, version_of
from tests.changes.readers import Reader, record
from tests.support.races import interrupted

pytestmark = pytest.mark.postgres


def test_two_readers_number_a_change_once(ada, bo):
    slow, quick = Reader(ada), Reader(bo)
    record("first")

    def overtake():
        record("second")
        quick.read()

    interrupted(slow.read, overtake, before="UPDATE changes_feedentry")
    for reader in (slow, quick):
        reader.read()
        assert (reader.seen, reader.cursor) == (["first", "second"], 5)


def test_two_workers_who_fold_at_once_count_a_mark_once(database):
    topics = ["scope:1"]
    marks_leave(topics)
    version = version_of(topics)
    assert interrupted(marks_fold, marks_fold, before="DELETE FROM changes_mark") == [None, None]
    assert version_of(topics) == version
