"""Remembering how the user had a table read, for the next file with the same titles.

The choices are stored under fingerprints, so that they hold no names.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

import msgspec

from tourney.desk.core.desk import Desk
from tourney.desk.core.transaction import Transaction
from tourney.domain.players.directory import Directory
from tourney.exchange.tables.choices import ColumnChoices, HeaderChoices
from tourney.exchange.tables.table import ImportTable
from tourney.store import imports, players


def with_remembered(desk: Desk, layout: ColumnChoices) -> ColumnChoices:
    with desk.reading() as tx:
        stored = imports.load_choices(tx.db)
    remembered = {
        key: msgspec.json.decode(text, type=HeaderChoices) for key, text in stored.items()
    }
    return replace(layout, remembered=remembered)


def remember(tx: Transaction, tables: Iterable[ImportTable]) -> None:
    """Keep the choices for these tables. One without titles has nothing to be known by."""
    registry, kept = Directory(players.load(tx.db)), dict[str, HeaderChoices]()
    for table in (table for table in tables if table.header.titles):
        own = table.header.choices.overruled_by(HeaderChoices(rows=_lasting_rows(table, registry)))
        kept[table.header.key] = kept.get(table.header.key, own).overruled_by(own)
    imports.save_choices(
        tx.db,
        {
            key: msgspec.json.encode(choices).decode()
            for key, choices in kept.items()
            if choices != HeaderChoices()
        },
    )


def _lasting_rows(table: ImportTable, registry: Directory) -> dict[str, bool]:
    """Return the choices for rows that will hold for another file too.

    A member, or the second of two equal rows, is only left out this once.
    """
    counts = Counter(row.key for row in table.rows)
    return {
        row.key: row.is_read
        for row in table.rows
        if row.is_chosen and row.label and counts[row.key] == 1
        if row.is_read or not registry.named(row.label)
    }
