"""Reading the rows under a header, cell by cell, and noting every fault with its place."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import takewhile
from typing import TypeVar

from tourney.domain.players.names import split_name
from tourney.domain.players.word_order import split_from_surname
from tourney.domain.text import clean, parse_text
from tourney.exchange.formats.grids import LAST_ROW, Unreadable
from tourney.exchange.tables.cells import BLANKS, cell_at, is_absence
from tourney.exchange.tables.headers import Header, column_name
from tourney.exchange.tables.remarks import Remark, in_row
from tourney.exchange.tables.row_kinds import RowKind
from tourney.exchange.tables.rows import ListedRow, listed_rows
from tourney.exchange.tables.shapes import Shape
from tourney.exchange.tables.titles import NAME_FIELDS, Field, Meaning, label_of
from tourney.language import N_, _, enumeration
from tourney.refusal import Refusal

T = TypeVar("T")

_SHARED_FIELDS = (Field.CLUB, Field.TEAM, Field.CATEGORY, Field.TOTAL, Field.DATE)
_SCORE_FIELDS = (Field.TOTAL, Field.EVENING, Field.BLOCK, Field.TURN)
_MOST_NAMED = 12
_MAY_BE_THE_MAXIMUM = N_(
    "“{value}” does not look like a name, and nobody scores more. If it is no player, "
    "leave the row out, or call it “Maximum” in the file."
)
_WHY_SKIPPED = {
    RowKind.MAXIMUM: N_("“{value}” is taken for a summary, not a player."),
    RowKind.SUMMARY: N_("“{value}” is taken for a summary, not a player."),
    RowKind.TEXT: N_("“{value}” is taken for a heading or a remark, and is not read."),
    RowKind.SKIPPED_BEFORE: N_("“{value}” is left out, as in an earlier file with these titles."),
}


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

    header: Header
    titles: dict[Meaning, str]
    rows: list[ListedRow]  # These are all rows, also those that are not read.
    notes: list[Remark] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    faults: dict[int, list[str]] = field(default_factory=dict)
    doubts: list[Remark] = field(default_factory=list)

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
            is_absent = wanted in (Field.TOTAL, Field.EVENING) and is_absence(text)
            return parse("" if is_absent or text.strip() in BLANKS else text)
        except Refusal as refusal:
            column = self.titles[wanted, n]
            place = _("Row {row}, column “{column}”", row=line.number, column=column)
            if wanted in _SCORE_FIELDS and (name := _written_name(line)):
                place += f" ({name})"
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
            return (split_from_surname if self.header.surname_first else split_name)(name or first)
        return first, parse_text(f"{particle} {last}")

    @contextmanager
    def checking(self, row: int) -> Iterator[None]:
        """Catch a refusal, and note it as a fault in this row."""
        try:
            yield
        except Refusal as refusal:
            self.fault(row, refusal.reason)

    def doubt(self, row: int | None, text: str) -> None:
        """Note a warning about a row or the whole table, which does not stop the import."""
        self.doubts.append(Remark(text, row))

    def fault(self, row: int, text: str) -> None:
        """Note an error in a row, which stops the import."""
        self.faults.setdefault(row, []).append(in_row(row, text))

    def all_faults(self) -> list[str]:
        return [fault for row in sorted(self.faults) for fault in self.faults[row]]


def read_table(header: Header, shape: Shape, chosen_rows: Mapping[str, bool]) -> ImportTable:
    """Read the rows under a header. Refuse a table that is ambiguous or incomplete."""
    if header.rivals:
        raise Refusal(
            _(
                "More than one worksheet holds such a list: {sheets}. Choose one.",
                sheets=enumeration(header.rivals),
            )
        )
    _require_needed_columns(header, shape)
    table = ImportTable(header, _titles(header), listed_rows(header, shape, chosen_rows))
    in_use = {position for position, title in enumerate(header.titles) if title}
    for row in table.rows:
        if row.kind is RowKind.PLAYER:
            in_use.update(position for position, cell in enumerate(row.cells) if cell.strip())
            with table.checking(row.number):
                table.lines.append(line_of(row.number, row.cells, header))
                _require_no_extra_cells(row, header)
            if row.may_be_the_maximum and not row.is_chosen:
                table.doubt(row.number, _(_MAY_BE_THE_MAXIMUM, value=row.label[:60]))
        elif row.kind is RowKind.SKIPPED:
            table.notes.append(Remark(_("“{value}” is left out.", value=row.label), row.number))
        elif not (row.kind is RowKind.MAXIMUM and Field.MAXIMUM in shape.uses):
            table.doubt(row.number, _(_WHY_SKIPPED[row.kind], value=(row.label or row.text)[:60]))
    table.lines = [line for line in table.lines if line.number not in table.faults]
    _fill_merged_cells(table, header)
    table.ignored = [
        column_name(position, header.titles) for position in sorted(in_use - {*header.meanings})
    ]
    _say_how_it_was_read(table, header)
    _name_hidden_rows(table, header)
    return table


def line_of(number: int, cells: list[str], header: Header) -> Line:
    meanings = header.meanings.items()
    return Line(number, {meaning: cell_at(cells, position) for position, meaning in meanings})


def twin_columns(header: Header) -> tuple[int, int] | None:
    """Return the positions of the first two columns that have one meaning, if there are any."""
    first: dict[Meaning, int] = {}
    for position, meaning in header.meanings.items():
        if first.setdefault(meaning, position) != position:
            return first[meaning], position
    return None


def titles_in_words(header: Header) -> str:
    """Return a sentence that names a table's titles, or "" if it has none."""
    titles = [f"“{title[:40]}”" for title in header.titles if title][: 2 * _MOST_NAMED]
    return _("The titles are {titles}.", titles=enumeration(titles)) if titles else ""


