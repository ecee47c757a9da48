"""JSON Schemas of the API's types, in the form that client generators can read."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import msgspec

from engine.games import LIVE_GAMES
from plantleague.read_models.verdicts import VERDICT_TYPES

Schema = dict[str, Any]

REFERENCE = "#/components/schemas/"


def schemas_of(types: Iterable[Any]) -> tuple[dict[Any, Schema], dict[str, Schema]]:
    """The schema of each type, and the components that they refer to, by name."""
    wanted = list(dict.fromkeys([*types, *VERDICT_TYPES]))
    schemas, components = _described(wanted)
    by_type = dict(zip(wanted, schemas, strict=True))
    views = [_view_added(game, live.view_type, components) for game, live in LIVE_GAMES.items()]
    # msgspec describes a union only if its members are tagged.
    components["LogDetail"]["properties"]["verdict"]["anyOf"] = [*map(by_type.get, VERDICT_TYPES), {"type": "null"}]
    components["TableState"]["properties"]["view"]["anyOf"] = [*views, {"type": "null"}]
    return by_type, {name: {**schema, "title": name} for name, schema in components.items()}


def _described(types: list[Any], renamed: Mapping[str, str] = {}) -> tuple[list[Schema], dict[str, Schema]]:
    def name_of(key: str) -> str:
        return renamed.get(key) or _name(key)

    schemas, components = _plain(msgspec.json.schema_components(types, ref_template=REFERENCE + "{name}"), name_of)
    return schemas, {name_of(key): schema for key, schema in components.items()}


def _view_added(game: str, view_type: type, components: dict[str, Schema]) -> Schema:
    """A part whose name is taken gets its game's before it, so that adding a game renames nothing in a client."""
    _, parts = _described([view_type])
    clashing = {name: game.title() + name for name, part in parts.items() if components.get(name, part) != part}
    [schema], parts = _described([view_type], clashing)
    components.update(parts)
    return schema


def _name(key: str) -> str:
    """msgspec tells types of one name apart by their whole paths, which would publish the layout of our modules."""
    if page := re.fullmatch(r"Page_(\w+)_", key):
        return f"{page[1]}Page"
    *path, name = key.split(".")
    return name if not path else "".join(word[0].upper() + word[1:] for word in path[-1].split("_")) + name


def _plain(part: Any, name_of: Callable[[str], str]) -> Any:
    if isinstance(part, list | tuple):
        return [_plain(each, name_of) for each in part]
    if not isinstance(part, dict):
        return part
    schema = {key: _plain(value, name_of) for key, value in part.items()}
    if "$ref" in schema:
        schema["$ref"] = REFERENCE + name_of(schema["$ref"].removeprefix(REFERENCE))
    if schema.get("items") is False:
        # `maxItems` says the same, and generators want a schema here.
        schema["items"] = schema["prefixItems"][-1]
    if schema.get("type") == "array":
        schema.setdefault("items", {})
    if schema.pop("contentEncoding", None):
        # msgspec describes bytes as base64, but in a form they are a file.
        schema["format"] = "binary"
    return schema
