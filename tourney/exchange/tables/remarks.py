"""Remarks on a table that was read, and how those of many worksheets are told together."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from tourney.language import _, ngettext


@dataclass(frozen=True)
class Remark:
    """Something that the user should know about one row, or about the table as a whole."""

    text: str
    row: int | None = None

    def __str__(self) -> str:
        return in_row(self.row, self.text) if self.row else self.text


def in_row(row: int, text: str) -> str:
    """Prefix a message with its row number."""
    return _("Row {row}", row=row) + f": {text}"


def told_once(tables: Iterable[tuple[str, Sequence[Remark]]]) -> list[str]:
    """Return each remark at its first place, and say in how many other tables it comes back.

    Each table comes with the prefix that names it.
    """
    lines: defaultdict[str, dict[str, list[str]]] = defaultdict(dict)
    for prefix, remarks in tables:
        for remark in dict.fromkeys(remarks):
            lines[remark.text].setdefault(prefix, []).append(f"{prefix}{remark}")
    return [
        f"{line} {_elsewhere(len(others))}" if others else line
        for first, *others in map(dict.values, lines.values())
        for line in first
    ]


def _elsewhere(count: int) -> str:
    return ngettext("(And in {n} other table.)", "(And in {n} other tables.)", count)
