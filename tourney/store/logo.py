"""The club's logo. It is not among the settings, because every transaction reads those."""

from sqlite_utils import Database


def load(db: Database) -> bytes:
    """Return the logo as a PNG, or nothing if there is none."""
    return b"".join(png for (png,) in db.execute("SELECT png FROM logo").fetchall())


def save(db: Database, png: bytes) -> None:
    db.execute("INSERT OR REPLACE INTO logo VALUES (1, ?)", [png])
