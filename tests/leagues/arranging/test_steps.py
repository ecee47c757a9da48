"""Proposing, accepting, moving and cancelling."""

from functools import partial

import pytest

from leagues.arranging.state import answered_by
from leagues.arranging.steps import MOST_NOTES, MOST_PROPOSALS
from leagues.models import Fixture
from tests.changes.inboxes import latest
from tests.leagues.arranging.fixtures import THURSDAY, TUESDAY, WEDNESDAY, Dated, meets_at
from tests.support.races import at_once, locks_off

pytestmark = pytest.mark.locks


def kinds(arrangement):
    return [step["kind"] for step in arrangement["steps"]]


def test_a_time_is_proposed_and_accepted_each_on_their_own_clock(match, ada, bo, cy):
    bo.patch("me/", {"time_zone": "America/New_York"})
    Fixture.objects.update(next_at=None)

    proposed = match.propose(ada, WEDNESDAY, TUESDAY, place="the fern  shop", note="Either suits.")

    assert proposed["proposal"]["times"] == ["2027-03-02T19:00:00Z", "2027-03-03T19:00:00Z"]
    assert (proposed["proposal"]["awaiting"], proposed["meets_at"]) == (["bo"], None)
    assert latest(bo)["text"] == (
        "ada proposed playing your match on Tue 2 Mar, 14:00 EST or Wed 3 Mar, 14:00 EST, at The Fern Shop. "
        "They added a note."
    )
    assert len(answered_by([match.id])[match.id]) == 1

    agreed = match.accept(bo, proposed, "2027-03-03T14:00")

    assert meets_at(agreed, WEDNESDAY)
    assert (agreed["place"], agreed["proposal"]) == ("The Fern Shop", None)
    assert latest(ada)["text"] == "bo accepted, so your match was agreed for Wed 3 Mar, 19:00 GMT, at The Fern Shop."
    assert meets_at(cy.match(match.id), WEDNESDAY)
    assert cy.match(match.id)["due_at"] == "2027-03-07T20:00:00Z"
    assert Fixture.objects.get().next_at is not None


def test_the_agreed_time_stands_until_another_is_agreed_or_it_is_cancelled(match, ada, bo):
    match.agree(ada, bo)

    moving = match.propose(bo, WEDNESDAY)
    assert meets_at(moving, TUESDAY)
    assert latest(ada)["text"] == "bo proposed moving your match to Wed 3 Mar, 19:00 GMT, online."

    assert meets_at(match.cancel(ada, proposal=moving["proposal"]["id"]), TUESDAY)
    assert latest(bo)["text"] == "ada turned down the times proposed for your match."
    assert meets_at(match.agree(bo, ada, THURSDAY), THURSDAY)

    Fixture.objects.update(next_at=None)
    assert match.cancel(ada, note="I am ill.")["meets_at"] is None
    assert (
        latest(bo)["text"] == "ada cancelled Thu 4 Mar, 19:00 GMT, the time agreed for your match. They added a note."
    )
    assert Fixture.objects.get().next_at is not None


def test_a_stale_answer_changes_nothing(match, ada, bo):
    first = match.propose(ada, TUESDAY)
    second = match.propose(ada, TUESDAY, place="The Fern Shop")

    assert "replaced" in match.accept(bo, first, TUESDAY, expect="proposal_gone")["detail"]
    match.accept(bo, second, WEDNESDAY, expect="not_proposed")
    match.accept(bo, second, TUESDAY)

    assert "has been agreed" in match.cancel(ada, proposal=second["proposal"]["id"], expect="proposal_gone")["detail"]
    match.cancel(ada, meets_at=WEDNESDAY, expect="time_moved")
    assert meets_at(match.read(ada), TUESDAY)


def test_every_request_can_be_repeated(match, ada, bo):
    for _ in range(2):
        proposed = match.propose(ada, TUESDAY, WEDNESDAY, note="Hello.")
    for _ in range(2):
        match.accept(bo, proposed, TUESDAY, note="Good.")
    match.propose(ada, TUESDAY, WEDNESDAY, note="Hello.")
    for _ in range(2):
        match.note(bo, "See you.")
    moving = match.propose(bo, THURSDAY)
    for _ in range(2):
        match.cancel(ada)
    assert match.read(ada)["proposal"] == moving["proposal"]
    for _ in range(2):
        last = match.cancel(bo, proposal=moving["proposal"]["id"])

    assert kinds(last) == ["proposed", "accepted", "agreed", "noted", "proposed", "cancelled", "cancelled"]
    assert sum(each["kind"].startswith("arrangement.") for each in bo.get("me/notices/")["results"]) == 2


