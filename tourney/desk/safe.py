"""Automatic snapshots. One that fails gives a warning, and stops nothing."""

import hashlib
import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path

from tourney.language import N_, _
from tourney.refusal import Refusal
from tourney.store import settings, snapshots
from tourney.store.database import transaction
from tourney.store.snapshots import Occasion, Snapshot

__all__ = ["SPARE_FOLDER", "Occasion", "Safe", "Snapshot"]

SPARE_FOLDER = "spare_folder"

_NO_SNAPSHOT = N_("No snapshot could be made in {folder}: {cause}")
_NO_SPARE = N_(
    "The second folder {folder} cannot be written. Is the USB stick in, and has it room?"
)


class Safe:
    def __init__(self, path: Path) -> None:
        self._path = path
        self.folder = snapshots.folder_of(path)
        # A workstation sets this, to take a snapshot without making the hall wait for it.
        self.soon: Callable[[Occasion], None] = self.keep
        self._trouble: Callable[[], str] | None = None
        self._one_at_a_time = threading.Lock()

    @property
    def warnings(self) -> list[str]:
        """About the last snapshot, in the language of whoever asks."""
        return [trouble()] if (trouble := self._trouble) else []

    def keep(self, occasion: Occasion) -> None:
        with self._one_at_a_time:
            try:
                snapshot = snapshots.take(self._path, occasion)
                spare = self.spare_folder()
            except (Refusal, OSError) as error:
                self._note(_NO_SNAPSHOT, self.folder, error)
            else:
                self._mirror(snapshot, spare)

    def spare_folder(self) -> Path | None:
        """Each database has its own on the stick, so that none rotates out another's copies."""
        with transaction(self._path, write=False) as db:
            stored = settings.load(db)
        if not stored.get(SPARE_FOLDER):
            return None
        own = hashlib.sha256(stored["secret"].encode()).hexdigest()[-6:]
        return Path(stored[SPARE_FOLDER]) / f"Tourney-{own}"

    def snapshots(self) -> list[Snapshot]:
        return snapshots.listed(self.folder)

    def _mirror(self, snapshot: Path, spare: Path | None) -> None:
        self._trouble = None
        if spare:
            try:
                snapshots.mirror(snapshot, spare)
            except OSError as error:
                self._note(_NO_SPARE, spare.parent, error)

    def _note(self, message: str, folder: Path, error: Exception) -> None:
        self._trouble = partial(_, message, folder=folder, cause=getattr(error, "strerror", error))
