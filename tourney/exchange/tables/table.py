"""Reading the rows under a header, cell by cell, and noting every fault with its place."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import takewhile
from typing import TypeVar

from tourney.domain.players.names import split_name
from tourney.domain.text import clean, fold, parse_text
from tourney.exchange.formats.grids import MOST_ROWS, Unreadable, too_many_rows
from tourney.exchange.tables.headers import Header, Shape, column_name
from tourney.exchange.tables.titles import Field, Meaning
from tourney.language import _, enumeration
from tourney.refusal import Refusal

T = TypeVar("T")

NAME_FIELDS = (Field.NAME, Field.FIRST_NAME, Field.PARTICLE, Field.LAST_NAME)
_SHARED_FIELDS = (Field.CLUB, Field.CATEGORY, Field.TOTAL)
_BLANKS = ("-", "–", "—")
_SUBHEADING = re.compile(r"(reeks|cat[eé]gor(y|ie)|s[eé]rie):? \w{1,3}", re.IGNORECASE)
_SUMMARY = re.compile(
    r"(totaal|total|gemiddelde?|average|mean|moyenne|tops?|topscore|maximum|aantal)"
    r"[0-9]*(leden|spelers|members|players)?[0-9]*"
)


@dataclass(frozen=True)
class Line:
    """One row of a table: its number in the file, and its cells, keyed by meaning."""

    number: int
    cells: dict[Meaning, str]


@dataclass
class ImportTable:
    """The rows of an imported table, with all that is wrong or doubtful in them.

    Faults are collected, not raised, so that the user hears of all of them at once.
    """

    titles: dict[Meaning, str]
    ignored: list[str] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    faults: dict[int, list[str]] = field(default_factory=dict)
    doubts: list[str] = field(default_factory=list)

    def has(self, wanted: Field) -> bool:
        return (wanted, 0) in self.titles

    def texts(self, wanted: Field) -> list[str]:
        """Return a column's text in each row."""
        return [line.cells.get((wanted, 0), "").strip() for line in self.lines]

    def ignore(self, wanted: Field) -> None:
        """Drop a column, and list it as ignored."""
        self.ignored.append(self.titles.pop((wanted, 0)))
        for line in self.lines:
            line.cells.pop((wanted, 0), None)

    def filled(self, wanted: Field) -> dict[int, str]:
        """Return the titles of the block or turn columns that hold anything, keyed by number."""
        return {
            n: title
            for (kind, n), title in self.titles.items()
            if kind is wanted and any(line.cells.get((kind, n), "").strip() for line in self.lines)
        }

    def read(self, line: Line, wanted: Field, parse: Callable[[str], T], n: int = 0) -> T:
        """Parse one cell. A bad cell is noted as a fault, and reads as an empty one.

        `n` is the number of the block or the turn, for a column that has one.
        """
        text = line.cells.get((wanted, n), "")
        try:
            if isinstance(text, Unreadable):
                raise Refusal(text)
            return parse("" if text.strip() in _BLANKS else text)
        except Refusal as refusal:
            column = self.titles[wanted, n]
            place = _("Row {row}, column “{column}”", row=line.number, column=column)
            self.faults.setdefault(line.number, []).append(f"{place}: {refusal}")
            return parse("")

    def name_in(self, line: Line) -> tuple[str, str]:
        """Return a row's first and last name.

        Beside a first name, a column "Naam" holds the last name, as is usual in Belgium.
        """
        name, first, particle, last = (self.read(line, part, parse_text) for part in NAME_FIELDS)
        if not last and first:
            last = name.removeprefix(f"{first} ").removesuffix(f" {first}").rstrip(",")
        if not last:
            return split_name(name or first)
        return first, parse_text(f"{particle} {last}")

    @contextmanager
    def checking(self, row: int) -> Iterator[None]:
        """Catch a refusal, and note it as a fault in this row."""
        try:
            yield
        except Refusal as refusal:
            self.fault(row, refusal.reason)

    def doubt(self, row: int, text: str) -> None:
        """Note a warning about a row, which does not stop the import."""
        self.doubts.append(in_row(row, text))

    def fault(self, row: int, text: str) -> None:
        """Note an error in a row, which stops the import."""
        self.faults.setdefault(row, []).append(in_row(row, text))

    def all_faults(self) -> list[str]:
        return [fault for row in sorted(self.faults) for fault in self.faults[row]]


def in_row(row: int, text: str) -> str:
    """Prefix a message with its row number."""
    return _("Row {row}", row=row) + f": {text}"


def read_table(header: Header, shape: Shape) -> ImportTable:
    """Read the rows under a header. Refuse a table that is ambiguous, incomplete or too long."""
    if header.rivals:
        raise Refusal(
            _(
                "More than one worksheet holds such a list: {sheets}. Choose one.",
                sheets=enumeration(header.rivals),
            )
        )
    if not shape.is_met_by(header.meanings):
        raise Refusal(_(shape.advice))
    if header.height > MOST_ROWS:
        raise too_many_rows()
    table = ImportTable(_titles(header))
    in_use = {position for position, title in enumerate(header.titles) if title}
    for number, cells in header.rows:
        in_use.update(position for position, cell in enumerate(cells) if cell.strip())
        with table.checking(number):
            _add_line(table, header, number, cells)
    _fill_merged_cells(table, header)
    table.ignored = [
        column_name(position, header.titles) for position in sorted(in_use - {*header.meanings})
    ]
    return table


def _titles(header: Header) -> dict[Meaning, str]:
    titles: dict[Meaning, str] = {}
    for position, meaning in header.meanings.items():
        title = column_name(position, header.titles)
        if meaning in titles:
            raise Refusal(
                _(
                    "The columns “{one}” and “{other}” mean the same. Ignore or rename one.",
                    one=titles[meaning],
                    other=title,
                )
            )
        titles[meaning] = title
    return titles


def _add_line(table: ImportTable, header: Header, number: int, cells: list[str]) -> None:
    """Add a row, unless it is empty, a subheading, a repeated header or a summary."""
    if _SUBHEADING.fullmatch(text := clean(" ".join(cells))):
        table.doubt(number, _("The subheading “{value}” is not read. Use a column.", value=text))
        return
    used = {
        meaning: cells[position]
        for position, meaning in header.meanings.items()
        if position < len(cells)
    }
    if (
        not any(re.search(r"\w", text) for text in used.values())
        or [*map(clean, cells)] == header.titles
    ):
        return
    who = clean(" ".join(used.get((part, 0), "") for part in (Field.NUMBER, *NAME_FIELDS)))
    if _SUMMARY.fullmatch(fold(who[:40])):
        table.doubt(number, _("“{value}” is taken for a summary, not a player.", value=who))
    # In a text file, an extra cell means that a stray separator has shifted the values.
    elif not header.sheet and any(map(clean, cells[len(header.titles) :])):
        raise Refusal(_("It has more cells than the header. Is there a comma in a value?"))
    else:
        table.lines.append(Line(number, used))


def _fill_merged_cells(table: ImportTable, header: Header) -> None:
    """Copy a club, category or tied total from a merged cell to each row that it spans."""
    lines = {line.number: line for line in table.lines}
    for position, rows in header.merged:
        meaning = header.meanings.get(position)
        if meaning and meaning[0] in _SHARED_FIELDS and rows[0] in lines:
            for row in takewhile(lines.__contains__, rows):
                lines[row].cells[meaning] = lines[rows[0]].cells.get(meaning, "")
