"""The standings as a value. Screen, PDF, workbook and JSON all show this one."""

from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from itertools import groupby

from tourney.domain.record.match import TieBreak


class ProblemKind(StrEnum):
    MISSING = "missing"
    SINGLE = "single"
    CONFLICT = "conflict"
    FALLBACKS = "fallbacks"
    ABOVE_TOP = "above-top"
    SLIPS = "slips"


@dataclass(frozen=True, slots=True)
class Awaited:
    """Something about one of a player's blocks that keeps the list provisional."""

    block: int
    kind: ProblemKind


@dataclass(frozen=True, slots=True)
class Row:
    """A player's line. Without a score for every block there is no total and no rank."""

    player: str
    club: str
    category: str
    blocks: tuple[int | None, ...]
    total: int | None
    rank: int | None
    category_rank: int | None
    gap: int | None
    gained: int | None
    percent: Decimal | None
    percent_of_winner: Decimal | None
    first_turn: int
    left_after: int | None
    awaited: tuple[Awaited, ...]
    tie_breaker: int | None = None
    half_wins: int | None = None  # Woordspel ranks by these two
    difference: int | None = None
    unconfirmed: bool = False  # The papers leave the total open, or have set a ruling aside.

    @property
    def wins(self) -> float | None:
        return None if self.half_wins is None else self.half_wins / 2

    def is_disputed(self, block: int) -> bool:
        undisputed = (ProblemKind.MISSING, ProblemKind.SINGLE)
        return any(item.block == block and item.kind not in undisputed for item in self.awaited)


@dataclass(frozen=True)
class Standings:
    """The list after a turn: by rank, equals alphabetically, awaited players last."""

    after: int
    rows: tuple[Row, ...]
    sum_of_tops: int | None
    single_entry: bool
    tie_break: TieBreak = TieBreak.NONE

    @property
    def provisional(self) -> bool:
        return any(row.awaited for row in self.rows)

    def reading_order(self) -> list[list[Row]]:
        """Those who share a rank together, from the last place to the first."""
        ranks = groupby(self.rows, key=lambda row: row.rank)
        return [list(rows) for rank, rows in ranks if rank is not None][::-1]
