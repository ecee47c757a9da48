"""What a player's pages say of a dated match."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from plantleague.worker.drain import sweep
from tests.leagues.arranging.fixtures import TUESDAY, WEDNESDAY, Dated, meets_at
from tests.leagues.dated.clubs import clock_at, weekly
from tests.leagues.dated.passing import RULE_FALLS, kept_up
from tests.support.events import byes
from tests.support.visitors import Visitor, errors, words


@pytest.fixture(autouse=True)
def move_to(spring):
    with clock_at() as move:
        yield move


@pytest.fixture
def match(shop, olive, ada, bo, move_to):
    return Dated(shop, olive, [ada, bo])


def test_the_front_page_says_what_the_match_needs_next(match, ada, bo, move_to):
    bo.patch("me/", {"time_zone": "America/New_York"})
    adas, bos = Visitor(ada), Visitor(bo)
    page = adas.get("/")
    assert "Play by Sunday 20:00 GMT Propose a time" in words(page)
    assert "I'll be away" in words(page)
    assert not re.search(r"Table|Check in|role=\"timer\"", page.text)

    proposed = match.propose(ada, TUESDAY)
    assert "Waiting for bo to answer." in words(adas.get("/"))
    assert "Play by Sunday 15:00 EST ada proposes playing online. It awaits your answer." in words(bos.get("/"))

    match.accept(bo, proposed, "2027-03-02T14:00")
    assert "Agreed for Tuesday 14:00 EST, online." in words(bos.get("/"))


def test_at_a_bigger_table_an_only_answer_can_be_taken_back(shop, olive, ada, bo, cy):
    shop.league(olive, [ada, bo, cy], slug="gardens", game="plantopia")
    match = Dated(shop, olive, [ada, bo, cy], league="gardens", format="tables")
    proposed = match.propose(ada, TUESDAY)
    match.accept(bo, proposed, TUESDAY)
    assert "Take back" in words(Visitor(bo).get(match.page))

    for _ in range(2):
        page = Visitor(bo).post(f"{match.page}accept-time/", proposal=proposed["proposal"]["id"], times="")
        assert "Your answer is taken back." in words(page)

    assert "bo took back an answer." in words(Visitor(ada).get(match.page))
    assert str(ada.get("me/notices/")).count("bo took back their answer to the times proposed") == 1
    to_do = words(Visitor(olive).get("/leagues/gardens/overview/"))
    assert "Waiting for bo and cy to answer. Nothing has been heard from cy." in to_do.replace("cy and bo", "bo and cy")
    waiting = match.accept(cy, proposed, TUESDAY)
    assert (waiting["meets_at"], waiting["proposal"]["awaiting"]) == (None, ["bo"])


@pytest.mark.parametrize("on_front_page", [True, False])
def test_an_open_page_is_drawn_again_as_each_time_goes_by(match, ada, bo, move_to, on_front_page):
    match.agree(ada, bo)
    match.propose(bo, WEDNESDAY)
    visitor, path = Visitor(ada), "/" if on_front_page else match.page

    def after(time):
        tag = visitor.get(path)["ETag"]
        move_to(time)
        return words(visitor.get(path, headers={"If-None-Match": tag}))

    assert after("2027-03-02T18:00") == ""
    assert "It was agreed for Tuesday 2 March, 19:00 GMT" in after("2027-03-02T19:01")
    assert re.search("^(?!.*bo proposes).*Play by", after("2027-03-03T19:01"))
    assert "It was due by Sunday 7 March, 20:00 GMT" in after("2027-03-07T20:01")


def test_the_nearest_of_eleven_deadlines_comes_first_in_as_many_queries(shop, olive, ada, bo):
    guests = [olive.post("leagues/spring/guests/", {"name": f"Guest {n}"})["player"] for n in range(11)]
    event, visitor = weekly(shop, olive, [ada, *guests]), Visitor(ada)

    def front_page():
        visitor.get("/")
        with CaptureQueriesContext(connection) as queries:
            return words(visitor.get("/")), len(queries)

    event.pair()
    _, with_one = front_page()
    for _ in range(10):
        event.pair()
    said, with_eleven = front_page()

    assert re.findall(r"round (\d+)", said) == [str(number) for number in range(1, 12)]
    assert (
        said.index("Play by Sunday 20:00") < said.index("Later matches") < said.index("Play by Sunday 14 March, 20:00")
    )
    assert with_eleven == with_one


def test_a_bye_shows_in_its_own_week_when_every_round_is_open(shop, olive, ada, bo, cy, move_to):
    event = weekly(shop, olive, [ada, bo, cy], all_open=True)
    event.pair()
    [first], [second] = (byes(event.round(number)) for number in (1, 2))

    def idle():
        return [name for name in ("ada", "bo", "cy") if "You have no match in round" in words(Visitor(name).get("/"))]

    assert idle() == [first]
    move_to("2027-03-08T09:00")
    assert idle() == [second]


def test_a_refused_proposal_keeps_what_was_typed_and_blames_its_field(match, ada):
    visitor, path = Visitor(ada), f"{match.page}propose/"

    page = visitor.submit(path, time_1=TUESDAY, time_3="2027-03-09T19:00", note="Either.")

    assert list(errors(page)) == ["time_3"]
    assert "after the deadline, Sun 7 Mar, 20:00 GMT" in errors(page)["time_3"]
    assert f'value="{TUESDAY}"' in page.text
    assert 'value="Either."' in page.text
    assert errors(visitor.submit(path)) == {"time_1": "Give a day and a time."}


def test_a_form_means_the_zone_that_it_named(match, ada):
    ada.patch("me/", {"time_zone": "Asia/Tokyo"})

    Visitor(ada).post(f"{match.page}propose/", time_1=TUESDAY, time_zone="Europe/London")

    assert match.read(ada)["proposal"]["times"] == ["2027-03-02T19:00:00Z"]


def test_a_time_is_accepted_noted_and_cancelled_from_the_pages(match, ada, bo):
    visitor = Visitor(bo)
    visitor.submit("/account/availability/", time_zone="Asia/Kolkata", contact="bo on chat")
    old, new = (match.propose(ada, time)["proposal"] for time in (WEDNESDAY, TUESDAY))
    assert "bo can be reached at: bo on chat In Asia/Kolkata, now 5.5 hours ahead of you." in words(
        Visitor(ada).get(match.page)
    )
    assert "Wednesday 3 March, 00:30 IST Tuesday 19:00 GMT for ada" in words(visitor.get(match.page))

    def accept(proposal):
        sent = {"proposal": proposal["id"], "times": proposal["times"][0], "next": match.page}
        return words(visitor.post(f"{match.page}accept-time/", **sent))

    assert "That proposal has been replaced." in accept(old)
    assert "Agreed for Wednesday 00:30 IST, online. That is Tuesday 19:00 GMT for ada." in accept(new)
    assert meets_at(match.read(ada), TUESDAY)
    assert "You wrote: Hello" in words(visitor.submit(f"{match.page}note/", note="Hello"))
    assert "You cancelled Wed 3 Mar, 00:30. Ill" in words(visitor.submit(f"{match.page}cancel-time/", note="Ill"))


@pytest.mark.parametrize(
    ("rule", "will", "has"),
    [
        ("staff", "the league's staff decide it.", "waits for the league's staff"),
        ("both_lose", "it is a loss for (you and bo|bo and you).", "counts as a loss for (you and bo|bo and you)."),
        ("draw", "it counts as a draw.", "It was not played, so it counts as a draw."),
        ("silent_loses", "it is a loss for whoever has never answered. So far that is bo.", "bo, who never answered"),
    ],
)
def test_the_match_page_says_what_the_rule_will_do_and_has_done(match, olive, ada, cy, move_to, rule, will, has):
    olive.patch("leagues/spring/", {"unplayed": rule})
    match.propose(ada, TUESDAY)

    assert re.search(f"If it is not reported by Monday 8 March, 08:00 GMT, {will}", words(Visitor(ada).get(match.page)))
    assert "If it is not" not in words(Visitor(cy).get(match.page))
    assert "Extend the deadline" in words(Visitor(olive).get(match.page))

    move_to(RULE_FALLS)
    kept_up()
    sweep()

    page = words(Visitor(ada).get(match.page))
    assert re.search(has, page)
    assert ("Not played" in page, "Void" in page) == (rule != "staff", False)


def test_the_live_table_offers_no_claim_until_the_agreed_time_has_passed(match, ada, bo, move_to):
    visitor, table = Visitor(ada), f"{match.page}play/"
    visitor.post(f"{table}sit/")
    move_to("2027-03-01T12:00")
    assert "so nobody can be claimed as a no-show" in words(visitor.get(table))

    match.agree(ada, bo)
    assert "You agreed on Tuesday 19:00 GMT." in words(visitor.get(table))
    assert "Claim a no-show" not in words(visitor.get(table))
    assert "Your time has run out" not in words(Visitor(bo).get(table))

    move_to("2027-03-02T19:30")
    assert "Claim a no-show" in words(visitor.get(table))


def test_the_account_page_makes_and_ends_the_calendar(ada):
    visitor = Visitor(ada)

    page = visitor.post("/account/calendar/", next="/account/")

    assert ada.get("me/calendar/")["calendar"] in page.text
    assert "calendar.ics" not in visitor.post("/account/calendar/off/", next="/account/").text
