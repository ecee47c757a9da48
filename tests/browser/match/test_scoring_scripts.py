"""The running score in JavaScript, against the cases that the engine is held to."""

import csv
import json

import pytest

from engine.plantalea import PLANTALEA
from engine.plantopia import PLANTOPIA, replay
from plantleague.web.wording.tables import time_left
from tests.support.processes import ROOT, clean_environment, serving

pytestmark = pytest.mark.browser

CASES = ROOT / "tests" / "cases"


def legal(name):
    cases = map(json.loads, (CASES / name).read_bytes().splitlines())
    return [case for case in cases if case["expect"]["valid"]]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(environment=clean_environment(tmp_path_factory.mktemp("data"))) as address:
        yield address


@pytest.fixture
def page(server, device):
    opened = device(server)
    opened.goto("/")
    return opened


def test_plantalea_scores_every_legal_case_and_writes_the_same_moves_back(page):
    rows = csv.DictReader((CASES / "plantalea-test-edition.csv").read_text(encoding="utf-8").splitlines())
    edition, cases = PLANTALEA.edition_from_rows("test", list(enumerate(rows))), legal("plantalea.jsonl")
    script = """async ([printed, logs]) => {
        const { fromLog, toLog } = await import("/static/web/games/plantalea/record.js");
        const { finalScores, scoreSeries } = await import("/static/web/games/plantalea/rules.js");
        const cards = new Map(printed.map((card) => [card.number, card]));
        return logs.map((text) => {
            const log = JSON.parse(text), match = { players: log.players, terms: { best_of: log.best_of ?? 1 } };
            const data = fromLog(log, match), series = scoreSeries(cards, data, match.terms.best_of);
            const scores = data.rounds.map((round) => round.matchups.map((each) => finalScores(cards, each)));
            return JSON.stringify({ series, scores, log: toLog(cards, data, match) });
        });
    }"""
    answers = page.evaluate(
        script, [PLANTALEA.edition_to_data(edition)["cards"], [json.dumps(c["log"]) for c in cases]]
    )
    assert len(answers) > 100
    for case, answer in zip(cases, map(json.loads, answers), strict=True):
        players, expect, series = case["log"]["players"], case["expect"], answer["series"]

        def by_seat(figures, players=players):
            return [figures[player] for player in players]

        assert ([*players, None][series["winner"]], series["wins"]) == (expect["winner"], by_seat(expect["score"]))
        assert [each["points"] for each in series["finished"]] == [by_seat(each["points"]) for each in expect["rounds"]]
        assert answer["scores"] == [list(map(by_seat, each["scores"])) for each in expect["rounds"]]
        logs = (case["log"], {**case["log"], **answer["log"]})
        assert len({PLANTALEA.moves(PLANTALEA.read_log(json.dumps(log)), edition) for log in logs}) == 1


@pytest.mark.parametrize("slug", PLANTOPIA.editions)
def test_plantopia_scores_and_places_the_gardens_of_every_legal_case(page, slug):
    edition = PLANTOPIA.editions[slug]
    cases = [c for c in legal("plantopia.jsonl") if c["log"].get("edition", PLANTOPIA.default_edition) == slug]
    tables = [list(replay(json.dumps(case["log"]), edition)["gardens"].values()) for case in cases]
    script = """async ([printed, tables]) => {
        const { placesOf, scoreGarden } = await import("/static/web/games/plantopia/rules.js");
        const cards = new Map(printed.map((card) => [card.id, card]));
        return tables.map((gardens) => gardens.map((garden) => scoreGarden(cards, garden)))
            .map((scored) => [scored.map((each) => each.score), placesOf(scored)]);
    }"""
    answers = page.evaluate(script, [PLANTOPIA.edition_to_data(edition)["cards"], tables])
    assert len(answers) > 20
    for case, answer in zip(cases, answers, strict=True):
        assert answer == [
            [case["expect"][key][player] for player in case["log"]["players"]] for key in ("scores", "places")
        ]


def test_a_clock_is_worded_as_the_server_words_it(page):
    lengths = [59, 5999, 6000, 172_799, 172_800, 599_148]
    shown = page.evaluate(
        """async (lengths) => {
          document.body.innerHTML = lengths.map((left) => `<p class="clock" data-left="${left}"></p>`).join("");
          (await import("/static/web/js/clock.js")).showClocks();
          return [...document.querySelectorAll(".clock")].map((clock) => clock.textContent);
        }""",
        lengths,
    )
    assert shown == [f"{time_left(seconds)} paused" for seconds in lengths]