def _written_name(line: Line) -> str:
    """Return a row's name as the file has it. Pasted cells have no row numbers to go by."""
    cells = (line.cells.get((part, 0), "") for part in NAME_FIELDS)
    return clean(" ".join(cell for cell in cells if not isinstance(cell, Unreadable)))[:60]


def _require_needed_columns(header: Header, shape: Shape) -> None:
    if missing := shape.missing(header.meanings):
        sentences = [
            _(
                "A column was not found: {columns}.",
                columns=enumeration(f"“{label_of(meaning).lower()}”" for meaning in missing),
            ),
            titles_in_words(header),
            _(shape.advice),
        ]
        raise Refusal(" ".join(filter(None, sentences)))


def _titles(header: Header) -> dict[Meaning, str]:
    if twins := twin_columns(header):
        one, other = (column_name(position, header.titles) for position in twins)
        raise Refusal(
            _("The columns “{one}” and “{other}” mean the same. Ignore one.", one=one, other=other)
        )
    return {
        meaning: column_name(position, header.titles)
        for position, meaning in header.meanings.items()
    }


def _require_no_extra_cells(row: ListedRow, header: Header) -> None:
    """In a text file, an extra cell means that a stray separator has shifted the values."""
    if header.titles and not header.sheet and any(map(clean, row.cells[len(header.titles) :])):
        raise Refusal(_("It has more cells than the header. Is there a comma in a value?"))


def _say_how_it_was_read(table: ImportTable, header: Header) -> None:
    """Name each guess about the table as a whole."""
    for position in header.guessed:
        guess = _(
            "Going by what it holds, column “{column}” is read as “{meaning}”.",
            column=column_name(position, header.titles),
            meaning=label_of(header.meanings[position]).lower(),
        )
        table.doubt(None, guess)
    if header.surname_first and table.has(Field.NAME):
        table.notes.append(Remark(_("In the names, the surname is taken to come first.")))
    if header.remembered:
        note = _("The columns are read as you chose for an earlier file with these titles.")
        table.notes.append(Remark(note))


def _name_hidden_rows(table: ImportTable, header: Header) -> None:
    numbers = {
        number
        for rows in header.grid.hidden
        for number in range(LAST_ROW + 1)[rows.start : rows.stop]
    }
    hidden = [
        f"{row.number} ({row.label[:40]})"
        for row in table.rows
        if row.kind is RowKind.PLAYER and row.number in numbers
    ]
    if hidden:
        rows = ", ".join(hidden[:_MOST_NAMED]) + (", …" if hidden[_MOST_NAMED:] else "")
        table.doubt(
            None, _("These rows are hidden in the worksheet, and count too: {rows}.", rows=rows)
        )


def _fill_merged_cells(table: ImportTable, header: Header) -> None:
    """Copy a club, category, date or tied total from a merged cell to each row that it spans."""
    lines = {line.number: line for line in table.lines}
    for position, rows in header.grid.merged:
        meaning = header.meanings.get(position)
        if meaning and meaning[0] in _SHARED_FIELDS and rows[0] in lines:
            for row in takewhile(lines.__contains__, rows):
                lines[row].cells[meaning] = lines[rows[0]].cells.get(meaning, "")
