"""A folder of whole copies of the database, each named after its time and its occasion."""

import datetime
import os
import re
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import IO

from tourney.store import database, integrity, troubles

KEPT_OF_EACH = 10
KEPT_FOR = datetime.timedelta(days=365)

_TIME = "%Y%m%d-%H%M%S-%fZ"
_NAME = re.compile(r"([0-9]{8}-[0-9]{6}-[0-9]{6}Z)-([a-z]+)\.db")


class Occasion(StrEnum):
    DRAW = "draw"
    ANNOUNCEMENT = "announcement"
    CLOSE = "close"
    ENTRY = "entry"
    IMPORT = "import"  # this and the next two are taken beforehand
    RESTORE = "restore"
    MIGRATION = "migration"


@dataclass(frozen=True, order=True)
class Snapshot:
    time: datetime.datetime
    occasion: Occasion
    path: Path


def folder_of(path: Path) -> Path:
    return path.with_name(f"{path.stem}-snapshots")


def listed(folder: Path) -> list[Snapshot]:
    """Newest first. Other people's files in the folder are not ours to list or to delete."""
    found = []
    with suppress(OSError):
        for path in folder.iterdir():
            with suppress(ValueError):
                if name := _NAME.fullmatch(path.name):
                    time = datetime.datetime.strptime(name[1], _TIME).replace(tzinfo=datetime.UTC)
                    found.append(Snapshot(time, Occasion(name[2]), path))
    return sorted(found, reverse=True)


def take(path: Path, occasion: Occasion) -> Path:
    """A damaged database is refused, so that it never rotates the sound copies out."""
    target = _new_name(path, occasion, "db")
    target.parent.mkdir(exist_ok=True)
    sound_copy(path, target)
    _rotate(target)
    return target


def mirror(snapshot: Path, folder: Path) -> None:
    """Never makes the folder's parent: that would hide that a stick is missing."""
    folder.mkdir(exist_ok=True)
    with snapshot.open("rb") as source:
        write(source, folder / snapshot.name)
    _rotate(folder / snapshot.name)


def write(source: IO[bytes], target: Path) -> None:
    with _draft_of(target) as draft, draft.open("wb") as file:
        shutil.copyfileobj(source, file)
        file.flush()
        os.fsync(file.fileno())


def sound_copy(path: Path, target: Path) -> None:
    with _draft_of(target) as draft:
        database.copy(path, draft)
        try:
            with database.transaction(draft, write=False) as db:
                faults = integrity.broken_pages(db)
        except troubles.Unusable as error:
            raise troubles.damaged(path) from error
        if faults:
            raise troubles.damaged(path, *faults)


def set_aside(path: Path) -> Path:
    """Keep a file that cannot be read, with its journal, where no rotation touches it."""
    target = _new_name(path, Occasion.RESTORE, "unreadable")
    target.parent.mkdir(exist_ok=True)
    database.let_go(path)
    path.rename(target)
    with suppress(FileNotFoundError):
        Path(f"{path}-journal").rename(f"{target}-journal")
    return target


@contextmanager
def _draft_of(target: Path) -> Iterator[Path]:
    """A copy gets its name only once it is whole."""
    draft = target.with_name(f".tourney-{uuid.uuid4().hex}.part")
    try:
        yield draft
        draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()


def _new_name(path: Path, occasion: Occasion, extension: str) -> Path:
    now = datetime.datetime.now(datetime.UTC)
    return folder_of(path) / f"{now.strftime(_TIME)}-{occasion}.{extension}"


def _rotate(newcomer: Path) -> None:
    """By occasion, so that a day of entry cannot push out the copy from before an import.

    A laptop's clock can be wrong, so the newcomer always stays, and age takes one copy at a time.
    """
    every = listed(newcomer.parent)
    (own,) = (it for it in every if it.path == newcomer)
    surplus = [it for it in every if it.occasion is own.occasion and it is not own]
    expired = [it for it in every[KEPT_OF_EACH:] if it.time < own.time - KEPT_FOR]
    for snapshot in surplus[KEPT_OF_EACH - 1 :] + expired[-1:]:
        with suppress(OSError):
            snapshot.path.unlink()
    for leftover in newcomer.parent.glob(".tourney-*.part*"):  # of a copy that a crash cut short
        with suppress(OSError):
            if leftover.stat().st_mtime < own.time.timestamp() - 3600:
                leftover.unlink()
