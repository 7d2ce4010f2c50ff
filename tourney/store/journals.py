"""A match's journals: the tables that are only ever added to."""

import secrets
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

from sqlite_utils import Database

from tourney.domain.announcements import Announcement, Reopening
from tourney.domain.board import BoardStep, Slip
from tourney.domain.club_names import current_name
from tourney.domain.lineup import Change, Lineup
from tourney.domain.match import Match
from tourney.domain.names import NameOrder
from tourney.domain.players import alphabetical
from tourney.domain.record import MatchRecord
from tourney.domain.results import Result
from tourney.domain.rounds import Play, Round
from tourney.domain.scores import Reading, Ruling, Tops
from tourney.domain.text import ID
from tourney.store import clubs, matches
from tourney.store.rows import as_json, from_json, to_row

Entry = TypeVar(
    "Entry", Change, Reading, Ruling, Tops, Announcement, Reopening, BoardStep, Slip, Round, Play
)

_FEW = 10
_TABLES: dict[type, str] = {
    Change: "change",
    Reading: "reading",
    Ruling: "ruling",
    Tops: "tops",
    Announcement: "announcement",
    Reopening: "reopening",
    BoardStep: "board_step",
    Slip: "slip",
    Round: "round",
    Play: "play",
}


class LastScores(NamedTuple):
    """The newest reading and ruling of the whole file: the id and the mark of each.

    A mark is random. So an older copy of the file that has grown to the same ids has other marks.
    """

    reading: int
    ruling: int
    marks: tuple[int | None, int | None]


def append(db: Database, match: Match, entries: Sequence[Entry]) -> None:
    named = {it.player for it in entries if isinstance(it, Reading | Ruling)}
    ids = matches.other_ids(db, match, list(named) if 0 < len(named) < _FEW else None)
    append_as_recorded(db, match, entries, {ours: other for other, ours in ids.items()})


def append_as_recorded(
    db: Database, match: Match, entries: Sequence[Entry], ids: Mapping[str, str] | None = None
) -> None:
    if entries:
        mark = {"mark": secrets.randbits(63)} if isinstance(entries[0], Reading | Ruling) else {}
        rows = [to_row(entry, **mark) for entry in entries]
        _insert(db, match, _TABLES[type(entries[0])], rows, ids or {})


def lineup(db: Database, match: Match) -> Lineup:
    return Lineup.replay(_read(db, match, Change, matches.other_ids(db, match)))


def load_frame(
    db: Database, match: Match, order: NameOrder, as_recorded: bool = False
) -> MatchRecord:
    """All but the readings and rulings. As recorded, it has the ids that its file travels with."""
    ids, merged = _ids(db, match, as_recorded), {} if as_recorded else clubs.load_merged(db)
    entrants = matches.load_entrants(db, match, as_recorded)
    if merged:
        entrants = [replace(p, club=current_name(p.club, merged)) for p in entrants]
    lists = _read(db, match, Announcement, ids)
    return MatchRecord(
        match,
        players=tuple(alphabetical(entrants, order)),
        changes=_read(db, match, Change, ids),
        readings=(),
        rulings=(),
        tops=_read(db, match, Tops, ids),
        announcements=tuple(clubs.with_current_clubs(each, merged) for each in lists),
        reopenings=_read(db, match, Reopening, ids),
        board=_read(db, match, BoardStep, ids),
        slips=_read(db, match, Slip, ids),
        rounds=_read(db, match, Round, ids),
        plays=_read(db, match, Play, ids),
    )


def load_scores(
    db: Database,
    match: Match,
    as_recorded: bool = False,
    only: Sequence[str] | None = None,
    since: LastScores | None = None,
) -> tuple[tuple[Reading, ...], tuple[Ruling, ...]]:
    """Of everyone or only of these players; all, or those since `last_scores` gave this."""
    ids = _ids(db, match, as_recorded, only)
    recorded = None if only is None else [*only, *ids]
    return (
        _read(db, match, Reading, ids, recorded, since.reading if since else 0),
        _read(db, match, Ruling, ids, recorded, since.ruling if since else 0),
    )


def last_scores(db: Database) -> LastScores:
    """Changes with every reading and every ruling, in whichever match."""
    sql = "SELECT (SELECT max(id) FROM reading), (SELECT max(id) FROM ruling)"
    reading, ruling = db.execute(sql).fetchone()
    return _with_marks(db, reading or 0, ruling or 0)


def still_has(db: Database, scores: LastScores) -> bool:
    """Whether the file has only grown since then, and has not been swapped for another copy."""
    return _with_marks(db, scores.reading, scores.ruling) == scores


def results_of(db: Database, wanted: Iterable[Match]) -> list[Result]:
    """Of those matches that are closed."""
    results, merged = [], clubs.load_merged(db)
    for match in wanted:
        text = as_json(db, Announcement, f"{matches.OFFICIAL} AND a.match = ?", [match.id])
        for official in from_json(Announcement, _renamed(text, matches.other_ids(db, match))):
            results.append(Result(match, clubs.with_current_clubs(official, merged).standings))
    return results


def _with_marks(db: Database, reading: int, ruling: int) -> LastScores:
    sql = "SELECT (SELECT mark FROM reading WHERE id = ?), (SELECT mark FROM ruling WHERE id = ?)"
    return LastScores(reading, ruling, db.execute(sql, [reading, ruling]).fetchone())


def _ids(
    db: Database, match: Match, as_recorded: bool, only: Sequence[str] | None = None
) -> dict[str, str]:
    return {} if as_recorded else matches.other_ids(db, match, only)


def _insert(
    db: Database, match: Match, table: str, rows: list[dict[str, object]], ids: Mapping[str, str]
) -> None:
    def renamed(value: object) -> object:
        return _renamed(value, ids) if isinstance(value, str) else value

    db.conn.executemany(
        f"""
        INSERT INTO {table} ("match", edition, {", ".join(rows[0])})
        VALUES (?1, {matches.EDITION}{", ?" * len(rows[0])})
        """,
        [[match.id, *map(renamed, row.values())] for row in rows],
    )


def _read(
    db: Database,
    match: Match,
    kind: type[Entry],
    ids: Mapping[str, str],
    only: Sequence[str] | None = None,
    since: int = 0,
) -> tuple[Entry, ...]:
    query = f"""
        SELECT * FROM {_TABLES[kind]}
        WHERE "match" = ?1 AND edition = {matches.EDITION}
        {"AND id > ?2" if since else "AND NOT ?2"} {matches.among(only)} ORDER BY +id
    """
    return from_json(
        kind, _renamed(as_json(db, kind, query, [match.id, since, *(only or ())]), ids)
    )


def _renamed(text: str, ids: Mapping[str, str]) -> str:
    """An id is random, so no other text in a row equals one."""
    return ID.sub(lambda id: ids.get(id[0], id[0]), text) if ids else text
