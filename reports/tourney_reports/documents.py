"""What can be printed. Every word arrives translated, and all text is only ever text."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal


@dataclass(frozen=True)
class Marked:
    """A figure that is in doubt. It stays a number, and is shown with a question mark."""

    number: int


@dataclass(frozen=True)
class Dropped:
    """A figure that does not count. It stays a number, and is shown in brackets."""

    number: int | Decimal


Value = str | int | float | Decimal | datetime.date | Marked | Dropped | None


@dataclass(frozen=True)
class Heading:
    """The title and stamp head every page; the notices only the first."""

    title: str
    subtitle: str = ""
    stamp: str = ""
    notices: tuple[str, ...] = ()
    footer: str = ""


@dataclass(frozen=True)
class Column:
    title: str
    width: float  # in proportion to the other columns; about one unit a character
    numeric: bool = False
    strong: bool = False
    signed: bool = False
    aside: bool = False  # a screen has no room for it, and shows it under the name


@dataclass(frozen=True)
class Table:
    title: str
    columns: tuple[Column, ...]
    rows: tuple[tuple[Value, ...], ...]
    own_page: bool = False
    grouped: bool = False  # neighbours with the same first value stay together
    ruled: bool = False  # with room to write in, and lines between the columns
    key_columns: int = 0  # if any, a page repeats these and takes as many others as fit

    def keeping(self, positions: Sequence[int]) -> "Table":
        if list(positions) == list(range(len(self.columns))):
            return self
        return replace(
            self,
            columns=tuple(self.columns[at] for at in positions),
            rows=tuple(tuple(map(row.__getitem__, positions)) for row in self.rows),
        )


@dataclass(frozen=True)
class Tile:
    """A square that has a letter or a premium. It counts from 0 at the picture's top left."""

    x: int
    y: int
    letter: str
    is_marked: bool = False
    is_blank: bool = False
    premium: str = ""


@dataclass(frozen=True)
class BoardPicture:
    columns: tuple[str, ...]
    rows: tuple[str, ...]
    tiles: tuple[Tile, ...]


@dataclass(frozen=True)
class BlankSlips:
    title: str
    turns: tuple[str, ...]
    player: str
    words: tuple[str, str]
    square: str
    directions: str


@dataclass(frozen=True)
class Report:
    """The first table is the list itself; any others go with it."""

    heading: Heading
    tables: tuple[Table, ...]
    decimal_mark: str = "."
    picture: BoardPicture | None = None  # above the tables, in a PDF

    def written(self, value: Value, column: Column) -> str:
        if value is None or isinstance(value, str):
            return value or ""
        if isinstance(value, Marked):
            return f"{value.number}?"
        if isinstance(value, Dropped):
            return f"({self.written(value.number, column)})"
        if isinstance(value, datetime.date):
            return f"{value:%d-%m-%Y}"
        text = f"{value:.12g}" if isinstance(value, float) else str(value)
        return ("+" if column.signed and value > 0 else "") + text.replace(".", self.decimal_mark)


@dataclass(frozen=True)
class Mention:
    name: str
    detail: str = ""


@dataclass(frozen=True)
class Call:
    """One rank of a proclamation. `tie` is said first when several share it."""

    rank: int
    points: str
    mentions: tuple[Mention, ...]
    tie: str = ""


@dataclass(frozen=True)
class Proclamation:
    heading: Heading
    calls: tuple[Call, ...]


@dataclass(frozen=True)
class BlockLines:
    """A block on a score paper: its turns, the line under them, and the words on its stub."""

    turns: range
    sum_label: str
    stub_label: str


@dataclass(frozen=True)
class StubBox:
    """A chair's place on one stub: whose it is, and how many figures it takes."""

    name: str = ""
    figures: int = 1


@dataclass(frozen=True)
class Chair:
    """A column on the sheet, and the strip that goes with it. An empty name is written in."""

    name: str
    detail: str
    boxes: tuple[StubBox, ...]  # One for each block.


@dataclass(frozen=True)
class CellSet:
    """A cell's papers. There is a code for each block, and an empty one leaves its stub out."""

    label: str
    chairs: tuple[Chair, ...]
    sheet_codes: tuple[str, ...]
    strip_codes: tuple[str, ...]


@dataclass(frozen=True)
class PaperWords:
    sheet: str
    strip: str
    turn: str
    score: str
    gamble: str
    fallbacks: str
    this_block: str  # Fallbacks are counted for each block, also beside a running total.
    total: str  # empty when the papers keep a running total
    sheet_help: str
    strip_help: str


@dataclass(frozen=True)
class ScorePapers:
    title: str
    words: PaperWords
    blocks: tuple[BlockLines, ...]
    cells: tuple[CellSet, ...]
