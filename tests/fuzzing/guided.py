"""The same targets under a coverage-guided fuzzer, which is not a dependency: `pip install atheris`.

python -m tests.fuzzing.guided "plantopia log" -max_total_time=300 -artifact_prefix=/tmp/
"""

import json
import sys
import tempfile
from pathlib import Path
from random import Random

import atheris

with atheris.instrument_imports(include=["engine", "common", "collection"]):
    from tests.fuzzing.mutations import changed_json, changed_text
    from tests.fuzzing.test_readers import KINDS
    from tests.support.workbooks import zipped

# A workbook is fuzzed unpacked, since a change to packed bytes only ever breaks a checksum.
_NEXT_PART = b"\n--part--\n"


def _unpacked(parts):
    return _NEXT_PART.join(name.encode() + b"\n" + xml for name, xml in parts.items() if "theme" not in name)


def _packed(data):
    parts = (part.partition(b"\n") for part in data.split(_NEXT_PART))
    return zipped({name[:100].decode("latin-1").partition("\0")[0] or "-": xml for name, _, xml in parts})


def _json_or_bytes_changed(data, most, seed):
    rng = Random(seed)
    try:
        return changed_json(json.loads(data), rng)[:most] if rng.random() < 0.6 else atheris.Mutate(data, most)
    except (ValueError, RecursionError):
        return atheris.Mutate(data, most)


def main(kind, *options):
    target, change, sound, *_ = KINDS[kind]
    run, to_bytes, mutator = lambda data: target(_packed(data)), _unpacked, {}
    if change is changed_json:
        run, to_bytes, mutator = (
            target,
            lambda data: json.dumps(data).encode(),
            {"custom_mutator": _json_or_bytes_changed},
        )
    elif change is changed_text:
        run, to_bytes = target, str.encode
    with tempfile.TemporaryDirectory() as corpus:
        for index, sample in enumerate(sound):
            (Path(corpus) / str(index)).write_bytes(to_bytes(sample))
        atheris.Setup([sys.argv[0], corpus, "-timeout=20", "-rss_limit_mb=1024", *options], run, **mutator)
        atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