def test_a_time_that_cannot_be_played_is_refused_with_the_reason(match, ada, bo, move_to):
    refused = match.propose(ada, TUESDAY, "2027-03-01T08:00", expect="time_passed")
    assert refused["errors"][0]["path"] == "/times/1"
    assert (
        "the deadline, Sun 7 Mar, 20:00 GMT"
        in match.propose(ada, "2027-03-07T20:01", expect="after_deadline")["detail"]
    )
    match.propose(ada, "soon", expect="bad_time")
    match.propose(ada, TUESDAY, time_zone="Mars/Olympus", expect="unknown_time_zone")
    assert "The Fern Shop" in match.propose(ada, TUESDAY, place="My house", expect="unknown_venue")["detail"]
    assert match.read(ada)["steps"] == []

    proposed = match.propose(ada, TUESDAY, "2027-03-07T20:00")
    move_to(WEDNESDAY)

    match.accept(bo, proposed, TUESDAY, expect="time_passed")
    assert match.read(bo)["proposal"]["times"] == ["2027-03-07T20:00:00Z"]


def test_a_skipped_time_is_refused_and_a_repeated_one_is_the_first(shop, olive, ada, bo):
    match = Dated(shop, olive, [ada, bo], round_days=60)
    match.propose(ada, "2027-03-28T01:30", expect="skipped_time")
    for player in (ada, bo):
        player.patch("me/", {"time_zone": "Australia/Sydney"})

    proposed = match.propose(ada, "2027-04-04T02:30", "2027-04-04T02:30+10:00")

    assert proposed["proposal"]["times"] == ["2027-04-03T15:30:00Z", "2027-04-03T16:30:00Z"]
    assert match.accept(bo, proposed, "2027-04-04T02:30")["meets_at"] == "2027-04-03T15:30:00Z"


def test_a_table_agrees_the_earliest_time_that_suits_all_who_can_answer(shop, olive, ada, bo, cy):
    shop.league(olive, [ada, bo, cy], slug="gardens", game="plantopia")
    guest = olive.post("leagues/gardens/guests/", {"name": "Gus"})["player"]
    match = Dated(shop, olive, [ada, bo, cy, guest], league="gardens", format="tables")
    proposed = match.propose(ada, TUESDAY, WEDNESDAY, THURSDAY)

    assert match.accept(bo, proposed, WEDNESDAY, THURSDAY)["proposal"]["awaiting"] == ["cy"]
    assert "bo can play your match" in latest(cy)["text"]
    apart = match.accept(cy, proposed, TUESDAY)
    assert (apart["meets_at"], apart["proposal"]["awaiting"]) == (None, [])

    assert meets_at(match.accept(cy, proposed, TUESDAY, WEDNESDAY, THURSDAY), WEDNESDAY)


@pytest.mark.postgres
@pytest.mark.parametrize("locked", [True, False])
def test_the_last_two_answers_at_once_agree_the_time(shop, olive, ada, bo, cy, monkeypatch, locked):
    shop.league(olive, [ada, bo, cy], slug="gardens", game="plantopia")
    match = Dated(shop, olive, [ada, bo, cy], league="gardens", format="tables")
    proposed = match.propose(ada, TUESDAY)
    if not locked:
        locks_off(monkeypatch)

    answers = (partial(match.accept, player, proposed, TUESDAY) for player in (bo, cy))
    at_once(*answers, before="INSERT INTO leagues_arrangingstep")

    assert meets_at(match.read(ada), TUESDAY) == locked


def test_against_a_guest_one_time_is_agreed_at_once(shop, olive, ada):
    guest = olive.post("leagues/spring/guests/", {"name": "Gus"})["player"]
    match = Dated(shop, olive, [ada, guest])

    match.propose(ada, TUESDAY, WEDNESDAY, expect="one_time_only")

    assert meets_at(match.propose(ada, TUESDAY), TUESDAY)


def test_notes_and_proposals_are_capped_but_a_time_can_still_be_agreed(match, ada, bo):
    match.note(ada, "x" * 281, expect=400)
    match.note(ada, " \n", expect="note_required")
    for number in range(max(MOST_NOTES, MOST_PROPOSALS)):
        match.propose(ada, f"2027-03-02T19:{number:02}", note=f"Try {number}")

    match.note(ada, "One more", expect="too_many_notes")
    match.propose(ada, WEDNESDAY, expect="too_many_proposals")
    assert meets_at(match.agree(bo, ada, THURSDAY, note="Mine still go."), THURSDAY)


def test_only_a_dated_match_that_is_still_to_play_is_arranged(shop, match, olive, ada, bo):
    undated = shop.match(olive, ada, bo)
    ada.get(f"matches/{undated}/arrangement/", expect="not_dated")
    ada.post(f"matches/{undated}/arrangement/propose/", {"times": [TUESDAY]}, expect="not_dated")
    assert (ada.match(undated)["due_at"], ada.match(undated)["meets_at"]) == (None, None)

    proposed = match.propose(ada, TUESDAY)
    ada.slip(match.id, {ada: 1, bo: 0})

    match.accept(bo, proposed, TUESDAY, expect="nothing_to_arrange")
    assert match.note(ada, "Please confirm.")["proposal"] is None
    bo.slip(match.id, {ada: 1, bo: 0})
    match.note(ada, "Thanks.", expect="nothing_to_arrange")
