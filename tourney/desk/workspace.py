"""The desk itself: one database file, and a sitting at it for each piece of work."""

import copy
import datetime
import getpass
import threading
import uuid
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import NamedTuple

from tourney.desk.answers import require_fresh
from tourney.desk.memo import Memo
from tourney.desk.safe import Occasion, Safe
from tourney.domain.crosscheck import CrossCheck
from tourney.domain.match import Match
from tourney.domain.names import NameOrder
from tourney.domain.players import Player
from tourney.domain.record import MatchRecord
from tourney.domain.scores import Stamp
from tourney.domain.text import clean
from tourney.language import DEFAULT_LANGUAGE, LANGUAGES, _
from tourney.refusal import Refusal
from tourney.store import journals, matches, players, settings
from tourney.store.database import (
    Database,
    compact,
    is_behind,
    is_blank,
    migrate,
    one_connection,
    transaction,
)

_MARK = "mark"
_LONGEST_QUEUE = 3.0  # seconds


@dataclass(frozen=True)
class Preferences:
    clerk: str
    language: str
    name_order: NameOrder


class Version(NamedTuple):
    """Changes whenever any match does."""

    mark: str
    last_scores: journals.LastScores


class Sitting:
    """One transaction, with the look-ups that every piece of work starts from."""

    def __init__(self, db: Database, desk: "Desk") -> None:
        self.db = db
        self._desk, self._changes_before = desk, db.conn.total_changes
        # Not cached_property: in Python 3.11 all sittings share its lock, and with SQLite's
        # locks that makes a deadlock.
        self.settings = stored = settings.load(db)
        self.preferences = Preferences(
            clerk=stored.get("clerk") or _login_name(),
            language=stored.get("language", DEFAULT_LANGUAGE),
            name_order=NameOrder(stored.get("name_order", NameOrder.BELGIAN)),
        )
        now = datetime.datetime.now(datetime.UTC).replace(microsecond=0)
        self.stamp = Stamp(desk.clerk or self.preferences.clerk, now)

    @property
    def mark(self) -> str:
        """Changes with any frame. It is random, so that no old one ever comes back."""
        return self.settings.get(_MARK, "")

    @property
    def version(self) -> Version:
        return Version(self.mark, journals.last_scores(self.db))

    @property
    def has_written(self) -> bool:
        return self.db.conn.in_transaction and self.db.conn.total_changes > self._changes_before

    def remembered(self, subject: str, version: object, load: Callable[[], object]) -> object:
        return load() if self.has_written else self._desk.sundries.get(subject, version, load)

    def renew_mark(self) -> None:
        settings.save(self.db, {_MARK: new_id()})

    def take_back(self) -> None:
        """Undo all of this sitting's work. Nothing may be written after it."""
        self.db.conn.rollback()

    def player(self, player_id: str) -> Player:
        if player := players.find(self.db, player_id):
            return player
        raise Refusal(_("That player is not in the registry."))

    def match(self, slug: str) -> Match:
        if match := matches.find(self.db, clean(slug)):
            return match
        raise Refusal(_("There is no match “{match}”.", match=clean(slug)))

    def frame(self, slug: str) -> MatchRecord:
        """A match without its readings and rulings. That seldom changes, so it is remembered."""

        def load() -> MatchRecord:
            return journals.load_frame(self.db, self.match(slug), self.preferences.name_order)

        if self.has_written:  # this may yet be rolled back
            return load()
        return self._desk.frames.get(slug, self.mark, load)

    def record(self, slug: str) -> MatchRecord:
        frame = self.frame(slug)
        return frame.with_scores(*journals.load_scores(self.db, frame.match))

    def record_from_file(self, slug: str, as_recorded: bool = False) -> MatchRecord:
        """Read a whole match past every cache, as all that is frozen, closed or sent must be."""
        order = self.preferences.name_order
        frame = journals.load_frame(self.db, self.match(slug), order, as_recorded)
        return frame.with_scores(*journals.load_scores(self.db, frame.match, as_recorded))

    def crosscheck(self, slug: str) -> CrossCheck:
        """Worked out once for all who see the same state, and then only for what is typed since."""
        if self.has_written:
            return CrossCheck(self.record(slug))
        now, checks = self.version, self._desk.checks

        def work_out() -> tuple[Version, CrossCheck]:
            then, check = checks.last(slug) or (now, None)
            if (
                check is None
                or then.mark != now.mark
                or not journals.still_has(self.db, then.last_scores)
            ):
                return now, CrossCheck(self.record(slug))
            news = journals.load_scores(self.db, check.record.match, since=then.last_scores)
            return now, check.continued(*news)

        return checks.get(slug, now, work_out)[1]

    def open_record(self, slug: str) -> MatchRecord:
        return require_open(self.record(slug))


