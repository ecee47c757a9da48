"""What the front page tells a player or an administrator is waiting for them."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.visitors import Visitor, words


def offer(match, by):
    by.post(f"matches/{match}/wager/", {"cards": {"ada": "001", "bo": "002"}})


def test_an_offer_of_a_wager_is_shown_until_a_report_ends_it(shop, olive, ada, bo):
    match = shop.match(olive, ada, bo)
    report = f"/matches/{match}/report/"
    assert "not agreed" not in words(Visitor(bo).get(report))
    offer(match, ada)
    assert f'href="/matches/{match}/#wager">ada offers a wager' in Visitor(bo).get("/").text
    assert "offers a wager" not in words(Visitor(ada).get("/"))
    assert "ada offers a wager that is not agreed" in words(Visitor(bo).get(report))
    assert "You offer a wager that is not agreed" in words(Visitor(ada).get(report))
    ada.slip(match, {ada: 1, bo: 0})
    assert not any("offers a wager" in words(Visitor(bo).get(page)) for page in ("/", report))


def test_the_queries_do_not_grow_with_challenges_and_offers(shop, ada, bo):
    visitor, counts = Visitor(bo), []
    for _ in range(3):
        for league in ("spring", None):
            offer(shop.match(ada, ada, bo, league=league), ada)
        with CaptureQueriesContext(connection) as queries:
            visitor.get("/")
        counts.append(len(queries))
    assert len(set(counts)) == 1
