"""The format: a zip of one JSON Lines file for each table, and a manifest."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any

import msgspec

from common.refusals import BadInput

FORMAT = 1
MANIFEST = "manifest.json"


class StoredTable(msgspec.Struct):
    columns: list[str]
    rows: int


class Manifest(msgspec.Struct):
    format: int
    version: str
    taken_at: datetime
    migrations: list[tuple[str, str]]
    """Those that had been applied, and so the shape of the tables."""
    tables: dict[str, StoredTable]


class _Versioned(msgspec.Struct):
    format: int


class Archive:
    def __init__(self, zipped: zipfile.ZipFile) -> None:
        self._zipped, text = zipped, zipped.read(MANIFEST)
        if msgspec.json.decode(text, type=_Versioned).format > FORMAT:
            raise too_new()
        self.manifest = msgspec.json.decode(text, type=Manifest)

    def rows(self, table: str) -> Iterator[list[Any]]:
        with self._zipped.open(file_of(table)) as lines:
            yield from (msgspec.json.decode(line, type=list) for line in lines)

    def check(self) -> None:
        """Read it all, which is what makes the zip's own checksums count."""
        for name, table in self.manifest.tables.items():
            if sum(len(row) == len(table.columns) for row in self.rows(name)) != table.rows:
                raise damaged(f"The table {name} is not whole.")


@contextmanager
def opened(path: Path) -> Iterator[Archive]:
    """A backup that has been read from end to end."""
    with path.open("rb") as file:
        try:
            archive = Archive(zipfile.ZipFile(file))
            archive.check()
        # What zipfile raises depends on which byte is wrong.
        except (
            zipfile.BadZipFile,
            zlib.error,
            EOFError,
            KeyError,
            OSError,
            RuntimeError,
            ValueError,
            msgspec.MsgspecError,
        ) as error:
            raise damaged(f"{str(error).strip('.')}.") from None
        yield archive


def file_of(table: str) -> str:
    return f"{table}.jsonl"


def damaged(why: str) -> BadInput:
    return BadInput("damaged_backup", f"That file is damaged, or is not a backup. Nothing was changed. {why}")


def too_new() -> BadInput:
    return BadInput("newer_backup", "A later version of plantleague made that backup. Upgrade, and restore it then.")