class Desk:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.clerk: str | None = None  # instead of the secretary
        self.safe = Safe(path)
        self.frames: Memo[MatchRecord] = Memo()
        self.checks: Memo[tuple[Version, CrossCheck]] = Memo()
        self.sundries: Memo[object] = Memo()
        self.lists: Memo[list[tuple[Match, bool]]] = Memo()
        # SQLite lets waiting writers poll, and the unlucky starve. Our own threads queue.
        self._pen = threading.Lock()
        self.is_new = is_blank(path)
        if self.is_new:
            migrate(path)
        elif is_behind(path):
            self.safe.keep(Occasion.MIGRATION)
            migrate(path)

    def for_clerk(self, name: str) -> "Desk":
        desk = copy.copy(self)
        desk.clerk = name
        return desk

    def visit(self) -> AbstractContextManager[None]:
        return one_connection(self.path)

    @contextmanager
    def reading(self) -> Iterator[Sitting]:
        with transaction(self.path, write=False) as db:
            yield Sitting(db, self)

    @contextmanager
    def writing(self, keeps_frames: bool = False) -> Iterator[Sitting]:
        """Every other change renews the file's mark, which tells all processes to read anew."""
        with self._turn(), transaction(self.path, write=True) as db:
            sitting = Sitting(db, self)
            yield sitting
            if sitting.has_written and not keeps_frames:
                sitting.renew_mark()

    @contextmanager
    def _turn(self) -> Iterator[None]:
        """Behind a writer that is stuck, the others go on to meet the same lock, and say so."""
        has_pen = self._pen.acquire(timeout=_LONGEST_QUEUE)
        try:
            yield
        finally:
            if has_pen:
                self._pen.release()

    def version(self) -> Version:
        with self.reading() as sitting:
            return sitting.version

    def shred(self) -> None:
        """Rewrite the file, so that it keeps no trace of what was overwritten."""
        compact(self.path)

    def secret(self) -> str:
        """Kept in the file, so that open forms outlive a restart."""
        with self.reading() as sitting:
            return sitting.settings["secret"]

    def preferences(self) -> Preferences:
        with self.reading() as sitting:
            return sitting.preferences

    def prefer(self, preferences: Preferences, seen: str | None = None) -> None:
        with self.writing() as sitting:
            stored = sitting.preferences
            if preferences != stored:
                require_fresh(seen, stored, [f"{stored.clerk}, {LANGUAGES[stored.language]}"])
                settings.save(sitting.db, asdict(preferences))


def require_open(record: MatchRecord) -> MatchRecord:
    if record.official:
        raise Refusal(_("This match is closed. Reopen it to change anything."))
    return record


def new_id() -> str:
    return str(uuid.uuid4())


def today() -> datetime.date:
    return datetime.date.today()  # noqa: DTZ011 - the local date is meant


def _login_name() -> str:
    try:
        return clean(getpass.getuser())
    except (OSError, KeyError, ImportError):  # each system and version fails in its own way
        return "?"
