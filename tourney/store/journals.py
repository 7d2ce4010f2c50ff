"""A match's journals: the tables that are only ever added to."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeVar

from sqlite_utils import Database

from tourney.domain.announcements import Announcement, Reopening
from tourney.domain.lineup import Change, Lineup
from tourney.domain.match import Match
from tourney.domain.names import NameOrder
from tourney.domain.players import alphabetical
from tourney.domain.record import MatchRecord
from tourney.domain.results import Result
from tourney.domain.scores import Reading, Ruling, Tops
from tourney.domain.text import ID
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


def append(db: Database, match: Match, entries: Sequence[Entry], as_recorded: bool = False) -> None:
    if entries:
        edition, ids = matches.edition(db, match), _ids(db, match, as_recorded)
        rows = (to_row(entry, match=match.id, edition=edition) for entry in entries)
        recorded = {ours: other for other, ours in ids.items()}
        db.table(_TABLES[type(entries[0])]).insert_all(_renamed(rows, recorded))


def lineup(db: Database, match: Match) -> Lineup:
    return Lineup.replay(_read(db, match, Change, matches.other_ids(db, match)))


def load_record(
    db: Database, match: Match, order: NameOrder, as_recorded: bool = False
) -> MatchRecord:
    """With the registry's ids; or as recorded, which is how the match travels in its file."""
    ids = _ids(db, match, as_recorded)
    return MatchRecord(
        match,
        players=tuple(alphabetical(matches.load_entrants(db, match, as_recorded), order)),
        changes=_read(db, match, Change, ids),
        readings=_read(db, match, Reading, ids),
        rulings=_read(db, match, Ruling, ids),
        tops=_read(db, match, Tops, ids),
        announcements=_read(db, match, Announcement, ids),
        reopenings=_read(db, match, Reopening, ids),
    )


def results_of(db: Database, wanted: Iterable[Match]) -> list[Result]:
    """Of those matches that are closed."""
    results = []
    for match in wanted:
        rows = db.query(f"{matches.OFFICIAL} AND a.match = ?", [match.id])
        for official in from_rows(Announcement, _renamed(rows, matches.other_ids(db, match))):
            results.append(Result(match, official.standings))
    return results


def _ids(db: Database, match: Match, as_recorded: bool) -> dict[str, str]:
    return {} if as_recorded else matches.other_ids(db, match)


def _read(
    db: Database, match: Match, kind: type[Entry], ids: Mapping[str, str]
) -> tuple[Entry, ...]:
    where = '"match" = :id AND edition = (SELECT edition FROM "match" WHERE id = :id)'
    rows = db.table(_TABLES[kind]).rows_where(where, {"id": match.id}, order_by="id")
    return tuple(from_rows(kind, _renamed(rows, ids)))


def _renamed(rows: Iterable[dict[str, Any]], ids: Mapping[str, str]) -> Iterable[dict[str, Any]]:
    """An id is random, so no other text in a row equals one."""

    def rename(value: object) -> object:
        return ID.sub(lambda id: ids.get(id[0], id[0]), value) if isinstance(value, str) else value

    return ({name: rename(value) for name, value in row.items()} for row in rows) if ids else rows
