"""The workstation's own settings, as text by name."""

from collections.abc import Mapping

import msgspec
from sqlite_utils import Database


def load(db: Database) -> dict[str, str]:
    (text,) = db.execute("SELECT json_group_object(name, value) FROM setting").fetchone()
    return msgspec.json.decode(text, type=dict[str, str])


def save(db: Database, settings: Mapping[str, str]) -> None:
    rows = [{"name": name, "value": value} for name, value in settings.items()]
    db.table("setting").upsert_all(rows, pk="name")
