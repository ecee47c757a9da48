"""A step or an item that fails holds up no other, and only an outage is called one."""

import sqlite3
from contextlib import closing, suppress
from datetime import timedelta

import pytest
import time_machine
from django.db import OperationalError, connection
from django.test import Client
from django.utils import timezone

from accounts.models import Attempt
from accounts.players import player_named
from accounts.services import administrator_set
from matches.models import Report, Rerank
from matches.reports import pending_logs
from plantleague.worker import drain, tasks, thread
from tests.support.logs import win

pytestmark = pytest.mark.locks

STEPS = ["matches_confirm_silent", "logs_wake_for_new_values", "trades_expire", "attempts_expire", "receipts_expire"]


def crash(*_, **__):
    raise ZeroDivisionError


def time_out(*_, **__):
    raise OperationalError("canceling statement due to lock timeout")


def faulty_query(*_, **__):
    """Each driver raises `OperationalError` for it."""
    too_many_columns = "SELECT " + ", ".join(["1"] * 2001)
    with connection.cursor() as cursor:
        cursor.execute(too_many_columns)


@pytest.mark.parametrize("failure", [crash, time_out])
@pytest.mark.parametrize("failing", STEPS[:-1])
def test_a_failing_step_skips_no_other_step_of_the_sweep(database, monkeypatch, failing, failure):
    ran = []
    for step in STEPS:
        monkeypatch.setattr(drain, step, failure if step == failing else lambda step=step, **_: ran.append(step))
    with suppress(OperationalError, ZeroDivisionError):
        drain.sweep()
    assert ran == [step for step in STEPS if step != failing]


def test_a_crashing_step_is_logged_and_the_sweep_does_its_work(database, monkeypatch, caplog):
    Attempt.objects.create(subject="old", expires_at=timezone.now())
    monkeypatch.setattr(drain, "trades_expire", crash)
    drain.sweep()
    assert (Attempt.objects.count(), "ZeroDivisionError" in caplog.text) == (0, True)


@pytest.mark.parametrize("failure", [crash, time_out])
def test_tables_are_ranked_while_replay_fails(shop, olive, ada, bo, monkeypatch, failure):
    olive.slip(shop.match(olive, ada, bo), {ada: 1, bo: 0})
    monkeypatch.setattr(drain, "logs_replay_batch", failure)
    with suppress(OperationalError, ZeroDivisionError):
        drain.drain()
    assert not Rerank.objects.exists()


class Stop(BaseException):
    pass


def test_the_drain_follows_a_failed_sweep_in_a_thread_and_in_a_worker(database, monkeypatch):
    drained, worker = [], thread.DrainThread()

    def stop(_):
        raise Stop

    monkeypatch.setattr(thread, "sweep", time_out)
    monkeypatch.setattr(thread, "drain", lambda: drained.append("thread"))
    monkeypatch.setattr(worker.woken, "wait", stop)
    with pytest.raises(Stop):
        worker.run()
    monkeypatch.setattr(tasks, "sweep", time_out)
    monkeypatch.setattr(tasks, "drain_task", lambda: drained.append("worker"))
    with suppress(OperationalError):
        tasks.sweep_task()
    assert drained == ["thread", "worker"]


def test_a_log_whose_query_fails_is_set_aside_and_the_next_is_replayed(shop, olive, ada, bo, cy, monkeypatch):
    bad, good = (sender.send(shop.match(olive, sender, bo), win(sender, bo)) for sender in (ada, cy))
    decide = pending_logs._decide
    monkeypatch.setattr(
        pending_logs, "_decide", lambda *given: faulty_query() if given[-1].pk == bad else decide(*given)
    )
    drain.drain()
    assert [Report.objects.get(pk=log).status for log in (bad, good)] == ["rejected", "valid"]


@pytest.mark.parametrize("failure", [crash, faulty_query])
def test_a_table_that_cannot_be_ranked_shows_until_it_is(shop, olive, ada, bo, monkeypatch, failure):
    administrator_set(player=player_named("olive"), administrator=True)
    olive.slip(shop.match(olive, ada, bo), {ada: 1, bo: 0})
    with monkeypatch.context() as patched:
        patched.setattr("leagues.standings.ranking.standings_advance", failure)
        drain.drain()
    answer = Client().get("/readyz")
    assert (answer.status_code, [name for name, well in answer.json().items() if not well]) == (503, ["tables"])
    assert "plantleague_tables_unrankable 1" in olive.request("GET", "metrics/").text
    with time_machine.travel(timezone.now() + timedelta(minutes=2)):
        drain.drain()
    assert Client().get("/readyz").json()["tables"]


@pytest.mark.parametrize("path", ["/api/v1/accounts/", "/sign-up/"])
def test_a_faulty_query_is_our_fault_and_not_safe_to_try_again(database, monkeypatch, path):
    monkeypatch.setattr("accounts.throttling.Throttle.count", faulty_query)
    body = {"username": "ada", "password": "moss-on-the-north-side"}
    options = {"content_type": "application/json"} if path.startswith("/api/") else {}
    answer = Client(raise_request_exception=False).post(path, body, **options)
    assert (answer.status_code, "safe to try again" in answer.text) == (500, False)


def test_a_locked_sqlite_database_is_an_outage(tmp_path):
    from common.db.outages import is_outage

    with closing(sqlite3.connect(tmp_path / "db")) as one, closing(sqlite3.connect(tmp_path / "db", timeout=0)) as two:
        one.execute("BEGIN IMMEDIATE")
        with pytest.raises(sqlite3.OperationalError) as locked:
            two.execute("BEGIN IMMEDIATE")
    wrapped = OperationalError(*locked.value.args)
    wrapped.__cause__ = locked.value
    assert is_outage(wrapped)
