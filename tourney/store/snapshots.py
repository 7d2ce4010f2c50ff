"""A folder of whole copies of the database, each named after its number, time and kind.

The number says which is newest. A laptop's clock can be years off, so the time does not decide.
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

KEPT_OF_EACH = 10  # A folder keeps this many snapshots of each kind.
KEPT_FOR = datetime.timedelta(days=365)
BUDGET = 1_000_000_000  # A folder holds at most this many bytes, unless its newest three take more.
_ALWAYS_KEPT = 3

_TIME = "%Y%m%d-%H%M%S-%fZ"
_UNNUMBERED = re.compile(r"([0-9]{8}-[0-9]{6}-[0-9]{6}Z)-([a-z]+)\.db")
_NAME = re.compile(rf"n([0-9]+)-{_UNNUMBERED.pattern}")


class SnapshotKind(StrEnum):
    """The reason why a snapshot was taken."""

    DRAW = "draw"
    ANNOUNCEMENT = "announcement"
    CLOSE = "close"
    ENTRY = "entry"
    FORGETTING = "forgetting"
    STOP = "stop"
    IMPORT = "import"  # For this kind and the next two, the snapshot is taken beforehand.
    RESTORE = "restore"
    MIGRATION = "migration"


@dataclass(frozen=True)
class Snapshot:
    """One copy of the database, as its file name describes it."""

    number: int
    time: datetime.datetime
    kind: SnapshotKind
    path: Path


def folder_of(path: Path) -> Path:
    """Return the folder beside a database file that holds its snapshots."""
    return path.with_name(f"{path.stem}-snapshots")


def listed(folder: Path) -> list[Snapshot]:
    """Return the snapshots in a folder, newest first.

    Other files in the folder are not ours, so they are never listed or deleted.
    """
    snapshots = []
    with suppress(OSError):
        for path in folder.iterdir():
            with suppress(ValueError):
                if name := _NAME.fullmatch(path.name):
                    time = datetime.datetime.strptime(name[2], _TIME).replace(tzinfo=datetime.UTC)
                    snapshots.append(Snapshot(int(name[1]), time, SnapshotKind(name[3]), path))
    # Equal numbers go by their time. A time in the future is wrong, so it counts as oldest.
    soon = datetime.datetime.now(datetime.UTC) + datetime.timedelta(days=1)
    return sorted(
        snapshots,
        key=lambda snapshot: (snapshot.number, snapshot.time < soon, snapshot.time),
        reverse=True,
    )


def number_old_ones(folder: Path) -> None:
    """Rename the snapshots of release 0.1.0, which had no numbers, to come before all others.

    They all get 0. Counting them would give one snapshot another number on the USB stick.
    """
    with suppress(OSError):
        for path in list(folder.iterdir()):
            if _UNNUMBERED.fullmatch(path.name):
                with suppress(OSError):  # One that is in use is renamed the next time.
                    path.rename(path.with_name(f"n{0:06}-{path.name}"))


def next_name(kind: SnapshotKind, folders: Iterable[Path | None]) -> str:
    """Return a file name with a higher number than any snapshot in these folders has."""
    existing = (snapshot for folder in folders if folder for snapshot in listed(folder))
    number = max((snapshot.number for snapshot in existing), default=0) + 1
    return f"n{number:06}-{_now()}-{kind}.db"


def take(path: Path, target: Path) -> Path:
    """Copy the database to a snapshot, and delete the old snapshots that are no longer kept.

    A damaged database is refused, so it never pushes out a sound copy. The parent of the target's
    folder is never created, because that would hide that a USB stick is missing.
    """
    target.parent.mkdir(exist_ok=True)
    verified_copy(path, target)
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
    """Copy a snapshot to a second folder, and rotate the snapshots there."""
    with snapshot.open("rb") as source:
        write(source, folder / snapshot.name)
    _rotate(folder / snapshot.name)


def write(source: IO[bytes], target: Path) -> None:
    """Write a stream to a file, which gets its name only when it is complete and on disk."""
    with _draft_of(target) as draft, draft.open("wb") as file:
        shutil.copyfileobj(source, file)
        file.flush()
        os.fsync(file.fileno())


def verified_copy(path: Path, target: Path) -> None:
    """Copy a database to `target`, and refuse if the copy turns out to be damaged."""
    with _draft_of(target) as draft:
        database.copy(path, draft)
        require_sound(draft, known_as=path)


def require_sound(path: Path, known_as: Path | None = None) -> None:
    """Refuse a database that fails SQLite's quick check, calling it `known_as` if that is given."""
    try:
        with database.transaction(path, write=False) as db:
            faults = integrity.broken_pages(db)
    except errors.Unusable as error:
        raise errors.damaged(known_as or path) from error
    if faults:
        raise errors.damaged(known_as or path, *faults)


def set_aside(path: Path) -> Path:
    """Move an unreadable database to where rotation never deletes it, and return its new path.

    Its rollback journal moves with it.
    """
    target = folder_of(path) / f"{_now()}-{SnapshotKind.RESTORE}.unreadable"
    target.parent.mkdir(exist_ok=True)
    database.close_shared(path)
    path.rename(target)
    with suppress(FileNotFoundError):
        Path(f"{path}-journal").rename(f"{target}-journal")
    return target


@contextmanager
def _draft_of(target: Path) -> Iterator[Path]:
    """Yield a temporary path, which is renamed to `target` only if the block succeeds."""
    draft = target.with_name(f".tourney-{uuid.uuid4().hex}.part")
    try:
        yield draft
        draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()


def _now() -> str:
    return datetime.datetime.now(datetime.UTC).strftime(_TIME)


def _sizes(snapshots: Iterable[Snapshot]) -> dict[Snapshot, int]:
    sizes = {}
    for snapshot in snapshots:
        with suppress(OSError):  # Another process may have rotated it out.
            sizes[snapshot] = snapshot.path.stat().st_size
    return sizes


def _over_budget(snapshots: list[Snapshot]) -> list[Snapshot]:
    """Return the snapshots to delete so that the rest fit the budget.

    The oldest copy of whichever kind has the most goes first. The newest three always stay.
    """
    sizes, dropped = _sizes(snapshots), []
    while sum(sizes.values()) > BUDGET and len(sizes) > _ALWAYS_KEPT:
        counts = Counter(snapshot.kind for snapshot in sizes)
        candidates = reversed(list(sizes)[_ALWAYS_KEPT:])
        dropped.append(max(candidates, key=lambda snapshot: counts[snapshot.kind]))
        del sizes[dropped[-1]]
    return dropped


def _rotate(new_path: Path) -> None:
    """Delete the snapshots that are no longer kept, now that a new one is in their folder.

    They are counted by kind, so that a day of entry cannot push out the copy from before an
    import. A laptop's clock can be wrong, so the new one always stays, and at most one copy is
    deleted for its age each time.
    """
    snapshots = listed(new_path.parent)
    (added,) = (other for other in snapshots if other.path == new_path)
    surplus = [other for other in snapshots if other.kind is added.kind and other is not added]
    expired = [other for other in snapshots[KEPT_OF_EACH:] if other.time < added.time - KEPT_FOR]
    dropped = surplus[KEPT_OF_EACH - 1 :] + expired[-1:]
    for snapshot in dropped + _over_budget([other for other in snapshots if other not in dropped]):
        with suppress(OSError):
            snapshot.path.unlink()
    # A crash during a copy leaves its draft behind.
    for leftover in new_path.parent.glob(".tourney-*.part*"):
        with suppress(OSError):
            if leftover.stat().st_mtime < added.time.timestamp() - 3600:
                leftover.unlink()
