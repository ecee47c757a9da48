import json
import re

import jsonschema
import pytest
from django.test import Client
from openapi_spec_validator import validate

from engine.games import LIVE_GAMES
from engine.plantalea import replay
from engine.plantopia import PLANTOPIA
from plantleague.api.openapi import document
from tests.engine.plantalea import cases as plantalea
from tests.engine.plantopia import logs as plantopia
from tests.plantleague.api.error_codes import STORED, found_codes, text_of
from tests.support.events import Night
from tests.support.logs import win


@pytest.fixture(scope="module")
def schema():
    return Client().get("/api/v1/schema/").json()


def check(schema, part, value):
    jsonschema.validate(value, {**part, "components": schema["components"]})


def test_the_document_is_open_and_valid_and_every_body_has_a_fitting_example(schema):
    validate(schema)
    bodies = [op["requestBody"] for path in schema["paths"].values() for op in path.values() if "requestBody" in op]
    assert len(bodies) > 15
    for body in bodies:
        [content] = body["content"].values()
        check(schema, content["schema"], content["example"])


def test_answers_fit_their_schemas(schema, shop, olive, ada, bo):
    night = Night(shop, olive, [ada, bo], format="single_elimination", round_minutes=30)
    match = night.pair()["tables"][0]["match"]
    night.post("rounds/1/clock/", action="start")
    shop.wager(match, {ada: "060", bo: "059"})
    log = shop.settle(match, ada, bo, win(ada, bo))
    shop.replayed(bo, match, win(bo, ada))
    parts = {"matches": match, "logs": log, "leagues": "spring", "editions": "sample", "collections": "ada"}
    parts |= {"events": night.id, "rounds": 1, "players": "ada", "entries": "ada"}
    parts["webhooks"] = olive.post("leagues/spring/webhooks/", {"url": "https://bot.example/"})["id"]
    parts["practice"] = olive.post("practice/", {"game": "plantalea"})["id"]
    parts["trades"] = olive.post("trades/", {"to": "ada", "takes": {"001": 1}})["id"]
    parts["lineups"] = olive.post("lineups/", {"plants": ["001", "002", "003", "004", "005"]})["id"]
    for template, operations in schema["paths"].items():
        if "get" in operations and template != "/api/v1/stream/":
            response = olive.request("GET", re.sub(r"(\w+)/{\w+}", lambda m: f"{m[1]}/{parts[m[1]]}", template))
            answers = operations["get"]["responses"]
            content = answers.get(str(response.status_code), answers["default"])["content"]
            if described := content["*/*" if "*/*" in content else response["Content-Type"]].get("schema"):
                check(schema, described, response.json())


def test_each_games_view_fits_its_own_schema(schema, ada):
    for game, live in LIVE_GAMES.items():
        view = ada.post("practice/", {"game": game})["view"]
        check(schema, {"$ref": f"#/components/schemas/{live.view_type.__name__}"}, view)
    assert {"OwnView", "PlantopiaOwnView"} <= schema["components"]["schemas"].keys()


def test_the_reference_loads_everything_from_this_server():
    client = Client()
    links = re.findall(r'(?:src|href)="((?!data:)[^"]+)"', client.get("/api/v1/docs/").text)
    assert len(links) == 3
    for link in links:
        assert link.startswith("/static/")
        assert client.head(link).status_code == 200


def test_the_listed_error_codes_are_those_in_the_code():
    assert STORED.read_text(encoding="utf-8") == text_of(found_codes()), "Run `make codes`"


def test_a_route_lists_its_own_error_codes(schema):
    def codes(path, method):
        return set(schema["paths"][f"/api/v1/{path}"][method]["responses"]["default"]["x-error-codes"])

    assert codes("logs/{id}/", "get") == {"not_a_player", "unknown_log", "unknown_match"}
    assert {"wrong_players", "too_many_logs"} <= codes("matches/{id}/logs/", "post")
    assert {"malformed", "not_signed_in", "unavailable"} <= set(schema["info"]["x-error-codes"])


def test_every_shared_cases_verdict_has_one_of_the_described_forms(schema):
    forms = schema["components"]["schemas"]["LogDetail"]["properties"]["verdict"]["anyOf"]
    validator = jsonschema.Draft202012Validator({"oneOf": forms, "components": schema["components"]})
    for case in plantalea.CASES:
        validator.validate(replay(json.dumps(case["log"]), plantalea.CASE_EDITION))
    for case in plantopia.CASES:
        validator.validate(plantopia.verdict_on(case["log"], PLANTOPIA.editions[case["log"]["edition"]]))
    assert not validator.is_valid({"valid": True})


def test_the_document_says_which_query_values_may_be_empty():
    def empty_allowed(path, method):
        parameters = document()["paths"][f"/api/v1/{path}"][method]["parameters"]
        return {each["name"]: each.get("allowEmptyValue", False) for each in parameters if each["in"] == "query"}

    assert empty_allowed("register/", "get")["league"]
    assert not empty_allowed("practice/", "get")["finished"]
