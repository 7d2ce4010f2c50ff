"""The rows under a header, each with how it is read once the user has had a say."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace

from tourney.domain.players.names import words_key
from tourney.exchange.tables.cells import shown
from tourney.exchange.tables.choices import fingerprint
from tourney.exchange.tables.headers import Header
from tourney.exchange.tables.row_kinds import RowJudge, RowKind
from tourney.exchange.tables.shapes import Shape
from tourney.language import _, enumeration
from tourney.refusal import Refusal


@dataclass(frozen=True)
class ListedRow:
    """A row and how it is read. `label` is its name, or else the first text in it."""

    address: str  # This is unique within one import.
    number: int
    cells: list[str]
    label: str
    has_points: bool
    kind: RowKind
    may_be_the_maximum: bool = False
    is_chosen: bool = False  # The user has just said whether to read it.

    @property
    def key(self) -> str:
        """What a choice for this row is remembered by. Skipping a 0 says nothing of a score."""
        return fingerprint(words_key(self.label), self.has_points)

    @property
    def is_read(self) -> bool:
        return self.kind is RowKind.PLAYER

    @property
    def text(self) -> str:
        return " · ".join(filter(None, map(shown, self.cells[:8])))[:120]


def listed_rows(header: Header, shape: Shape, chosen: Mapping[str, bool]) -> list[ListedRow]:
    """Return the rows under a header, without ruled lines and repeated titles.

    `chosen` says whether to read a row, which it names by its address, its number or its label.
    """
    judge = RowJudge(header, shape)
    rows = [
        ListedRow(
            f"{header.id}-{number}",
            number,
            cells,
            judge.label(index),
            judge.has_points(index),
            judge.kind(index),
            judge.outscores_all_without_a_name(index),
        )
        for index, (number, cells) in enumerate(header.rows)
        if not judge.is_filler(index)
    ]
    if not (chosen or header.choices.rows):
        return rows
    by_words = {words_key(name): is_read for name, is_read in chosen.items()}
    return [_as_chosen(row, by_words, header.choices.rows) for row in rows]


def require_chosen_rows(rows: Iterable[ListedRow], chosen: Collection[str]) -> None:
    """Refuse a choice for a row that is not there, because it was probably mistyped."""
    known = {name for row in rows for name in _names_of(row)} if chosen else set()
    if absent := [name for name in chosen if words_key(name) not in known]:
        raise Refusal(_("There is no row “{row}”.", row=enumeration(absent)))


def _names_of(row: ListedRow) -> list[str]:
    return [words_key(name) for name in (row.address, str(row.number), row.label)]


def _as_chosen(row: ListedRow, now: Mapping[str, bool], earlier: Mapping[str, bool]) -> ListedRow:
    for name in (name for name in _names_of(row) if name in now):
        return replace(row, kind=RowKind.PLAYER if now[name] else RowKind.SKIPPED, is_chosen=True)
    if earlier.get(row.key, row.is_read) == row.is_read:
        return row
    return replace(row, kind=RowKind.SKIPPED_BEFORE if row.is_read else RowKind.PLAYER)
