"""A match's journals: the tables that are only ever added to."""

from collections.abc import Sequence
from typing import TypeVar

from sqlite_utils import Database

from tourney.domain.announcements import Announcement, Reopening
from tourney.domain.lineup import Change
from tourney.domain.match import Match
from tourney.domain.names import NameOrder
from tourney.domain.players import alphabetical
from tourney.domain.record import MatchRecord
from tourney.domain.scores import Reading, Ruling, Tops
from tourney.store import matches
from tourney.store.rows import from_rows, to_row

Entry = TypeVar("Entry", Change, Reading, Ruling, Tops, Announcement, Reopening)

_TABLES: dict[type, str] = {
    Change: "change",
    Reading: "reading",
    Ruling: "ruling",
    Tops: "tops",
    Announcement: "announcement",
    Reopening: "reopening",
}


def append(db: Database, match: Match, entries: Sequence[Entry]) -> None:
    if entries:
        rows = (to_row(entry, match=match.id) for entry in entries)
        db.table(_TABLES[type(entries[0])]).insert_all(rows)


def read(db: Database, match: Match, kind: type[Entry]) -> tuple[Entry, ...]:
    rows = db.table(_TABLES[kind]).rows_where('"match" = ?', [match.id], order_by="id")
    return tuple(from_rows(kind, rows))


def load_record(db: Database, match: Match, order: NameOrder) -> MatchRecord:
    return MatchRecord(
        match,
        players=tuple(alphabetical(matches.load_entrants(db, match), order)),
        changes=read(db, match, Change),
        readings=read(db, match, Reading),
        rulings=read(db, match, Ruling),
        tops=read(db, match, Tops),
        announcements=read(db, match, Announcement),
        reopenings=read(db, match, Reopening),
    )
