import subprocess
import sys

import httpx
import pytest

from plantleague.addresses import client_address
from tests.support.processes import ROOT, clean_environment, serving

URL = "https://league.test"


def test_djangos_deployment_check_is_clean(tmp_path):
    command = [sys.executable, "manage.py", "check", "--deploy", "--fail-level", "WARNING"]
    environment = clean_environment(tmp_path, PLANTLEAGUE_URL=URL)
    done = subprocess.run(command, env=environment, cwd=ROOT, capture_output=True, text=True)
    assert "no issues (0 silenced)" in done.stdout, done.stderr


def test_the_proxys_word_on_the_scheme_is_taken(tmp_path):
    with (
        serving(environment=clean_environment(tmp_path, PLANTLEAGUE_URL=URL)) as address,
        httpx.Client(base_url=address, trust_env=False, headers={"Host": "league.test"}, timeout=30) as client,
    ):
        assert client.get("/sign-in/").headers["Location"] == f"{URL}/sign-in/"
        client.headers["X-Forwarded-Proto"] = "https"
        page = client.get("/sign-in/")
        assert ("Secure" in page.headers["Set-Cookie"], "max-age" in page.headers["Strict-Transport-Security"]) == (
            True,
            True,
        )


@pytest.mark.parametrize(("behind", "expected"), [(True, "192.0.2.1"), (False, "127.0.0.1")])
def test_only_a_proxys_own_word_on_the_client_is_taken(rf, settings, behind, expected):
    settings.BEHIND_PROXY = behind
    assert client_address(rf.get("/", headers={"X-Forwarded-For": "claimed, 192.0.2.1"})) == expected
