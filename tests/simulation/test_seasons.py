"""The short run. `python -m tests.simulation` is the long one."""

from collections import Counter

import pytest

from tests.simulation.failures import KINDS
from tests.simulation.season import SeasonFailed, run_season
from tests.simulation.tally import tally_lines

pytestmark = [pytest.mark.usefixtures("database"), pytest.mark.locks, pytest.mark.slow]

SUCCEEDED = (
    *("set up a match", "challenge", "friendly", "accept a challenge", "wager", "pair swiss", "pair tables"),
    *("log", "late log", "opponent's log", "other log", "illegal log", "slip", "confirm", "dispute", "name a log"),
    *("void", "correct", "enter", "remove", "give", "offer a trade", "accept a trade", "reset", "drain", "sweep"),
    *("withdraw a dispute", "withdraw a request", "withdraw an offer", "add a table", "remove a table", "strike out"),
    *("change scoring", "rescore", "leave", "stop playing", "rejoin", "merge", "undo a merge"),
)
ON_PAPER = {
    **{kind: ["ok"] for kind in SUCCEEDED},
    "failure in a request": KINDS,
    "failure in a worker": KINDS,
    "repeat": ["with a key", "without a key"],
    "verdict": ["valid", "replaced", "earlier_match_open"],
    "result": ["plantalea", "plantopia", "by silence", "corrected", "void"],
    "stakes": ["held", "won", "1-of-1 won", "taken back", "offer ended"],
    "deadline": ["given back"],
    "preview": ["void", "correct", "remove a table", "strike out", "rescore", "merge", "undo a merge"],
    "debt": ["owed", "cleared"],
    "rests": ["compared"],
}
SUCCEEDED_ONLINE = (
    *("verify", "choose mail", "unsubscribe", "add a webhook", "pause a webhook", "delete a webhook"),
    *("sit down", "move", "repeated move", "concede", "ask for time", "practice move", "change settings"),
)
ONLINE = {
    **{kind: ["ok"] for kind in SUCCEEDED_ONLINE},
    "mail": ["notices", "announcement"],
    "delivery": ["taken", "refused"],
    "line-up": ["as the model has it"],
    "live ending": ["won", "concession"],
    "spent move": ["prompt_spent"],
    "illegal move": ["bad_choice"],
    "by hand": ["true", "reordered"],
    "claim a match": ["ok"],
    "call a stand-in": ["ok"],
    "stand-in": ["relieved"],
    "garden table": ["after a concession"],
    "outage": ["with time left"],
    "spectator": ["sees moves"],
    "close an account": ["ok"],
}
DATED = {
    **{kind: ["ok"] for kind in ("draw", "propose a time", "accept a time", "extend a match", "be away")},
    "dated round": ["opened itself"],
    "dated outage": ["deadline moved"],
    "dated match": ["out of order"],
    "reminder": ["unarranged", "starting", "due"],
    "division": ["closed itself", "table compared"],
}


@pytest.mark.parametrize(("deck", "expected"), [("paper", ON_PAPER), ("online", ONLINE)], ids=["paper", "online"])
def test_seasons_agree_with_the_model_until_everything_has_happened(deck, expected):
    """One or two are usually enough, but any change to the product's commits deals a seed differently."""
    tally = Counter()
    for seed in range(6, 14):
        tally += run_season(seed, operations=550, deck=deck).tally
        missing = [(kind, each) for kind, outcomes in expected.items() for each in outcomes if not tally[kind, each]]
        if not missing:
            break
    print(f"Up to seed {seed}:", *tally_lines(tally), sep="\n")
    assert not missing


def test_proposed_values_agree_with_the_model():
    tally = run_season(1, operations=200, deck="printed").tally
    assert all(tally[f"{deed} values", "ok"] for deed in ("accept", "choose", "decline", "withdraw"))


def test_a_club_in_divisions_agrees_with_the_model():
    tally = Counter()
    for seed in range(1, 7):
        tally += run_season(seed, operations=400, deck="dated").tally
        if not (
            missing := [(kind, each) for kind, outcomes in DATED.items() for each in outcomes if not tally[kind, each]]
        ):
            break
    assert not missing


def test_the_model_catches_an_outage_that_counts_against_the_players(monkeypatch):
    monkeypatch.setattr("leagues.dated.uptime._deadline_credit", lambda *_: None)
    with pytest.raises(SeasonFailed, match=r"Match \d+ has \(datetime"):
        run_season(1, deck="dated")


def test_a_seed_gives_the_same_season():
    first, second = (run_season(1, operations=110, deck="online").history for _ in range(2))
    assert first == second


def test_the_model_catches_a_void_that_leaves_the_card_with_its_winner(monkeypatch):
    monkeypatch.setattr("matches.settlement.docket.wager_reverse", lambda *_, **__: set())
    with pytest.raises(SeasonFailed, match=r"(?s)Seed 3 failed at operation \d+ .*(Owned|Debts).* --seed 3 "):
        run_season(3, deck="paper")
