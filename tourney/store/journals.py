"""A match's journals: the tables that are only ever added to."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from sqlite_utils import Database

from tourney.domain.announcements import Announcement, Reopening
from tourney.domain.board import BoardStep, Slip
from tourney.domain.lineup import Change, Lineup
from tourney.domain.match import Match
from tourney.domain.names import NameOrder
from tourney.domain.players import alphabetical
from tourney.domain.record import MatchRecord
from tourney.domain.results import Result
from tourney.domain.rounds import Play, Round
from tourney.domain.scores import Reading, Ruling, Tops
from tourney.domain.text import ID
from tourney.store import matches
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


def append(db: Database, match: Match, entries: Sequence[Entry]) -> None:
    named = {it.player for it in entries if isinstance(it, Reading | Ruling)}
    ids = matches.other_ids(db, match, list(named) if 0 < len(named) < _FEW else None)
    append_as_recorded(db, match, entries, {ours: other for other, ours in ids.items()})


def append_as_recorded(
    db: Database, match: Match, entries: Sequence[Entry], ids: Mapping[str, str] | None = None
) -> None:
    if entries:
        _insert(db, match, _TABLES[type(entries[0])], [*map(to_row, entries)], ids or {})


def lineup(db: Database, match: Match) -> Lineup:
    return Lineup.replay(_read(db, match, Change, matches.other_ids(db, match)))


def load_frame(
    db: Database, match: Match, order: NameOrder, as_recorded: bool = False
) -> MatchRecord:
    """All but the readings and rulings. As recorded, it has the ids that its file travels with."""
    ids = _ids(db, match, as_recorded)
    return MatchRecord(
        match,
        players=tuple(alphabetical(matches.load_entrants(db, match, as_recorded), order)),
        changes=_read(db, match, Change, ids),
        readings=(),
        rulings=(),
        tops=_read(db, match, Tops, ids),
        announcements=_read(db, match, Announcement, ids),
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
    since: tuple[int, int] = (0, 0),
) -> tuple[tuple[Reading, ...], tuple[Ruling, ...]]:
    """Of everyone or only of these players; all, or those since `last_scores` gave this."""
    ids = _ids(db, match, as_recorded, only)
    recorded = None if only is None else [*only, *ids]
    return (
        _read(db, match, Reading, ids, recorded, since[0]),
        _read(db, match, Ruling, ids, recorded, since[1]),
    )


def last_scores(db: Database) -> tuple[int, int]:
    """Changes with every reading and every ruling, in whichever match."""
    sql = "SELECT (SELECT max(id) FROM reading), (SELECT max(id) FROM ruling)"
    reading, ruling = db.execute(sql).fetchone()
    return reading or 0, ruling or 0


def results_of(db: Database, wanted: Iterable[Match]) -> list[Result]:
    """Of those matches that are closed."""
    results = []
    for match in wanted:
        text = as_json(db, Announcement, f"{matches.OFFICIAL} AND a.match = ?", [match.id])
        for official in from_json(Announcement, _renamed(text, matches.other_ids(db, match))):
            results.append(Result(match, official.standings))
    return results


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
