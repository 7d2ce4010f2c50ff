"""Automatic snapshots of the database. A failed snapshot gives a warning, and stops nothing."""

import hashlib
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from tourney.language import N_, _
from tourney.refusal import Refusal
from tourney.store import change_tokens, settings, snapshots
from tourney.store.database import transaction
from tourney.store.snapshots import Snapshot, SnapshotKind

__all__ = ["SPARE_FOLDER", "Snapshot", "SnapshotKind", "Snapshotter"]

SPARE_FOLDER = "spare_folder"  # This setting names the second folder, often on a USB stick.

_NO_SNAPSHOT = N_("No snapshot could be made in {folder}: {cause}")
_NO_SPARE = N_(
    "The second folder {folder} cannot be written. Is the USB stick in, and has it room?"
)

_Trouble = Callable[[], str]  # A warning is worded when it is read, in the reader's language.


class Snapshotter:
    """The taker of one database's snapshots, which remembers what went wrong with the last one."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.folder = snapshots.folder_of(path)
        snapshots.number_old_ones(self.folder)
        # BackgroundJobs replaces this, so that the hall does not wait for a snapshot.
        self.take_soon: Callable[[SnapshotKind], None] = self.take
        self._troubles: list[_Trouble] = []
        self._taken_tokens: tuple[str, ...] | None = None
        self._one_at_a_time = threading.Lock()

    @property
    def warnings(self) -> list[str]:
        """The warnings about the last snapshot, in the current language."""
        return [trouble() for trouble in self._troubles]

    def is_up_to_date(self) -> bool:
        """Whether the last snapshot succeeded, and nothing was written since."""
        return not self._troubles and self._taken_tokens == self._tokens()

    def take(self, kind: SnapshotKind) -> None:
        """Take a snapshot in both folders. If one of them fails, the other is still tried."""
        with self._one_at_a_time:
            troubles: list[_Trouble] = []
            snapshot = spare = None
            with _catching_trouble(troubles, _NO_SNAPSHOT, self.folder):
                self._taken_tokens, spare = self._tokens(), self.spare_folder()
                name = snapshots.next_name(kind, (self.folder, spare))
                snapshot = snapshots.take(self._path, self.folder / name)
            if spare:
                with _catching_trouble(troubles, _NO_SPARE, spare.parent):
                    self._take_spare(snapshot, spare / name)
            self._troubles = troubles

    def spare_folder(self) -> Path | None:
        """Return this database's subfolder of the second folder, or None if none is set.

        Each database has its own, so that it never rotates out another's snapshots.
        """
        with transaction(self._path, write=False) as db:
            stored = settings.load(db)
        if not stored.get(SPARE_FOLDER):
            return None
        suffix = hashlib.sha256(stored["secret"].encode()).hexdigest()[-6:]
        return Path(stored[SPARE_FOLDER]) / f"Tourney-{suffix}"

    def listed(self) -> list[Snapshot]:
        """Return the snapshots in the folder beside the database, newest first."""
        return snapshots.listed(self.folder)

    def _tokens(self) -> tuple[str, ...]:
        with transaction(self._path, write=False) as db:
            return change_tokens.tokens_of(settings.load(db), change_tokens.Part)

    def _take_spare(self, snapshot: Path | None, target: Path) -> None:
        """Copy a snapshot to the second folder, or take one there if the first folder failed."""
        if snapshot is None:  # Never drop old copies to make room for a damaged database.
            snapshots.require_sound(self._path)
        snapshots.number_old_ones(target.parent)
        snapshots.make_room(target.parent, self._path.stat().st_size)
        if snapshot:
            snapshots.mirror(snapshot, target.parent)
        else:
            snapshots.take(self._path, target)


@contextmanager
def _catching_trouble(troubles: list[_Trouble], message: str, folder: Path) -> Iterator[None]:
    """Catch a failure in the block, and add a warning about it to `troubles`."""
    try:
        yield
    except (Refusal, OSError) as error:
        # Quote only the cause. A refusal says that nothing changed, but earlier work was saved.
        cause = getattr(error, "cause", None) or getattr(error, "strerror", error)
        troubles.append(partial(_, message, folder=folder, cause=cause))
