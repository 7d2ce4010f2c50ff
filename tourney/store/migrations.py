"""The schema, as the steps that build it. A released step is never edited: add another.

`table.transform()` drops triggers silently, so a step that uses it must guard the table again.
"""

import secrets
from typing import Any

from sqlite_utils import Database, Migrations

APPLICATION_ID = 0x54524E59  # "TRNY"

migrations = Migrations("tourney")


@migrations()
def m001_registry(db: Database) -> None:
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    _create(db, "setting", {"name": str, "value": str}, pk="name")
    db.table("setting").insert({"name": "secret", "value": secrets.token_hex(32)})
    _create(
        db,
        "player",
        dict.fromkeys(("id", "number", "first_name", "last_name", "club", "category"), str)
        | {"strength": float, "guest": int, "retired": int},
        optional={"strength"},
    )
    db.table("player").create_index(["number"], unique=True)
    _create(db, "wish_apart", {"player": str, "other": str}, pk=("player", "other"))
    _create(db, "wish_cell", {"player": str, "cell": int}, pk="player")


@migrations()
def m002_matches(db: Database) -> None:
    _create(
        db,
        "match",
        dict.fromkeys(("id", "slug", "name", "date", "place", "season", "breaks"), str)
        | dict.fromkeys(("turns", "running_totals", "single_entry", "prefer_pairs"), int)
        | {"revision": int},
    )
    db.table("match").create_index(["slug"], unique=True)
    _create(
        db,
        "entrant",
        {"match": str, "player": str, "club": str, "category": str, "strength": float},
        pk=("match", "player"),
        optional={"strength"},
    )
    db.table("entrant").create_index(["player"])
    journals: dict[str, dict[str, type]] = {
        "change": {"kind": str, "subjects": str, "placed": str, "removed": str, "draw": str},
        "reading": {"player": str, "block": int, "source": str, "jotting": str, "file": str},
        "ruling": {"player": str, "block": int, "score": int, "reason": str, "readings_seen": int},
        "tops": {"scores": str},
        "announcement": {"number": int, "standings": str, "official": int},
        "reopening": {"announcement": int, "reason": str},
    }
    for name, columns in journals.items():
        _create(db, name, {"id": int, "match": str, **columns, "stamp": str}, optional={"draw"})
        db.table(name).create_index(["match"])
        _guard_append_only(db, name)


def _create(
    db: Database,
    name: str,
    columns: dict[str, Any],
    pk: str | tuple[str, ...] = "id",
    optional: set[str] | None = None,
) -> None:
    targets = {"match": "match", "player": "player", "other": "player"}
    db.table(name).create(
        columns,
        pk=pk,
        not_null=set(columns) - (optional or set()),
        foreign_keys=[(column, targets[column], "id") for column in columns if column in targets],
        strict=True,
    )


def _guard_append_only(db: Database, table: str) -> None:
    for action in ("UPDATE", "DELETE"):
        db.execute(
            f'CREATE TRIGGER "{table}_no_{action.lower()}" BEFORE {action} ON "{table}" '
            f"BEGIN SELECT RAISE(ABORT, '{table} is only ever added to'); END"
        )
