"""The backups that an installation takes by itself, in its data folder."""

from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.db import connection, transaction
from django.utils import timezone

from plantleague.backups.writing import backup_write

NIGHTS_KEPT = 20


class Shelved(NamedTuple):
    path: Path
    taken_at: datetime


def backs_itself_up() -> bool:
    """With several machines, no one folder is the installation's."""
    return connection.vendor == "sqlite"


def backup_shelve(occasion: str) -> Path:
    _folder().mkdir(mode=0o700, exist_ok=True)
    path = _folder() / f"plantleague-{timezone.now():%Y%m%d-%H%M%S-%f}-{occasion}.zip"
    backup_write(path)
    return path


def night_back_up() -> None:
    """Once this transaction commits. A full disk must not stop a night from closing, and the desk shows the age."""
    if backs_itself_up():
        transaction.on_commit(_night_shelve, robust=True)


def latest_backup() -> Shelved | None:
    path = max(_nights(), default=None)
    return Shelved(path, datetime.fromtimestamp(path.stat().st_mtime, UTC)) if path else None


def _night_shelve() -> None:
    backup_shelve("night")
    for old in sorted(_nights())[:-NIGHTS_KEPT]:
        old.unlink(missing_ok=True)


def _nights() -> list[Path]:
    return list(_folder().glob("plantleague-*-night.zip"))


def _folder() -> Path:
    return Path(settings.DATA_FOLDER) / "backups"
