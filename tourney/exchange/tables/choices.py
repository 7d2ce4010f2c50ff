"""The user's choices for reading a table, which override what Tourney finds by itself."""

import datetime
import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field

from tourney.exchange.tables.titles import Meaning


@dataclass(frozen=True)
class HeaderChoices:
    """The choices for every table with one header. They can be remembered for the next file.

    `columns` goes by `Column.key`, and None ignores a column. `rows` goes by `ListedRow.key`, and
    says whether such a row is read as a player.
    """

    columns: Mapping[str, Meaning | None] = field(default_factory=dict)
    rows: Mapping[str, bool] = field(default_factory=dict)
    surname_first: bool | None = None

    def overruled_by(self, later: "HeaderChoices") -> "HeaderChoices":
        return HeaderChoices(
            {**self.columns, **later.columns},
            {**self.rows, **later.rows},
            self.surname_first if later.surname_first is None else later.surname_first,
        )


@dataclass(frozen=True)
class ColumnChoices:
    """The choices for one import. Whatever is None or left out, Tourney finds by itself."""

    sheet: str = ""
    # A command names a column by its title or its letter. None ignores it.
    by_title: Mapping[str, Meaning | None] = field(default_factory=dict)
    dates: Mapping[str, datetime.date] = field(default_factory=dict)  # By column or worksheet.
    has_header: bool | None = None
    surname_first: bool | None = None
    # A row is read or skipped by its number, by the name in it, or by `ListedRow.address`.
    rows: Mapping[str, bool] = field(default_factory=dict)
    # These go by `Header.key`: what was chosen in this preview, and for earlier files.
    by_header: Mapping[str, HeaderChoices] = field(default_factory=dict)
    remembered: Mapping[str, HeaderChoices] = field(default_factory=dict)


def fingerprint(*parts: object) -> str:
    """Return a short key for these values, which can be stored without storing a name."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:12]
