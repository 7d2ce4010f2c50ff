"""Automatic snapshots. One that fails gives a warning, and stops nothing."""

import hashlib
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from tourney.language import N_, _
from tourney.refusal import Refusal
from tourney.store import settings, snapshots
from tourney.store.database import transaction
from tourney.store.snapshots import Occasion, Snapshot

__all__ = ["SPARE_FOLDER", "Occasion", "Snapshot", "Snapshotter"]

SPARE_FOLDER = "spare_folder"

_NO_SNAPSHOT = N_("No snapshot could be made in {folder}: {cause}")
_NO_SPARE = N_(
    "The second folder {folder} cannot be written. Is the USB stick in, and has it room?"
)

_Trouble = Callable[[], str]  # It is put into words when someone asks, in their language.


class Snapshotter:
    def __init__(self, path: Path) -> None:
        self._path = path
        self.folder = snapshots.folder_of(path)
        # A workstation sets this, to take a snapshot without making the hall wait for it.
        self.take_soon: Callable[[Occasion], None] = self.take
        self._troubles: list[_Trouble] = []
        self._one_at_a_time = threading.Lock()

    @property
    def warnings(self) -> list[str]:
        """About the last snapshot, in the language of whoever asks."""
        return [trouble() for trouble in self._troubles]

    def take(self, occasion: Occasion) -> None:
        """Take a snapshot here and in the second folder. Either goes on without the other."""
        with self._one_at_a_time:
            troubles: list[_Trouble] = []
            snapshot = spare = None
            with _noting(troubles, _NO_SNAPSHOT, self.folder):
                spare = self.spare_folder()
                name = snapshots.next_name(occasion, (self.folder, spare))
                snapshot = snapshots.take(self._path, self.folder / name)
            if spare:
                with _noting(troubles, _NO_SPARE, spare.parent):
                    self._take_spare(snapshot, spare / name)
            self._troubles = troubles

    def spare_folder(self) -> Path | None:
        """Each database has its own on the stick, so that none rotates out another's copies."""
        with transaction(self._path, write=False) as db:
            stored = settings.load(db)
        if not stored.get(SPARE_FOLDER):
            return None
        own = hashlib.sha256(stored["secret"].encode()).hexdigest()[-6:]
        return Path(stored[SPARE_FOLDER]) / f"Tourney-{own}"

    def listed(self) -> list[Snapshot]:
        return snapshots.listed(self.folder)

    def _take_spare(self, snapshot: Path | None, target: Path) -> None:
        if snapshot is None:  # Old copies must not make room for a damaged database.
            snapshots.require_sound(self._path)
        snapshots.make_room(target.parent, self._path.stat().st_size)
        if snapshot:
            snapshots.mirror(snapshot, target.parent)
        else:
            snapshots.take(self._path, target)


@contextmanager
def _noting(troubles: list[_Trouble], message: str, folder: Path) -> Iterator[None]:
    try:
        yield
    except (Refusal, OSError) as error:
        # A refusal would say that nothing was changed, which is untrue of the work before this.
        cause = getattr(error, "cause", None) or getattr(error, "strerror", error)
        troubles.append(partial(_, message, folder=folder, cause=cause))
