"""Installing as a user would, into a clean environment outside the checkout."""

import re
import subprocess
import sys
from contextlib import suppress

import httpx
import pytest

from tests.support.people import Person
from tests.support.processes import ROOT, clean_environment, free_port, kill, shop_at, wait_until

pytestmark = pytest.mark.install


def uv(*arguments):
    subprocess.run([sys.executable, "-m", "uv", "--quiet", *map(str, arguments)], check=True, cwd=ROOT)


def from_wheel(folder):
    """By way of the source archive, so that neither can leave a file out."""
    uv("build", "--out-dir", folder)
    return next(folder.glob("*.whl"))


def from_git(folder):
    return f"git+{ROOT.as_uri()}"


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    """Shared, because playing the demo's season is the slow part."""
    return tmp_path_factory.mktemp("data")


@pytest.fixture(params=[from_wheel, from_git])
def demo(request, tmp_path, data):
    uv("venv", "--python", sys.executable, tmp_path / "venv")
    uv(
        "pip",
        "install",
        "--python",
        tmp_path / "venv",
        "-c",
        ROOT / "requirements.txt",
        request.param(tmp_path / "dist"),
    )
    port, environment = free_port(), clean_environment(data, PYTHONPATH="")
    command = [tmp_path / "venv/bin/plantleague", "serve", "--demo", "--port", str(port)]
    server = subprocess.Popen(command, env=environment, cwd=tmp_path, start_new_session=True)

    def answers():
        assert server.poll() is None, "The server stopped"
        with suppress(httpx.TransportError):
            return httpx.get(f"http://127.0.0.1:{port}/readyz", trust_env=False).raise_for_status()

    try:
        wait_until(answers, seconds=180)
        with shop_at(f"http://127.0.0.1:{port}") as shop:
            yield shop
    finally:
        kill(server)


def test_the_demo_has_its_pages_styles_and_editions(demo):
    client = demo.transport.client
    paths = ("/", "/leagues/demo/", "/events/7/tv/", "/logs/1/", "/logs/30/", "/api/v1/docs/")
    pages = [client.get(path).raise_for_status().text for path in paths]
    linked = {link for page in pages for link in re.findall(r'"(/static/[^"#]+)', page)}
    assert any("swagger" in link for link in linked)
    static = ROOT / "plantleague/static"
    ours = {f"/static/{file.relative_to(static).as_posix()}" for file in static.rglob("*.*")}
    assert [link for link in sorted(linked | ours) if client.get(link).status_code != 200] == []

    token = demo.anonymous.post("tokens/", {"username": "fern", "password": "greenhouse-demo"})["token"]
    fern = Person(demo.transport, "fern", token)
    editions = {
        each["slug"]: len(fern.get(f"editions/{each['slug']}/")["cards"]) for each in fern.get("editions/")["results"]
    }
    assert editions == {"sample": 89, "plantopia-classic": 33, "plantopia-2024": 33}
    assert client.get("/api/v1/schema/").json()["paths"]
