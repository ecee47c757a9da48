import re
import signal
import socket
import subprocess
import sys
from contextlib import suppress

import httpx
import psutil
import pytest

from tests.support.outside.streams import bearer, listening
from tests.support.people import PASSWORD, Person
from tests.support.processes import (
    ROOT,
    clean_environment,
    free_port,
    kill,
    quick_environment,
    run_command,
    serving,
    shop_at,
    wait_until,
)

pytestmark = pytest.mark.slow


def test_the_demo_says_how_to_sign_in_and_stays_apart_from_real_data(tmp_path):
    environment = clean_environment(tmp_path)
    with (
        (tmp_path / "printed").open("w") as output,
        serving("--demo", environment=environment, output=output) as address,
        shop_at(address) as shop,
    ):
        printed = (tmp_path / "printed").read_text()
        assert address in printed
        name, password = re.search(r"Sign in as (\w+) .* password (\S+)", printed).groups()
        credentials = {"username": name, "password": password}
        organiser = Person(shop.transport, name, shop.anonymous.post("tokens/", credentials)["token"])
        settled = organiser.get("matches/?league=demo&status=settled")["results"]
        assert "replayed" in {match["result"]["checked"] for match in settled}
        with httpx.Client(base_url=address, follow_redirects=True) as browser:
            for tonight in (3, 7):
                assert "Live at table" in browser.get(f"/events/{tonight}/tv/").text
            tap = {"person": "fern", "csrfmiddlewaretoken": browser.cookies["csrftoken"]}
            assert "Play live" in browser.post("/demo/", data=tap).text
        fern = shop.anonymous.post("tokens/", credentials | {"username": "fern"})["token"]
        unread = Person(shop.transport, "fern", fern).get("me/notices/?unread=true")["results"]
        assert 0 < len(unread) <= 3

    with serving(environment=environment) as address, shop_at(address) as shop:
        shop.anonymous.post("tokens/", credentials, expect=401)
        ada = shop.person("ada")
        assert ada.get("leagues/")["results"] == []
        assert run_command("administrator", "ada", environment=environment).returncode == 0
        assert ada.get("me/")["administrator"]


def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        run = run_command("serve", "--port", port, environment=clean_environment(tmp_path))
    assert (run.returncode, f"port {port}" in run.stderr, "Traceback" in run.stderr) == (1, True, False)


@pytest.mark.parametrize(
    ("command", "variables", "cause"),
    [
        ("worker", {}, "REDIS_URL"),
        ("serve --port 0", {"DATABASE_URL": "mysql://x"}, "DATABASE_URL"),
        ("worker", {"REDIS_URL": "127.0.0.1:6379"}, "redis://HOST"),
        ("administrator ada", {}, "PLANTLEAGUE_DATA"),
    ],
)
def test_a_missing_or_wrong_variable_is_named(tmp_path, command, variables, cause):
    run = run_command(*command.split(), environment=clean_environment(tmp_path, **variables))
    assert (run.returncode, cause in run.stderr, "Traceback" in run.stderr) == (1, True, False)


@pytest.mark.postgres
def test_a_body_sent_in_chunks_is_read(hosted):
    with serving(environment=hosted) as address, shop_at(address) as shop:
        chunks = iter([b'{"username": "ada", ', b'"password": "moss-on-the-north-side"}'])
        assert shop.transport.client.post("/api/v1/accounts/", content=chunks).status_code == 201


def stops_in_order(environment, log, stop):
    """Started with few files allowed, and stopped with a stream open and a request half sent. Gives its exit code."""
    port = free_port()
    command = ["sh", "-c", 'ulimit -Sn 256; exec "$@"', "sh", sys.executable, "-m", "plantleague", "serve"]
    with log.open("w") as errors:
        server = subprocess.Popen(
            [*command, "--port", str(port)], env=environment, cwd=ROOT, stderr=errors, start_new_session=True
        )
    try:
        with shop_at(f"http://127.0.0.1:{port}") as shop:

            def answers():
                with suppress(httpx.TransportError):
                    return shop.transport.client.get("/healthz").is_success

            wait_until(answers)
            family = [psutil.Process(server.pid), *psutil.Process(server.pid).children()]
            assert max(each.rlimit(psutil.RLIMIT_NOFILE)[0] for each in family) > 256
            body = f'{{"username": "bo", "password": "{PASSWORD}"}}'
            head = f"POST /api/v1/accounts/ HTTP/1.1\r\nHost: x\r\nContent-Length: {len(body)}\r\n"
            with (
                listening(shop.transport.client, headers=bearer(shop.person("ada"))) as stream,
                socket.create_connection(("127.0.0.1", port), timeout=30) as line,
            ):
                line.sendall(f"{head}Expect: 100-continue\r\n\r\n".encode())
                assert line.recv(100).startswith(b"HTTP/1.1 100")
                server.send_signal(stop)
                assert stream.next() is None
                line.sendall(body.encode())
                assert line.recv(100).startswith(b"HTTP/1.1 201")
        code = server.wait(30)
    finally:
        kill(server)
    assert log.read_text() == ""
    return code


@pytest.mark.skipif(sys.platform != "linux", reason="It reads another process's limits")
class TestStopping:
    def test_one_process_ends_its_streams_and_finishes_its_requests(self, tmp_path):
        assert stops_in_order(quick_environment(tmp_path), tmp_path / "errors", signal.SIGINT) == 0

    @pytest.mark.postgres
    def test_several_processes_do_the_same(self, hosted, tmp_path):
        stops_in_order(hosted, tmp_path / "errors", signal.SIGTERM)
