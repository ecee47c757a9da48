"""The examples in the engine's manual pages do what the pages say."""

import doctest
import re
import shlex
from pathlib import Path

import msgspec
import pytest
from click.testing import CliRunner

from engine.plantalea import PLANTALEA
from engine.plantalea.live import PlantaleaView
from engine.plantopia.live import PlantopiaView
from plantleague.cli import main
from tests.engine.plantalea.cases import CASES
from tests.engine.plantopia.logs import CASES as PLANTOPIA_CASES

DOCS = Path(__file__).parents[2] / "docs"


def blocks(page, language):
    fenced = re.findall(r"^```(\w*)\n(.*?)^```", (DOCS / page).read_text(encoding="utf-8"), re.M | re.S)
    return [text for name, text in fenced if name == language]


@pytest.fixture(autouse=True)
def _example_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("match.json").write_text(blocks("reference/plantalea.md", "json")[0], encoding="utf-8")
    Path("cards.csv").write_text(blocks("reference/plantalea.md", "csv")[0], encoding="utf-8")
    for name, text in zip(
        ("gardens.json", "moves.json", "ours.json"), blocks("reference/plantopia.md", "json"), strict=True
    ):
        Path(name).write_text(text, encoding="utf-8")


@pytest.mark.parametrize(
    "page",
    [f"reference/{name}.md" for name in ("plantalea", "plantopia", "live-engine", "lineups", "review", "standings")],
)
def test_python_examples(page):
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, page, page, 0)
    outcome = doctest.DocTestRunner().run(examples)
    assert (outcome.failed, outcome.attempted > 0) == (0, True)


@pytest.mark.parametrize(
    "session",
    blocks("reference/plantalea.md", "console") + blocks("reference/plantopia.md", "console"),
    ids=lambda text: text.split("\n")[0],
)
def test_replay_examples(session):
    command, _, output = session.partition("\n")
    assert CliRunner().invoke(main, shlex.split(command.removeprefix("$ plantleague"))).output == output


def test_the_review_example():
    assert CliRunner().invoke(main, ["review", "match.json"]).output.endswith(blocks("reference/review.md", "text")[0])


def test_the_standings_example():
    _, results, table = blocks("reference/standings.md", "")
    assert CliRunner().invoke(main, ["standings", "-"], input=results).stdout == table


def test_every_code_and_edition_column_is_documented():
    page = (DOCS / "reference/plantalea.md").read_text(encoding="utf-8")
    names = {case["expect"]["code"] for case in CASES if "code" in case["expect"]}
    assert [name for name in (*names, *PLANTALEA.edition_columns) if f"`{name}`" not in page] == []


def test_every_plantopia_code_is_documented():
    page = (DOCS / "reference/plantopia.md").read_text(encoding="utf-8")
    codes = {case["expect"]["code"] for case in PLANTOPIA_CASES if "code" in case["expect"]}
    assert [code for code in codes if f"`{code}`" not in page] == []


@pytest.mark.parametrize(("view", "name"), [(PlantaleaView, "live-engine"), (PlantopiaView, "plantopia")])
def test_every_key_and_word_of_the_live_view_is_documented(view, name):
    page = (DOCS / f"reference/{name}.md").read_text(encoding="utf-8")
    parts = [part for name, part in msgspec.json.schema(view)["$defs"].items() if name != "Transfer"]
    fields = [(key, field) for part in parts for key, field in part["properties"].items()]
    words = {word for key, field in fields if key in ("stage", "reason") for word in field["enum"]}
    assert [name for name in words | {key for key, _ in fields} if f"`{name}`" not in page] == []
