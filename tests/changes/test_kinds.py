"""The list of kinds, the services that record them and the words for them stay in step."""

import ast
import re
from collections import defaultdict
from functools import cache
from pathlib import Path

from changes.kinds import KINDS, Tell
from changes.models import FeedEntry, Notice
from collection.models import Trade
from plantleague.read_models.inbox.words import WORDS

ROOT = Path(__file__).parents[2]
SERVICES = ("collection", "matches", "leagues")
RECORDERS = {
    "Change",
    "change_record",
    "event_record",
    "league_record",
    "record",
    "_record",
    "_tell_leagues",
    "table_touch",
}
KIND = re.compile(r"[a-z_]+\.[a-z_]+")


@cache
def functions(*packages):
    paths = (path for package in packages for path in (ROOT / package).rglob("*.py") if "migrations" not in path.parts)
    trees = [ast.parse(path.read_text(encoding="utf-8")) for path in paths]
    return [node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]


def name_of(node):
    return getattr(node, "id", None) or getattr(node, "attr", None)


def calls_in(function):
    return {name_of(node.func) for node in ast.walk(function) if isinstance(node, ast.Call)}


def recorded_kinds():
    """Whatever looks like a kind, in a function that records."""
    recording = [each for each in functions(*SERVICES, "changes", "plantleague") if calls_in(each) & RECORDERS]
    texts = (node.value for each in recording for node in ast.walk(each) if isinstance(node, ast.Constant))
    # Closing a trade makes the kind from its status.
    closings = {f"trade.{status}" for status in Trade.Status.values}
    return {text for text in texts if isinstance(text, str) and KIND.fullmatch(text)} | closings


def test_every_recorded_kind_is_listed_and_every_listed_kind_is_recorded():
    assert recorded_kinds() == set(KINDS)


def test_exactly_the_kinds_that_give_a_notice_have_words():
    assert {name for name, kind in KINDS.items() if kind.tell is not Tell.NOBODY} == set(WORDS)


def test_the_manual_lists_exactly_the_kinds_that_give_a_notice():
    page = (ROOT / "docs/reference/notices.md").read_text(encoding="utf-8")
    table = page.partition("## Who is told what")[2].partition("###")[0]

    assert set(re.findall(f"`({KIND.pattern})`", table)) == set(WORDS)


def test_every_kind_fits_its_columns():
    assert max(map(len, KINDS)) <= min(model._meta.get_field("kind").max_length for model in (Notice, FeedEntry))


def test_every_service_that_opens_a_transaction_can_reach_a_record():
    called_by = defaultdict(set)
    for function in functions(*SERVICES):
        for called in calls_in(function):
            called_by[called].add(function.name)
    # Following a method by its bare name, such as `save`, would reach nearly everything.
    followed = {each.name for each in functions(*SERVICES) if "_" in each.name} | {"settle"}
    reaching, waiting = set(), ["Change", "change_record", "record"]
    while waiting:
        callers = called_by[waiting.pop()] - reaching
        reaching |= callers
        waiting += callers & followed
    services = {each.name for each in functions(*SERVICES) if "atomic" in map(name_of, each.decorator_list)}

    assert len(services) > 60
    assert services - reaching == set()
