"""The workstation's own settings, as text by name."""

from collections.abc import Mapping

from sqlite_utils import Database


def load(db: Database) -> dict[str, str]:
    return {row["name"]: row["value"] for row in db.table("setting").rows}


def save(db: Database, settings: Mapping[str, str]) -> None:
    rows = [{"name": name, "value": value} for name, value in settings.items()]
    db.table("setting").upsert_all(rows, pk="name")
