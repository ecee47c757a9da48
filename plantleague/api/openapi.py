"""The OpenAPI document, made from the same types that check requests."""

import inspect
import re
from collections.abc import Callable
from functools import cache
from http import HTTPStatus
from importlib.metadata import version
from importlib.resources import files
from types import NoneType, UnionType
from typing import Any, get_args

import msgspec
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from plantleague.api import idempotency
from plantleague.api.inputs import may_be_empty
from plantleague.api.operations import Operation
from plantleague.api.routes import OPERATIONS
from plantleague.api.schemas import schemas_of
from plantleague.http import problems
from plantleague.read_models.problems import Problem

_PATH_PART = re.compile(r"<(\w+):(\w+)>")
_INTRODUCTION = (
    "Make an account with `POST accounts/`, then give its token to **Authorize**. "
    "Errors are `application/problem+json`, with a stable `code` and a `detail` for people."
)

SchemaOf = Callable[[Any], dict[str, Any]]


@require_safe
def schema_view(request: HttpRequest) -> HttpResponse:
    return HttpResponse(msgspec.json.encode(document()), content_type="application/json")


@cache
def document() -> dict[str, Any]:
    schemas, components = schemas_of([Problem, *(t for each in OPERATIONS for t in _types(each))])
    schema_of = schemas.__getitem__
    common = _error_codes()["common"]
    paths: dict[str, dict[str, Any]] = {}
    for operation in OPERATIONS:
        path = "/api/v1/" + _PATH_PART.sub(r"{\2}", operation.path)
        paths.setdefault(path, {})[operation.method.lower()] = _described(operation, schema_of, components)
    paths["/api/v1/stream/"] = {"get": _stream(schema_of)}
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "plantleague",
            "version": version("plantleague"),
            "description": f"{_INTRODUCTION} Any route can give these common codes: {_ticked(common)}.",
            "x-error-codes": common,
        },
        "paths": paths,
        "components": {
            "schemas": components,
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def _stream(schema_of: SchemaOf) -> dict[str, Any]:
    """The one route that no handler answers, since the server itself keeps it open."""
    events = {"text/event-stream": {"schema": {"type": "string"}}}
    return {
        "operationId": "open_stream",
        "tags": ["stream"],
        "summary": "Hear whenever something that concerns you changes",
        "description": "Server-sent events: `ready` once it is subscribed, and then `change`, with topics as its data.",
        "security": [{"token": []}],
        "parameters": [],
        "responses": {
            "200": {"description": "It stays open", "content": events},
            "204": {"description": "This server has no streams"},
            "default": _refusal("open_stream", schema_of),
        },
    }


def _types(operation: Operation) -> list[Any]:
    named = (*_body_types(operation), operation.hints.get("query"), operation.answer_type)
    return [type_ for type_ in named if type_ is not None]


def _body_types(operation: Operation) -> tuple[Any, ...]:
    """A union is taken apart, because msgspec describes one only if its members are tagged."""
    body = operation.documented_body or operation.hints.get("body") or operation.hints.get("form")
    return () if body is None else get_args(body) if isinstance(body, UnionType) else (body,)


def _has_required_fields(body: Any) -> bool:
    is_struct = isinstance(body, type) and issubclass(body, msgspec.Struct)
    return not is_struct or any(field.required for field in msgspec.structs.fields(body))


def _described(operation: Operation, schema_of: SchemaOf, components: dict[str, Any]) -> dict[str, Any]:
    summary, _, description = (inspect.getdoc(operation.handler) or "").partition("\n\n")
    described = {
        "operationId": operation.handler.__name__,
        "tags": [operation.tag],
        "summary": summary,
        "description": description,
        "security": [] if operation.is_open else [{"token": []}, *([{}] if operation.is_public else [])],
        "parameters": _parameters(operation, schema_of, components),
        "responses": _responses(operation, schema_of),
    }
    if bodies := [schema_of(body) for body in _body_types(operation)]:
        media_type = "multipart/form-data" if "form" in operation.hints else "application/json"
        content = {"schema": {"oneOf": bodies} if bodies[1:] else bodies[0], "example": operation.example}
        # A body whose fields are all optional may be left out.
        needed = "body" not in operation.hints or any(map(_has_required_fields, _body_types(operation)))
        described["requestBody"] = {"required": needed, "content": {media_type: content}}
    return described


def _parameters(operation: Operation, schema_of: SchemaOf, components: dict[str, Any]) -> list[dict[str, Any]]:
    parameters: list[dict[str, Any]] = [
        {
            "name": name,
            "in": "path",
            "required": True,
            "schema": {"type": "integer" if kind == "id" else "string"},
        }
        for kind, name in _PATH_PART.findall(operation.path)
    ]
    if query := operation.hints.get("query"):
        fields = components[schema_of(query)["$ref"].rpartition("/")[2]]
        parameters += [
            {"name": name, "in": "query", "required": name in fields["required"], "schema": schema}
            | ({"allowEmptyValue": True} if may_be_empty(query, name) else {})
            for name, schema in fields["properties"].items()
        ]
    if operation.method == "POST" and not operation.is_open:
        key = {"type": "string", "maxLength": idempotency.MAX_KEY_CHARACTERS}
        parameters.append({"name": idempotency.HEADER, "in": "header", "schema": key})
    return parameters


def _responses(operation: Operation, schema_of: SchemaOf) -> dict[str, Any]:
    responses: dict[str, Any] = {}
    for status in operation.statuses:
        responses[str(status)] = {"description": HTTPStatus(status).phrase}
        if operation.answer_type is not NoneType and status not in (HTTPStatus.NO_CONTENT, HTTPStatus.NOT_MODIFIED):
            content = {} if operation.answer_type is bytes else {"schema": schema_of(operation.answer_type)}
            responses[str(status)]["content"] = _any_file(operation) | {operation.media_type: content}
    return responses | {"default": _refusal(operation.handler.__name__, schema_of)}


def _refusal(operation_id: str, schema_of: SchemaOf) -> dict[str, Any]:
    refusal = {problems.MEDIA_TYPE: {"schema": schema_of(Problem)}}
    codes = _error_codes()["routes"].get(operation_id, [])
    description = (
        f"A refusal. Besides the common codes: {_ticked(codes)}." if codes else "A refusal, with a common code."
    )
    return {"description": description, "content": refusal, "x-error-codes": codes}


def _any_file(operation: Operation) -> dict[str, Any]:
    """Generators pass over `*/*`, and would leave the file out."""
    file = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
    return file if operation.media_type == "*/*" else {}


@cache
def _error_codes() -> dict[str, Any]:
    """`make codes` writes the file, from what each route's code can raise."""
    codes: dict[str, Any] = msgspec.json.decode(files("plantleague.api").joinpath("error_codes.json").read_bytes())
    return codes


def _ticked(codes: list[str]) -> str:
    return ", ".join(f"`{code}`" for code in codes)
