"""Dataclasses to rows and back. A field is a column; a nested value is JSON in its column.

So the domain's field names are part of the stored format: renaming one takes a migration.
"""

from collections.abc import Iterable, Sequence
from dataclasses import fields
from functools import cache
from typing import Any, TypeVar, cast

import msgspec
from msgspec import inspect
from sqlite_utils import Database

T = TypeVar("T")

_NESTED = (inspect.DataclassType, inspect.VarTupleType)


def to_row(value: Any, **more: object) -> dict[str, Any]:
    row = {field.name: msgspec.to_builtins(getattr(value, field.name)) for field in fields(value)}
    for column in _json_columns(value.__class__):
        if row[column] is not None:
            row[column] = msgspec.json.encode(row[column]).decode()
    return row | more


def from_rows(kind: type[T], rows: Iterable[dict[str, Any]]) -> list[T]:
    """Reads every row at once: a half-read cursor would block all writers."""
    found = list(rows)
    for column in _json_columns(cast(type, kind)):
        for row in found:
            row[column] = row[column] and msgspec.json.decode(row[column])
    # Lax, because SQLite has no booleans.
    return [msgspec.convert(row, kind, strict=False) for row in found]


def as_json(db: Database, kind: type, query: str, values: Sequence[object]) -> str:
    """The query's rows as one JSON list. Fetching them one by one is slow beside other threads."""
    (text,) = db.execute(f"SELECT group_concat({_json_of(kind)}) FROM ({query})", values).fetchone()
    return f"[{text or ''}]"


def from_json(kind: type[T], text: str) -> tuple[T, ...]:
    return msgspec.json.decode(text, type=tuple[kind, ...], strict=False)  # type: ignore[valid-type]


@cache
def _json_of(kind: type) -> str:
    """Not for a kind with a float of its own, which SQLite would round."""
    nested = _json_columns(kind)
    parts = (
        f"""'"{it.name}":' || """
        + (f"coalesce({it.name}, 'null')" if it.name in nested else f"json_quote({it.name})")
        for it in fields(kind)
    )
    return "'{' || " + " || ',' || ".join(parts) + " || '}'"


@cache
def _json_columns(kind: type) -> list[str]:
    info = inspect.type_info(kind)
    assert isinstance(info, inspect.DataclassType)
    return [
        field.name
        for field in info.fields
        if any(isinstance(option, _NESTED) for option in getattr(field.type, "types", [field.type]))
    ]
