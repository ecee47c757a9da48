import json
import logging
import socket
from datetime import timedelta

from django.test import Client
from django.utils import timezone
from prometheus_client.parser import text_string_to_metric_families

from accounts.players import player_named
from accounts.services import administrator_set
from matches.models import Report
from plantleague.request_logging import JsonLines
from tests.support.logs import win


def readiness():
    answer = Client().get("/readyz")
    return answer.status_code, [name for name, well in answer.json().items() if not well]


def test_readiness_and_metrics_follow_the_oldest_pending_log(shop, olive, ada, bo):
    administrator_set(player=player_named("olive"), administrator=True)

    def metrics():
        families = text_string_to_metric_families(olive.request("GET", "metrics/").text)
        return {family.name.removeprefix("plantleague_"): family.samples[0].value for family in families}

    ada.send(shop.match(olive, ada, bo), win(ada, bo))
    assert readiness() == (200, [])
    Report.objects.update(received_at=timezone.now() - timedelta(minutes=2))
    assert readiness() == (503, ["queue"])
    assert (metrics()["logs_pending"], metrics()["oldest_pending_seconds"] >= 120) == (1, True)
    shop.drain()
    assert (readiness(), metrics()["logs_pending"]) == ((200, []), 0)


def test_a_broker_that_does_not_answer_is_not_ready(database, settings):
    with socket.create_server(("127.0.0.1", 0)) as frozen:
        settings.REDIS_URL = f"redis://127.0.0.1:{frozen.getsockname()[1]}/0"
        assert readiness() == (503, ["broker"])


def test_a_failure_is_logged_with_its_request_id_and_without_the_secret_in_its_path(database, caplog, monkeypatch):
    monkeypatch.setattr("plantleague.web.views.binder.sharer_of", lambda key: 1 / 0)
    caplog.set_level(logging.INFO, "plantleague.requests")
    caplog.handler.setFormatter(JsonLines())
    client, secret = Client(raise_request_exception=False), "".join(reversed("terces"))
    answer = client.get(f"/shared/{secret}/?key={secret}", headers={"Authorization": f"Bearer {secret}"})
    failure, request = map(json.loads, caplog.text.splitlines())
    assert failure["request_id"] == request["request_id"] == answer["X-Request-ID"]
    assert (request["route"], request["status"], "ZeroDivisionError" in failure["exception"]) == (
        "shared/<str:key>/",
        500,
        True,
    )
    assert secret not in caplog.text
    ids = [
        client.get("/healthz", headers={"X-Request-ID": given})["X-Request-ID"] for given in ("from-the-proxy", "a b")
    ]
    assert (ids[0], len(ids[1])) == ("from-the-proxy", 16)
