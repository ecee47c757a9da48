"""Values that a database, an encoder or a parser handles badly, and ways to put them into JSON data."""

import copy

TEXTS = [
    *("", " ", "\0", "a\0", "\n", "a\n", "\ud800", "\uffff", "\u202e", "%", "_", "\\", "'", "/", "..", "=1+1"),
    # Each changes length when its case or form is changed, or passes for a digit.
    *("İ", "ß", "\ufdfa", "²", "\u0663", "\uff10\uff11\uff12"),
    *("0", "-1", "1/0", "1e999", "nan", "9" * 30, "9" * 5000, "0001-01-01T00:00+23:59", "9999-12-31T23:59-23:59"),
]
NUMBERS = [0, -1, 1, 2, 2**15, 2**31, -(2**31) - 1, 10**15, 2**63, 2**64, 10**400, 0.5, 1e308]
OTHERS = [None, True, [], [[]], [None], {}, {"": {}}]
VALUES = [*TEXTS, *NUMBERS, *OTHERS]


def places(value, path=()):
    """The steps to every value inside this one."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (*path, key)
            yield from places(value[key], (*path, key))


def parent_of(data, path):
    for step in path[:-1]:
        data = data[step]
    return data


def with_value(data, path, value):
    parent_of(data := copy.deepcopy(data), path)[path[-1]] = value
    return data


def with_key(data, path, key):
    parent = parent_of(data := copy.deepcopy(data), path)
    parent[key] = parent.pop(path[-1])
    return data


def at_the_edges(schema, components):
    """Values for a JSON Schema that sit on its bounds, or are awkward in just one part."""
    if "$ref" in schema:
        schema = components[schema["$ref"].rpartition("/")[2]]
    for option in schema.get("anyOf", ()):
        yield from at_the_edges(option, components)
    yield from schema.get("enum", ())
    match schema.get("type"):
        case "string":
            yield from TEXTS
            yield from (letter * schema.get("maxLength", 3000) for letter in ("a", "İ", "\ufdfa", "\U0001f331"))
        case "integer":
            yield from (schema[bound] for bound in ("minimum", "maximum") if bound in schema)
            yield from NUMBERS
        case "boolean":
            yield from (True, False)
        case "null":
            yield None
        case "array":
            yield []
            yield from ([item] * 2 for item in at_the_edges(schema.get("items", {}), components))
        case "object":
            for name, field in schema.get("properties", {}).items():
                yield from ({name: value} for value in at_the_edges(field, components))
