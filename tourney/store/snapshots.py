"""A folder of whole copies of the database, each named after its number, time and occasion.

The number says which is newest. A laptop's clock can be years off, so the time only informs.
"""

import datetime
import os
import re
import shutil
import uuid
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import IO

from tourney.store import database, errors, integrity

KEPT_OF_EACH = 10
KEPT_FOR = datetime.timedelta(days=365)
BUDGET = 1_000_000_000  # The most bytes in one folder, unless the newest three take more.
_ALWAYS_KEPT = 3

_TIME = "%Y%m%d-%H%M%S-%fZ"
_NAME = re.compile(r"(?:n([0-9]+)-)?([0-9]{8}-[0-9]{6}-[0-9]{6}Z)-([a-z]+)\.db")


class Occasion(StrEnum):
    DRAW = "draw"
    ANNOUNCEMENT = "announcement"
    CLOSE = "close"
    ENTRY = "entry"
    FORGETTING = "forgetting"
    IMPORT = "import"  # this and the next two are taken beforehand
    RESTORE = "restore"
    MIGRATION = "migration"


@dataclass(frozen=True)
class Snapshot:
    number: int  # It is 0 for those from before snapshots were numbered.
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
                    time = datetime.datetime.strptime(name[2], _TIME).replace(tzinfo=datetime.UTC)
                    found.append(Snapshot(int(name[1] or 0), time, Occasion(name[3]), path))
    # Without a number there is only the time, and one that is still to come cannot be the newest.
    soon = datetime.datetime.now(datetime.UTC) + datetime.timedelta(days=1)
    return sorted(found, key=lambda each: (each.number, each.time < soon, each.time), reverse=True)


def next_name(occasion: Occasion, folders: Iterable[Path | None]) -> str:
    """A name with a higher number than any snapshot in these folders has."""
    every = (snapshot for folder in folders if folder for snapshot in listed(folder))
    number = max((snapshot.number for snapshot in every), default=0) + 1
    return f"n{number:06}-{_now()}-{occasion}.db"


def take(path: Path, target: Path) -> Path:
    """Copy the database to a snapshot. A damaged one is refused, and rotates no sound copy out.

    This never makes the parent of the target's folder: that would hide that a stick is missing.
    """
    target.parent.mkdir(exist_ok=True)
    sound_copy(path, target)
    _rotate(target)
    return target


def make_room(folder: Path, size: int) -> None:
    """Drop the oldest snapshots from a full disk, but only if a new one will then fit."""
    folder.mkdir(exist_ok=True)
    sizes = _sizes(listed(folder))
    needed = size + size // 10 - shutil.disk_usage(folder).free
    if needed > sum(sizes.values()):
        return
    while needed > 0:
        oldest, freed = sizes.popitem()
        oldest.path.unlink()
        needed -= freed


def mirror(snapshot: Path, folder: Path) -> None:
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
        require_sound(draft, known_as=path)


def require_sound(path: Path, known_as: Path | None = None) -> None:
    try:
        with database.transaction(path, write=False) as db:
            faults = integrity.broken_pages(db)
    except errors.Unusable as error:
        raise errors.damaged(known_as or path) from error
    if faults:
        raise errors.damaged(known_as or path, *faults)


def set_aside(path: Path) -> Path:
    """Keep a file that cannot be read, with its journal, where no rotation touches it."""
    target = folder_of(path) / f"{_now()}-{Occasion.RESTORE}.unreadable"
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


def _now() -> str:
    return datetime.datetime.now(datetime.UTC).strftime(_TIME)


def _sizes(every: Iterable[Snapshot]) -> dict[Snapshot, int]:
    sizes = {}
    for snapshot in every:
        with suppress(OSError):  # Another process may have rotated it out.
            sizes[snapshot] = snapshot.path.stat().st_size
    return sizes


def _over_budget(every: list[Snapshot]) -> list[Snapshot]:
    """The oldest of whichever occasion has most copies goes first, until the rest fits."""
    sizes, dropped = _sizes(every), []
    while sum(sizes.values()) > BUDGET and len(sizes) > _ALWAYS_KEPT:
        counts = Counter(snapshot.occasion for snapshot in sizes)
        candidates = reversed(list(sizes)[_ALWAYS_KEPT:])
        dropped.append(max(candidates, key=lambda snapshot: counts[snapshot.occasion]))
        del sizes[dropped[-1]]
    return dropped


def _rotate(newcomer: Path) -> None:
    """By occasion, so that a day of entry cannot push out the copy from before an import.

    A laptop's clock can be wrong, so the newcomer always stays, and age takes one copy at a time.
    """
    every = listed(newcomer.parent)
    (own,) = (it for it in every if it.path == newcomer)
    surplus = [it for it in every if it.occasion is own.occasion and it is not own]
    expired = [it for it in every[KEPT_OF_EACH:] if it.time < own.time - KEPT_FOR]
    dropped = surplus[KEPT_OF_EACH - 1 :] + expired[-1:]
    for snapshot in dropped + _over_budget([it for it in every if it not in dropped]):
        with suppress(OSError):
            snapshot.path.unlink()
    for leftover in newcomer.parent.glob(".tourney-*.part*"):  # of a copy that a crash cut short
        with suppress(OSError):
            if leftover.stat().st_mtime < own.time.timestamp() - 3600:
                leftover.unlink()
