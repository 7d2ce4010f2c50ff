"""The workstation's own settings, each a text under a name."""

from collections.abc import Mapping

from sqlite_utils import Database


def load(db: Database) -> dict[str, str]:
    return dict(db.execute("SELECT name, value FROM setting").fetchall())


def save(db: Database, settings: Mapping[str, str]) -> None:
    db.conn.executemany("INSERT OR REPLACE INTO setting VALUES (?, ?)", settings.items())
