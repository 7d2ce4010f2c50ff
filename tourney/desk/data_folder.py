"""Where the database lies, if the user names none."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from tourney.desk.core import instance
from tourney.language import _
from tourney.store import snapshots

PORTABLE_MARK = "portable.txt"  # The portable folder has this file beside its Python.
PORTABLE_FOLDER = "data"
WINDOWS_FOLDER = "Tourney-data"

_FILE = "tourney.db"
_OF_STORE_PYTHONS = f"Packages/PythonSoftwareFoundation.Python.*/LocalCache/Local/Tourney/{_FILE}"


@dataclass(frozen=True)
class Location:
    """The path of a database, with what the user should know about how it was found."""

    path: Path
    moved_from: Path | None = None
    passed_over: Sequence[Path] = ()
    is_synced: bool = False

    def remarks(self) -> Iterator[str]:
        if self.moved_from:
            yield _(
                "Your data and its snapshots were moved from {old}. From now on they are in {new}",
                old=self.moved_from.parent,
                new=self.path.parent,
            )
        for other in self.passed_over:
            yield _(
                "There is an older database in {file}, which is not used. If that is the right "
                "one, restore it under Backups. If it is not, you can delete it.",
                file=other,
            )
        if self.is_synced:
            yield _(
                "OneDrive keeps {folder} in step with the cloud, which can damage the data. Stop "
                "Tourney, and move its folder to a USB stick or out of OneDrive.",
                folder=self.path.parent,
            )


def usual_location() -> Location:
    """Return the database of the portable folder that is running, or else the user's own."""
    runtime = Path(sys.prefix)
    if (runtime / PORTABLE_MARK).exists():
        one_drive = os.environ.get("ONEDRIVE")
        is_synced = bool(one_drive and runtime.is_relative_to(one_drive))
        return Location(runtime.parent / PORTABLE_FOLDER / _FILE, is_synced=is_synced)
    folder = platformdirs.user_data_path("Tourney", appauthor=False)
    if sys.platform == "win32":
        return windows_location(Path.home(), app_data=folder.parent)
    return Location(folder / _FILE)


def windows_location(home: Path, app_data: Path) -> Location:
    """Return the database in the user's profile, after moving one from AppData there.

    The Microsoft Store's Python redirects AppData, and OneDrive syncs Documents. A database that
    cannot be moved now is used where it is, and is moved at a later start.
    """
    new, in_app_data = home / WINDOWS_FOLDER / _FILE, app_data / "Tourney" / _FILE
    if _has_been_used(new):
        return Location(new)
    # Under the Store's Python, two of these paths are one file.
    candidates = {path.resolve() for path in (in_app_data, *app_data.glob(_OF_STORE_PYTHONS))}
    old = sorted(filter(_has_been_used, candidates), key=_last_changed, reverse=True)
    if not old:
        return Location(new)
    latest, *others = old
    # A link may lead to a folder of the user's own, which is not ours to move.
    if latest.is_relative_to(app_data.resolve()) and not instance.is_running(latest):
        with suppress(OSError):
            _move(latest.parent, new.parent)
            return Location(new, moved_from=latest, passed_over=others)
    # Another start may have moved it in the meantime.
    return Location(new) if _has_been_used(new) else Location(latest, passed_over=others)


def _move(folder: Path, target: Path) -> None:
    """Move a folder in one step, so that a database keeps its journal and its snapshots."""
    with suppress(FileNotFoundError):
        target.rmdir()  # Windows renames onto no folder, not even an empty one.
    folder.rename(target)


def _has_been_used(path: Path) -> bool:
    """Whether there is a database here, or snapshots from which a lost one can come back."""
    return path.exists() or snapshots.folder_of(path).exists()


def _last_changed(path: Path) -> float:
    return path.stat().st_mtime if path.exists() else 0
