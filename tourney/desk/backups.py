"""Checking the database, backing it up, and restoring it."""

import datetime
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from tourney.desk.core.desk import Desk
from tourney.desk.core.receipts import Receipt
from tourney.desk.core.snapshotter import SPARE_FOLDER, Occasion, Snapshotter
from tourney.desk.core.transaction import Transaction
from tourney.games import soundness
from tourney.language import _, local_time
from tourney.refusal import Refusal
from tourney.store import (
    database,
    devices,
    errors,
    integrity,
    matches,
    players,
    seasons,
    settings,
    snapshots,
)

_THIS_LAPTOPS = ("secret", SPARE_FOLDER)  # settings that a restore leaves as they are


@dataclass(frozen=True)
class Contents:
    players: int
    matches: int
    scores: int
    last_touched: datetime.datetime | None

    def __str__(self) -> str:
        text = _(
            "Players: {players}. Matches: {matches}. Figures typed: {scores}.",
            players=self.players,
            matches=self.matches,
            scores=self.scores,
        )
        if self.last_touched is None:
            return text
        return text + " " + _("Last worked on: {time}.", time=local_time(self.last_touched))


def verify(desk: Desk) -> Contents:
    """SQLite's own checks, then ours on every match. A fault is a refusal."""
    with desk.reading() as tx:
        if faults := integrity.faults_in(tx.db):
            raise errors.damaged(desk.path, *faults)
        registry, every = players.load(tx.db), matches.load(tx.db)
    scores, times = 0, list[datetime.datetime]()
    for match in every:  # one at a time, so that clerks can save in between
        with desk.reading() as tx:
            record = tx.record_from_file(match.slug, as_recorded=True)
            seasons.load_rules(tx.db, match.season)
        faults += [f"{match.slug}: {fault}" for fault in soundness.faults_in(record)]
        scores += len(record.readings)
        times += filter(None, [record.last_touched])
    if faults:
        raise errors.damaged(desk.path, *faults)
    return Contents(len(registry), len(every), scores, max(times, default=None))


def back_up(desk: Desk, target: Path) -> Receipt:
    if target.resolve() == desk.path.resolve():
        raise Refusal(_("{file} is the database. Choose another file.", file=target))
    if target.exists() and not target.is_file():
        raise Refusal(_("{file} is a folder. Give the name of a file.", file=target))
    with _writing_to(target):
        target.parent.stat()
        snapshots.sound_copy(desk.path, target)
    return Receipt(_("The backup is in {file}", file=target))


def set_spare_folder(desk: Desk, folder: str) -> Receipt:
    """None, if it is empty. A snapshot goes there at once, which shows whether that works."""
    if folder and not Path(folder).expanduser().is_dir():
        raise Refusal(_("There is no folder {folder}. Is the USB stick in?", folder=folder))
    with desk.writing() as tx:
        chosen = folder and str(Path(folder).expanduser().resolve())
        settings.save(tx.db, {SPARE_FOLDER: chosen})
    desk.snapshotter.take(Occasion.ENTRY)
    return Receipt(_("The settings are saved."))


def newest_snapshot(path: Path) -> Path:
    """Not one from before a restore: asking twice must not bring back what was just replaced."""
    snapshotter = Snapshotter(path)
    every = snapshotter.listed()
    with suppress(Refusal):  # A damaged database cannot say where its second folder is.
        if spare := snapshotter.spare_folder():  # It has newer ones if this disk was full.
            newest = max((snapshot.number for snapshot in every), default=0)
            every[:0] = [it for it in snapshots.listed(spare) if it.number > newest]
    for snapshot in every:
        if snapshot.occasion is not Occasion.RESTORE:
            return snapshot.path
    raise Refusal(_("There is no snapshot in {folder}", folder=snapshots.folder_of(path)))


def snapshot(desk: Desk, name: str) -> Path:
    for it in desk.snapshotter.listed():
        if it.path.name == name:
            return it.path
    raise Refusal(_("{file} does not exist.", file=name))


def receive(desk: Desk, upload: IO[bytes]) -> None:
    """It waits beside the snapshots until the secretary has seen what is in it."""
    with _writing_to(desk.snapshotter.folder):
        desk.snapshotter.folder.mkdir(exist_ok=True)
        snapshots.write(upload, received(desk))


def received(desk: Desk) -> Path:
    return desk.snapshotter.folder / "received.tmp"


def inspect(source: Path, name: str) -> Contents:
    with _checked_copy(source, name) as (_copy, contents):
        return contents


def restore(path: Path, source: Path, name: str) -> Receipt:
    """Takes a path and not a desk, because what it replaces may be beyond opening."""
    if source.resolve() == path.resolve():
        raise Refusal(_("{file} is the database. Choose another file.", file=source))
    with _checked_copy(source, name) as (copy, contents), _writing_to(path):
        kept = None if database.is_blank(path) else _keep(path, copy)
        database.copy(copy.path, path)
    details = [str(contents), *([_("What it replaced is in {file}", file=kept)] if kept else [])]
    return Receipt(_("Restored from {file}.", file=name), details)


@contextmanager
def _checked_copy(source: Path, name: str) -> Iterator[tuple[Desk, Contents]]:
    """An old backup is migrated in a copy, so the backup itself is never changed."""
    if not source.is_file():
        raise Refusal(_("{file} does not exist.", file=source))
    with tempfile.TemporaryDirectory(prefix="tourney-", ignore_cleanup_errors=True) as folder:
        path = Path(folder) / "copy.db"
        try:
            if database.is_blank(source):
                raise errors.foreign(source)
            database.is_behind(source)
            snapshots.sound_copy(source, path)
            copy = Desk(path)
            contents = verify(copy)
        except errors.Unusable as error:
            cause = error.reason.replace(str(path), name).replace(str(source), name)
            raise Refusal(
                cause, [*error.details[:-1], _("It was not restored. Try another backup.")]
            ) from error
        with copy.writing() as tx:
            for device in devices.load(tx.db):
                devices.remove(tx.db, device)
        yield copy, contents


def _keep(path: Path, successor: Desk) -> Path:
    """Also hands on what belongs to this laptop: a device that was thrown out stays out."""
    try:
        desk = Desk(path)
        name = snapshots.next_name(
            Occasion.RESTORE, [desk.snapshotter.folder, desk.snapshotter.spare_folder()]
        )
        kept = snapshots.take(path, desk.snapshotter.folder / name)
        with desk.reading() as old, successor.writing() as new:
            _hand_on(old, new)
    except errors.Unusable:
        return snapshots.set_aside(path)
    return kept


def _hand_on(old: Transaction, new: Transaction) -> None:
    stored = settings.load(old.db)
    settings.save(new.db, {name: stored.get(name, "") for name in _THIS_LAPTOPS})
    for device in devices.load(old.db):
        devices.add(new.db, device)


@contextmanager
def _writing_to(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        reason = _("{file} cannot be written: {cause}.", file=path, cause=error.strerror)
        raise Refusal(reason) from error
