"""Changed samples through every reader of files, with no crash, hang or blow-up in memory."""

from collections import Counter

import pytest
from hypothesis import given, note
from hypothesis import strategies as st

from tests.fuzzing import samples, targets
from tests.fuzzing.effort import examples
from tests.fuzzing.mutations import changed_json, changed_text, changed_workbook
from tests.support.caps import capped

VERDICTS, READINGS = {"refused", "illegal", "legal"}, {"refused", "read"}
KINDS = {
    "plantalea log": (targets.log, changed_json, samples.PLANTALEA_LOGS, 250, VERDICTS),
    "plantopia log": (targets.log, changed_json, samples.PLANTOPIA_LOGS, 150, VERDICTS),
    "card list in text": (targets.card_list, changed_text, samples.TEXT_LISTS, 200, READINGS),
    "card list in a workbook": (targets.card_list, changed_workbook, samples.WORKBOOKS, 100, READINGS),
    "plantalea edition": (targets.edition, changed_text, [samples.PLANTALEA_EDITION], 60, READINGS),
    "plantopia edition": (targets.edition, changed_json, [samples.PLANTOPIA_EDITION], 40, READINGS),
}


@pytest.mark.parametrize("kind", KINDS)
def test_a_changed_file_is_read_or_clearly_refused(kind):
    target, change, sound, count, expected = KINDS[kind]
    outcomes = Counter()

    @examples(count, shrink=False)
    @given(rng=st.randoms(use_true_random=True))
    def run(rng):
        data = change(rng.choice(sound), rng)
        note(data)
        with capped(seconds=10, megabytes=500):
            outcomes[target(data)] += 1

    run()
    print(dict(outcomes))
    assert set(outcomes) == expected
