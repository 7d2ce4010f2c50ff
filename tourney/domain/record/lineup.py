"""Who plays which turns, and in which cell. The line-up is replayed from its changes."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from math import inf

from tourney.domain.record.first_chairs import FirstPapers, lacks_chairs
from tourney.domain.record.match import Block
from tourney.domain.record.places import Place
from tourney.domain.record.scores import Stamp, StubPosition

FULL_CELL = 3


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

    @property
    def players(self) -> list[str]:
        """The ids of the players who are drawn, in the order of their member numbers."""
        return [player for player, _strength in self.strengths]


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
    """`withdrawn` keeps the places of those who were withdrawn since the draw, for their return."""

    places: Mapping[str, Place]
    withdrawn: Mapping[str, Place] = field(default_factory=dict, compare=False)

    @classmethod
    def replay(cls, changes: Iterable[Change]) -> "Lineup":
        places, withdrawn, first_papers = dict[str, Place](), dict[str, Place](), FirstPapers()
        for change in standing_changes(changes):
            if change.draw:
                withdrawn.clear()
            for player in change.removed:
                first_papers.remove(player)
                # Who is replaced from the start never sat there, whatever was typed for her.
                if (place := places.pop(player, None)) and change.kind is ChangeKind.WITHDRAW:
                    withdrawn[player] = place
            placed = list(change.placed)
            for place in first_papers.place(placed) if lacks_chairs(placed) else placed:
                places[place.player] = place
                withdrawn.pop(place.player, None)
        return cls(places, withdrawn)

    def having(self, *places: Place) -> "Lineup":
        return Lineup({**self.places, **{place.player: place for place in places}}, self.withdrawn)

    def without(self, players: Iterable[str]) -> "Lineup":
        gone = set(players)
        kept = {player: place for player, place in self.places.items() if player not in gone}
        return Lineup(kept, self.withdrawn)

    @cached_property
    def cells(self) -> dict[int, list[Place]]:
        """Everyone who sits or sat in each cell, head first. This is not the paper's order."""
        ranks: dict[int, dict[Place, int]] = defaultdict(dict)
        for place in self.places.values():
            for seat in place.seats:
                ranks[seat.cell][place] = seat.precedence
        return {cell: sorted(ranks[cell], key=ranks[cell].__getitem__) for cell in sorted(ranks)}

    def chairs(self, cell: int) -> list[list[Place]]:
        """For each column of the cell's papers, everyone who sits or sat there, earliest first."""
        seated = [(s, p) for p in self.cells.get(cell, []) for s in p.seats if s.cell == cell]
        seated.sort(key=lambda pair: max(pair[0].since, pair[1].first_turn))
        count = max([FULL_CELL, *(seat.chair for seat, _place in seated)])
        return [
            list(dict.fromkeys(place for seat, place in seated if seat.chair == chair))
            for chair in range(1, count + 1)
        ]

    def holders(self, cell: int) -> list[Place | None]:
        """Whose each chair is at the end. A player who left keeps it until someone takes it."""
        return [
            max(
                (p for p in sitters if p.seat and p.seat.position == (cell, chair)),
                key=lambda place: place.last_turn or inf,
                default=None,
            )
            for chair, sitters in enumerate(self.chairs(cell), 1)
        ]

    def predecessor(self, place: Place) -> Place | None:
        """Who had this player's first chair before her."""
        for seat in place.seats[:1]:
            sitters = self.chairs(seat.cell)[seat.chair - 1]
            return next(reversed(sitters[: sitters.index(place)]), None)
        return None

    def staying(self, cell: int, turn: int) -> list[Place]:
        """Those who end the match in this cell and are still there in this turn, head first."""
        return [p for p in self.cells.get(cell, []) if p.cell == cell and p.stays_for(turn)]

    def on_stub(self, cell: int, block: Block) -> list[Place]:
        """Those whose score for the block is handed in by this cell, in the paper's order."""
        sitters = self.cells.get(cell, [])
        return sorted(
            (p for p in sitters if p.cell_at(block.last) == cell and p.played(block)),
            key=lambda place: (place.chair_at(block.last), place.played(block)[-1]),
        )

    def stub_columns(self, cell: int, block: Block) -> list[list[Place]]:
        """The same, by chair. An empty chair has nobody, and one that changed hands has two."""
        on_stub = self.on_stub(cell, block)
        return [
            [place for place in on_stub if place.chair_at(block.last) == chair]
            for chair in range(1, len(self.chairs(cell)) + 1)
        ]

    def stub_position(self, player: str, block: Block) -> StubPosition | None:
        """Where a player's figure for a block belongs, if she has a chair."""
        seat = self.places[player].seat_at(block.last) if player in self.places else None
        if seat is None:
            return None
        if seat.cell not in self._cells_with_changes:
            return StubPosition(*seat.position, lines=seat.chair)
        columns = self.stub_columns(seat.cell, block)[: seat.chair]
        return StubPosition(*seat.position, lines=sum(len(column) or 1 for column in columns))

    @cached_property
    def _cells_with_changes(self) -> set[int]:
        """Only where a chair has had two players can a stub have more lines than chairs."""
        seats = Counter(seat.position for place in self.places.values() for seat in place.seats)
        return {cell for (cell, _chair), count in seats.items() if count > 1}

    def mates_of(self, player: str) -> set[str]:
        seats = self.places[player].seats if player in self.places else ()
        return {place.player for seat in seats for place in self.cells[seat.cell]} - {player}

    def alone(self, last_turn: int) -> list[Place]:
        """Those who would finish the match without a cell-mate to check their scores."""
        cells = (self.staying(cell, last_turn) for cell in self.cells)
        return [sitters[0] for sitters in cells if len(sitters) == 1]
