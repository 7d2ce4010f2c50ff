"""What this laptop keeps for handing in by phone. None of it is in the match file."""

from sqlite_utils import Database

from tourney.domain.record.match import Match

KEY = "sheet_key"  # This setting travels with a backup, so printed sheets work on a spare laptop.


def salts(db: Database, match: Match) -> dict[int, str]:
    """Return the salt of each cell whose secret was renewed."""
    rows = db.execute('SELECT cell, salt FROM sheet_salt WHERE "match" = ?', [match.id])
    return dict(rows.fetchall())


def save_salt(db: Database, match: Match, cell: int, salt: str) -> None:
    db.execute("INSERT OR REPLACE INTO sheet_salt VALUES (?, ?, ?)", [match.id, cell, salt])


def open_block(db: Database, match: Match) -> int | None:
    """Return the number of the block that the cells may hand in, if there is one."""
    rows = db.execute('SELECT block FROM open_block WHERE "match" = ?', [match.id]).fetchall()
    return next((block for (block,) in rows if block <= len(match.blocks)), None)


def set_open_block(db: Database, match: Match, block: int | None) -> None:
    db.execute('DELETE FROM open_block WHERE "match" = ?', [match.id])
    if block:
        db.execute("INSERT INTO open_block VALUES (?, ?)", [match.id, block])
