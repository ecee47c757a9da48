"""Each player notes their own Plants, so a result knows more than either slip."""

import pytest

from tests.support.logs import plants, win

pytestmark = pytest.mark.locks


@pytest.mark.parametrize("league", ["spring", None])
def test_the_slip_that_settled_a_match_can_be_sent_again(shop, ada, bo, league):
    match = shop.match(ada, ada, bo, league=league, cycle=True)
    ada.slip(match, {ada: 1, bo: 0}, plants={"ada": [plants(0)]})
    answers = [bo.slip(match, {ada: 1, bo: 0}, plants={"bo": [plants(1)]}, reason="Sent twice.") for _ in range(2)]
    assert answers[0] == answers[1]
    assert [report["correction_reason"] for report in ada.match(match)["reported"]] == ["", ""]


def test_an_organisers_slip_with_some_of_the_plants_keeps_the_others(shop, olive, ada, bo):
    match = shop.match(olive, ada, bo)
    olive.slip(match, {ada: 1, bo: 0}, plants={"ada": [plants(0)], "bo": [plants(1)]})
    olive.slip(match, {ada: 1, bo: 0}, plants={"bo": [plants(1)[::-1]]}, reason="From the paper slip.")
    assert (ada.resting(), bo.resting()) == (plants(0), plants(1))


@pytest.mark.parametrize("reason", ["", "Sent twice."])
@pytest.mark.parametrize("league", ["spring", None])
def test_a_slip_that_settled_a_log_with_other_plants_can_be_sent_again(shop, ada, bo, league, reason):
    match = shop.match(ada, ada, bo, league=league, cycle=True)
    shop.replayed(ada, match, win(ada, bo))
    answers = [bo.slip(match, {ada: 1, bo: 0}, plants={"bo": [plants(3)]}, reason=reason) for _ in range(2)]
    assert not any(report["correction_reason"] for report in ada.match(match)["reported"])
    assert (answers[0]["status"], answers[1]) == ("settled", answers[0])
