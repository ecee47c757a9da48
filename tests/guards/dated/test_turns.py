"""As `tests.guards.test_turns`, for dated rounds and divisions. The sweep and the beat take their turns too."""

from collections import Counter

import pytest

from changes.models import Notice
from leagues.dated.sweeping import dated_sweep
from leagues.dated.uptime import uptime_beat
from leagues.models import Entry, Fixture, Round
from tests.guards.test_turns import ADA_WINS, AGAIN, CLOSE, CLOSE_LEAGUE, EVENT, LEAGUE, MATCH, request_in, stored
from tests.leagues.dated.clubs import clock_at, weekly
from tests.leagues.dated.passing import RULE_FALLS, kept_up
from tests.support.events import table_of
from tests.support.people import PASSWORD
from tests.support.races import COMMIT, interrupted

pytestmark = [pytest.mark.postgres, pytest.mark.slow]

TUESDAY, WEDNESDAY = "2027-03-02T19:00", "2027-03-03T19:00"
LATE, LATER, LATEST = "2027-03-09T19:00", "2027-03-10T19:00", "2027-03-11T19:00"
"""After the first round's deadline, and within the second round."""


def four(shop, spring):
    spring.olive.post(f"{LEAGUE}members/")
    return {}


def drawn(shop, spring):
    four(shop, spring)
    spring.olive.post(f"{LEAGUE}divisions/", DRAW[1])
    return {}


def opens_itself(shop, spring):
    return {"event": weekly(shop, spring.olive, ["ada", "bo"], auto_rounds=True).id}


def paired(shop, spring, **settings):
    """Ada meets Bo in the first round of three."""
    four(shop, spring)
    seeded = ["ada", "cy", "olive", "bo"]
    spring.night = weekly(shop, spring.olive, seeded, **settings)
    spring.night.seed(*seeded)
    return {"event": spring.night.id, "match": table_of(spring.night.pair(), "ada")["match"]}


def all_open(shop, spring):
    """Bo meets Cy in the second round."""
    return paired(shop, spring, all_open=True) | {"match": table_of(spring.night.round(2), "bo")["match"]}


def overdue(shop, spring):
    spring.olive.patch(LEAGUE, {"unplayed": "both_lose"})
    parts = paired(shop, spring)
    spring.move_clock(RULE_FALLS)
    kept_up()
    return parts


def proposed(shop, spring):
    return _with_proposal(spring, paired(shop, spring), TUESDAY)


def move_proposed(shop, spring):
    parts = proposed(shop, spring)
    assert request_in(spring, parts, *accept(TUESDAY))() == "ok"
    return _with_proposal(spring, parts, WEDNESDAY)


def extended(shop, spring):
    parts = paired(shop, spring)
    assert request_in(spring, parts, *extend(MATCH, LATEST))() == "ok"
    return _with_proposal(spring, parts, LATER)


def put_off(shop, spring):
    """Ada is away for the first round, and offers a time in the second."""
    parts = paired(shop, spring)
    assert request_in(spring, parts, *away(1))() == "ok"
    return _with_proposal(spring, parts, LATER)


def _with_proposal(spring, parts, time):
    answer = spring.ada.post(f"matches/{parts['match']}/arrangement/propose/", {"times": [time]})
    return parts | {"proposal": answer["proposal"]["id"]}


def accept(time):
    return f"bo POST {TALK}accept/", {"proposal": "<proposal>", "times": [time]}


def away(number):
    return f"ada POST {AWAY}", {"round": number}


def extend(path, due_at):
    return f"olive POST {path}deadline/", {"due_at": due_at}


TALK, AWAY, ROUND = f"{MATCH}arrangement/", f"{EVENT}entries/ada/away/", f"{EVENT}rounds/1/"
TAKE_BACK, BACK = (f"ada POST {TALK}cancel/", {"proposal": "<proposal>"}), (f"ada DELETE {AWAY}1/",)
REPORT, HOLIDAY = (f"bo POST {MATCH}result/", ADA_WINS), (f"olive PATCH {EVENT}", {"skip_dates": ["2027-03-10"]})
DRAW = (f"olive POST {LEAGUE}divisions/", {"divisions": 2, "promoted": 1})

TURNS = [
    (paired, (f"ada POST {TALK}propose/", {"times": [TUESDAY]}), AGAIN, "ok"),
    (paired, (f"ada POST {TALK}note/", {"note": "I can bring both decks."}), AGAIN, "ok"),
    (proposed, TAKE_BACK, accept(TUESDAY), "proposal_gone"),
    (proposed, accept(TUESDAY), TAKE_BACK, "proposal_gone"),
    (proposed, accept(TUESDAY), ("ada PUT me/closure/", {"password": PASSWORD}), "ok"),
    (move_proposed, accept(WEDNESDAY), (f"ada POST {TALK}cancel/", {"meets_at": TUESDAY}), "time_moved"),
    (paired, away(2), away(3), "ok"),
    (put_off, away(2), BACK, "ok"),
    (put_off, accept(LATER), BACK, "before_meeting"),
    (paired, CLOSE, extend(MATCH, LATE), "event_closed"),
    (extended, accept(LATER), extend(MATCH, LATE), "before_meeting"),
    (paired, extend(ROUND, LATER), extend(ROUND, LATE), "not_later"),
    (paired, REPORT, extend(ROUND, LATE), "ok"),
    (all_open, (f"bo POST {MATCH}result/", {"wins": {"bo": 1, "cy": 0}}), HOLIDAY, "ok"),
    (overdue, CLOSE, dated_sweep, "ok"),
    (opens_itself, (f"olive PATCH {EVENT}", {"auto_rounds": False}), dated_sweep, "ok"),
    (opens_itself, uptime_beat, AGAIN, "ok"),
    (four, DRAW, AGAIN, "ok"),
    (drawn, CLOSE_LEAGUE, (f"olive PATCH {LEAGUE}divisions/", {"promoted": 0}), "league_closed"),
]


def action_in(spring, parts, action):
    return (lambda: action() or "ok") if callable(action) else request_in(spring, parts, *action)


def named(action):
    return action.__name__ if callable(action) else action[0] if action else "again"


def stored_with_dates():
    return stored() + Counter(
        [
            *Fixture.objects.values_list("round__number", "due_at", "meets_at"),
            *Round.objects.values_list("number", "due_at"),
            *((name, *rounds) for name, rounds in Entry.objects.values_list("player__username", "away")),
            *Notice.objects.values_list("player__username"),
        ]
    )


@pytest.mark.parametrize(
    ("scene", "first", "second", "answer"),
    TURNS,
    ids=[f"{scene.__name__}: {named(first)}, {named(second)}" for scene, first, second, _ in TURNS],
)
def test_overlapping_dated_actions_take_turns(shop, spring, rolled_back, scene, first, second, answer):
    with clock_at() as spring.move_clock:
        parts = scene(shop, spring)
        actions = [action_in(spring, parts, each) for each in (first, second or first)]
        with rolled_back():
            assert [action() for action in actions] == ["ok", answer]
            in_turn = stored_with_dates()
        assert interrupted(*actions, before=COMMIT) == ["ok", answer]
        assert stored_with_dates() == in_turn
