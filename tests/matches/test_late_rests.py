"""A Plant that was given away resting wakes if the match that rested it turns out not to count."""

import pytest

from collection.models import RestsOutdated
from matches import late_rests
from tests.support.logs import plants, win


def give(giver, receiver):
    giver.post(f"collections/{giver}/gifts/", {"to": receiver, "number": "001"})


@pytest.fixture
def passed_on(shop, olive, ada, bo, cy):
    """A reported match of ada's, whose 001 has since gone through bo to olive."""
    bo.enter({"001": 0}, mode="set")
    match = shop.match(olive, ada, cy)
    shop.replayed(ada, match, win(ada, cy))
    give(ada, bo)
    give(bo, olive)
    assert olive.resting() == ["001"]
    return match


@pytest.mark.parametrize("confirmed", [False, True])
def test_a_void_wakes_it_with_whoever_has_it(shop, olive, ada, cy, passed_on, confirmed):
    if confirmed:
        cy.post(f"matches/{passed_on}/confirm/")
    olive.void(passed_on)
    shop.drain()
    ada.enter({"001": 1})
    assert (ada.resting(), olive.resting(), RestsOutdated.objects.count()) == ([], [], 0)


@pytest.mark.parametrize(("run", "resting"), [(0, ["001"]), (1, [])])
def test_a_correction_wakes_it_unless_it_still_played(shop, olive, ada, cy, passed_on, run, resting):
    cy.post(f"matches/{passed_on}/confirm/")
    olive.slip(passed_on, {ada: 0, cy: 1}, plants={"ada": [plants(run)]}, reason="Misread.")
    shop.drain()
    assert olive.resting() == resting


def test_voiding_another_match_leaves_it_resting(shop, olive, ada, bo, cy):
    bo.enter({"001": 0}, mode="set")
    other, match = shop.match(olive, ada, cy), shop.match(olive, ada, cy)
    shop.replayed(ada, match, win(ada, cy))
    give(ada, bo)
    olive.void(other)
    shop.drain()
    assert bo.resting() == ["001"]


def test_a_later_log_that_played_it_is_flagged_once_it_is_known_to_rest(shop, olive, ada, bo, cy):
    bo.enter({"001": 0}, mode="set")
    late = shop.match(olive, ada, cy)
    give(ada, bo)
    olive.post("leagues/spring/members/")
    olive.enter(dict.fromkeys(plants(0), 1))
    later = shop.match(olive, bo, olive)
    shop.settle(later, bo, olive, win(bo, olive))
    shop.settle(late, ada, cy, win(ada, cy))
    assert [flag["code"] for flag in olive.match(later)["flags"]] == ["now_illegal"]


def test_a_crash_keeps_the_work_for_later(olive, passed_on, monkeypatch):
    olive.void(passed_on)
    with monkeypatch.context() as broken:
        broken.setattr(late_rests, "reported_steps", None)
        late_rests.rests_follow()
    assert olive.resting() == ["001"]
    late_rests.rests_follow()
    assert olive.resting() == []
