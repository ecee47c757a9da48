"""Small changes that keep most of a file's structure, so that they get past its first checks."""

import copy
import json
import re

from tests.fuzzing import awkward
from tests.support.workbooks import zipped

_TOKEN = re.compile(r"\w+|\W")
_PIECES = [
    *awkward.TEXTS,
    *',;|\t"\r#x*-()[]',
    "//",
    "\ufeff",
    "\u00a0",
    "for trade:",
    "Name",
    "Qty",
    "001-089",
    "1.000",
]
_ENCODINGS = ["utf-8"] * 6 + ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"]
_XML_PLACES = [
    re.compile(pattern) for pattern in (r'(?<==")[^"]*(?=")', r"(?<=>)[^<]+", r"<[^<>]+/>", r"<(\w\S*)\b.*?</\1>")
]
_XML_VALUES = [
    *awkward.TEXTS,
    "inf",
    "1e308",
    "2147483648",
    "XFD1048576",
    "ZZZZ1",
    "s",
    "b",
    "d",
    "e",
    "_xD800_",
    "&#0;",
]


def changed_json(data, rng):
    data = copy.deepcopy(data)
    for _ in range(rng.choice((1, 1, 2, 4))):
        if not (places := list(awkward.places(data))):
            break
        place = rng.choice(places)
        parent, key = awkward.parent_of(data, place), place[-1]
        # A value from the same kind of place is well formed, and so reaches the rules.
        alike = rng.choice([each for each in places if _kind(each) == _kind(place)])
        donor = awkward.parent_of(data, alike)[alike[-1]]
        match rng.choice(("borrow", "borrow", "borrow", "remove", "repeat", "spoil", "nudge")):
            case "borrow":
                parent[key] = copy.deepcopy(donor)
            case "remove":
                del parent[key]
            case "repeat" if isinstance(parent, list):
                parent[key:key] = copy.deepcopy([donor]) * rng.choice((1, 1, 2, 30))
            case "repeat":
                parent[rng.choice(awkward.TEXTS)] = parent.pop(key)
            case "nudge" if isinstance(donor, int):
                parent[key] = donor + rng.choice((-1, 1, 10, 999_999))
            case _:
                parent[key] = copy.deepcopy(rng.choice(awkward.VALUES))
    return _now_and_then_damaged(json.dumps(data).encode(), rng)


def changed_text(text, rng):
    tokens = _TOKEN.findall(text)
    for _ in range(rng.choice((1, 1, 2, 4))):
        at, piece = rng.randrange(len(tokens) + 1), rng.choice(rng.choice((_PIECES, tokens or _PIECES)))
        tokens[at : at + rng.choice((0, 1, 1, 3))] = [piece] * rng.choice(
            (0, 1, 1, 1, 1, 2, 300 if len(piece) < 9 else 1)
        )
    return _now_and_then_damaged("".join(tokens).encode(rng.choice(_ENCODINGS), errors="replace"), rng)


def changed_workbook(parts, rng):
    parts = {name: content.decode() for name, content in parts.items() if not re.search("theme|docProps", name)}
    for _ in range(rng.choice((1, 1, 2, 4))):
        name = rng.choices(list(parts), [9 if re.search("sheet1|content.xml", name) else 1 for name in parts])[0]
        xml = parts[name]
        if found := list(rng.choice(_XML_PLACES).finditer(xml)):
            old = rng.choice(found)
            new = rng.choice((rng.choice(_XML_VALUES), rng.choice(found)[0], old[0] * 2, ""))
            parts[name] = xml[: old.start()] + new + xml[old.end() :]
    return _now_and_then_damaged(zipped({name: xml.encode(errors="replace") for name, xml in parts.items()}), rng)


def _kind(place):
    return [step for step in place[-2:] if isinstance(step, str)], len(place)


def _now_and_then_damaged(data, rng):
    if rng.random() < 0.9:
        return data
    at = rng.randrange(len(data) + 1)
    return data[:at] + rng.choice((b"", rng.randbytes(1) + data[at + 1 :], b"\xff" * 4 + data[at + 4 :]))
