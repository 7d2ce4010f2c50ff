"""The desk itself: one database file, and a sitting at it for each piece of work."""

import datetime
import getpass
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path

from tourney.desk.answers import require_fresh
from tourney.domain.match import Match
from tourney.domain.names import NameOrder
from tourney.domain.players import Player
from tourney.domain.record import MatchRecord
from tourney.domain.scores import Stamp
from tourney.domain.text import clean
from tourney.language import DEFAULT_LANGUAGE, LANGUAGES, _
from tourney.refusal import Refusal
from tourney.store import journals, matches, players, settings
from tourney.store.database import Database, compact, prepare, transaction


@dataclass(frozen=True)
class Preferences:
    clerk: str
    language: str
    name_order: NameOrder


class Sitting:
    """One transaction, with the look-ups that every piece of work starts from."""

    def __init__(self, db: Database) -> None:
        self.db = db

    @cached_property
    def preferences(self) -> Preferences:
        stored = settings.load(self.db)
        return Preferences(
            clerk=stored.get("clerk") or _login_name(),
            language=stored.get("language", DEFAULT_LANGUAGE),
            name_order=NameOrder(stored.get("name_order", NameOrder.BELGIAN)),
        )

    @cached_property
    def stamp(self) -> Stamp:
        now = datetime.datetime.now(datetime.UTC).replace(microsecond=0)
        return Stamp(self.preferences.clerk, now)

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

    def record(self, slug: str, as_recorded: bool = False) -> MatchRecord:
        order = self.preferences.name_order
        return journals.load_record(self.db, self.match(slug), order, as_recorded)

    def open_record(self, slug: str) -> MatchRecord:
        record = self.record(slug)
        if record.official:
            raise Refusal(_("This match is closed. Reopen it to change anything."))
        return record


class Desk:
    def __init__(self, path: Path) -> None:
        prepare(path)
        self.path = path

    @contextmanager
    def reading(self) -> Iterator[Sitting]:
        with transaction(self.path, write=False) as db:
            yield Sitting(db)

    @contextmanager
    def writing(self) -> Iterator[Sitting]:
        with transaction(self.path, write=True) as db:
            yield Sitting(db)

    def shred(self) -> None:
        """Rewrite the file, so that it keeps no trace of what was overwritten."""
        compact(self.path)

    def secret(self) -> str:
        """Kept in the file, so that open forms outlive a restart."""
        with self.reading() as sitting:
            return settings.load(sitting.db)["secret"]

    def preferences(self) -> Preferences:
        with self.reading() as sitting:
            return sitting.preferences

    def prefer(self, preferences: Preferences, seen: str | None = None) -> None:
        with self.writing() as sitting:
            stored = sitting.preferences
            if preferences != stored:
                require_fresh(seen, stored, [f"{stored.clerk}, {LANGUAGES[stored.language]}"])
                settings.save(sitting.db, asdict(preferences))


def new_id() -> str:
    return str(uuid.uuid4())


def today() -> datetime.date:
    return datetime.datetime.now().astimezone().date()


def _login_name() -> str:
    try:
        return clean(getpass.getuser())
    except (OSError, KeyError, ImportError):  # each system and version fails in its own way
        return "?"
