"""Who plays which turns, and in which cell. The line-up is replayed from its changes."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from tourney.domain.match import Block
from tourney.domain.scores import Stamp

FULL_CELL = 3


@dataclass(frozen=True, slots=True)
class Seat:
    """A chair in a cell, from a turn on. Chairs give the order on the cell's papers."""

    cell: int
    chair: int
    since: int = 1


@dataclass(frozen=True, slots=True)
class Place:
    """One player's part in a match. `last_turn` is null unless the player left early."""

    player: str
    first_turn: int = 1
    last_turn: int | None = None
    seats: tuple[Seat, ...] = ()

    def played(self, block: Block) -> range:
        last = min(block.last, self.last_turn or block.last)
        return range(max(block.first, self.first_turn), last + 1)

    def turns(self, last: int) -> range:
        return self.played(Block(0, 1, last))

    def stays_for(self, turn: int) -> bool:
        return self.last_turn is None or turn <= self.last_turn

    @property
    def cell(self) -> int | None:
        return self.seats[-1].cell if self.seats else None

    def cell_at(self, turn: int) -> int | None:
        cells = [seat.cell for at, seat in enumerate(self.seats) if not at or seat.since <= turn]
        return cells[-1] if cells else None


@dataclass(frozen=True)
class Wishes:
    """Pairs who asked to sit apart, and players who need a certain cell."""

    apart: tuple[tuple[str, str], ...] = ()
    fixed: tuple[tuple[str, int], ...] = ()


@dataclass(frozen=True)
class DrawInputs:
    """With the cells of earlier matches, all that it takes to repeat a draw."""

    seed: int
    strengths: tuple[tuple[str, float | None], ...]
    wishes: Wishes
    prefer_pairs: bool


class ChangeKind(StrEnum):
    CHECK_IN = "check-in"
    WITHDRAW = "withdraw"
    LEAVE = "leave"
    REPLACE = "replace"
    DRAW = "draw"
    SWAP = "swap"
    MOVE = "move"
    UNDO = "undo"


@dataclass(frozen=True)
class Change:
    """One step in the line-up. An undo takes back the latest step that still stands.

    `subjects` are the players whom the step is about; `placed` may also move their cell-mates.
    """

    kind: ChangeKind
    stamp: Stamp
    subjects: tuple[str, ...] = ()
    placed: tuple[Place, ...] = ()
    removed: tuple[str, ...] = ()
    draw: DrawInputs | None = None


def standing_changes(changes: Iterable[Change]) -> list[Change]:
    standing: list[Change] = []
    for change in changes:
        if change.kind is ChangeKind.UNDO:
            del standing[-1:]
        else:
            standing.append(change)
    return standing


@dataclass(frozen=True)
class Lineup:
    places: Mapping[str, Place]

    @classmethod
    def replay(cls, changes: Iterable[Change]) -> "Lineup":
        places: dict[str, Place] = {}
        for change in standing_changes(changes):
            places.update((place.player, place) for place in change.placed)
            for player in change.removed:
                places.pop(player, None)
        return cls(places)

    def having(self, *places: Place) -> "Lineup":
        return Lineup({**self.places, **{place.player: place for place in places}})

    def without(self, players: Iterable[str]) -> "Lineup":
        gone = set(players)
        return Lineup({player: p for player, p in self.places.items() if player not in gone})

    @cached_property
    def cells(self) -> dict[int, list[Place]]:
        """Everyone who sits or sat in each cell, in the order of its papers."""
        chairs: dict[int, dict[Place, int]] = defaultdict(dict)
        for place in self.places.values():
            for seat in place.seats:
                chairs[seat.cell].setdefault(place, seat.chair)
        return {cell: sorted(chairs[cell], key=chairs[cell].__getitem__) for cell in sorted(chairs)}

    def staying(self, cell: int, turn: int) -> list[Place]:
        """Those who need a chair in the cell from this turn on. The first is its head."""
        return [p for p in self.cells.get(cell, []) if p.cell == cell and p.stays_for(turn)]

    def on_stub(self, cell: int, block: Block) -> list[Place]:
        """Those whose score for the block is handed in by this cell."""
        sitters = self.cells.get(cell, [])
        return [p for p in sitters if p.cell_at(block.last) == cell and p.played(block)]

    def mates_of(self, player: str) -> set[str]:
        seats = self.places[player].seats if player in self.places else ()
        return {place.player for seat in seats for place in self.cells[seat.cell]} - {player}

    def alone(self, last_turn: int) -> list[Place]:
        """Those who would finish the match without a cell-mate to check their scores."""
        cells = (self.staying(cell, last_turn) for cell in self.cells)
        return [sitters[0] for sitters in cells if len(sitters) == 1]
