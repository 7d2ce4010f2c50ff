"""Dataclasses to rows and back. A field is a column; a nested value is JSON in its column.

So the domain's field names are part of the stored format: renaming one takes a migration.
"""

from collections.abc import Iterable
from dataclasses import fields
from functools import cache
from typing import Any, TypeVar, cast

import msgspec
from msgspec import inspect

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


@cache
def _json_columns(kind: type) -> list[str]:
    info = inspect.type_info(kind)
    assert isinstance(info, inspect.DataclassType)
    return [
        field.name
        for field in info.fields
        if any(isinstance(option, _NESTED) for option in getattr(field.type, "types", [field.type]))
    ]
