"""Who plays which turns, and in which cell. The line-up is replayed from its changes."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from math import inf

from tourney.domain.record.match import Block
from tourney.domain.record.places import Place
from tourney.domain.record.scores import Stamp, StubPosition

FULL_CELL = 3


@dataclass(frozen=True)
class Wishes:
    """The seating wishes that a draw tries to meet.

    `apart` has pairs of players who asked not to share a cell. `fixed` has players who need a
    certain cell, each with that cell's number. `clubs` has the players of each club, if clubmates
    are to sit apart.
    """

    apart: tuple[tuple[str, str], ...] = ()
    fixed: tuple[tuple[str, int], ...] = ()
    clubs: tuple[tuple[str, ...], ...] = ()


@dataclass(frozen=True)
class DrawInputs:
    """The inputs of a draw. With the cells of earlier matches, they suffice to repeat it.

    `strengths` has the id and the strength of each player who is drawn. Higher is stronger.
    """

    seed: int
    strengths: tuple[tuple[str, float | None], ...]
    wishes: Wishes
    prefer_pairs: bool

    @property
    def players(self) -> list[str]:
        """The ids of the players who are drawn, in the order of their member numbers."""
        return [player for player, _strength in self.strengths]


class ChangeKind(StrEnum):
    """The kind of a change to the line-up."""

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
    """One change to the line-up. An undo takes back the latest change that still stands.

    `subjects` are the players whom the change is about. `placed` has their new places, and those of
    any cell-mates who are affected. `removed` has the players who are taken off the line-up.
    """

    kind: ChangeKind
    stamp: Stamp
    subjects: tuple[str, ...] = ()
    placed: tuple[Place, ...] = ()
    removed: tuple[str, ...] = ()
    draw: DrawInputs | None = None


def standing_changes(changes: Iterable[Change]) -> list[Change]:
    """Return the changes that have not been undone, without the undos themselves."""
    standing: list[Change] = []
    for change in changes:
        if change.kind is ChangeKind.UNDO:
            del standing[-1:]
        else:
            standing.append(change)
    return standing


@dataclass(frozen=True)
class Lineup:
    """The place of every player who is checked in, by player id.

    `withdrawn` keeps the places of those who were withdrawn since the draw, in case they return.
    """

    places: Mapping[str, Place]
    withdrawn: Mapping[str, Place] = field(default_factory=dict, compare=False)

    @classmethod
    def replay(cls, changes: Iterable[Change]) -> "Lineup":
        """Build the line-up that results from a journal of changes."""
        places, withdrawn = dict[str, Place](), dict[str, Place]()
        for change in standing_changes(changes):
            if change.draw:
                withdrawn.clear()
            for player in change.removed:
                # A player who is replaced from the start never sat there, whatever was typed.
                # So only a withdrawal keeps the place.
                if (place := places.pop(player, None)) and change.kind is ChangeKind.WITHDRAW:
                    withdrawn[player] = place
            for place in change.placed:
                places[place.player] = place
                withdrawn.pop(place.player, None)
        return cls(places, withdrawn)

    def having(self, *places: Place) -> "Lineup":
        """Return a copy in which these places are added, or replace their players' old ones."""
        return Lineup({**self.places, **{place.player: place for place in places}}, self.withdrawn)

    def without(self, players: Iterable[str]) -> "Lineup":
        """Return a copy without these players."""
        gone = set(players)
        kept = {player: place for player, place in self.places.items() if player not in gone}
        return Lineup(kept, self.withdrawn)

    @cached_property
    def cells(self) -> dict[int, list[Place]]:
        """Everyone who sits or sat in each cell, head first. This is not the order on paper."""
        precedences: dict[int, dict[Place, int]] = defaultdict(dict)
        for place in self.places.values():
            for seat in place.seats:
                precedences[seat.cell][place] = seat.precedence
        return {
            cell: sorted(precedences[cell], key=precedences[cell].__getitem__)
            for cell in sorted(precedences)
        }

    def chairs(self, cell: int) -> list[list[Place]]:
        """Return everyone who sits or sat in each chair of a cell, earliest first."""
        seated = [(s, p) for p in self.cells.get(cell, []) for s in p.seats if s.cell == cell]
        seated.sort(key=lambda pair: max(pair[0].since, pair[1].first_turn))
        count = max([FULL_CELL, *(seat.chair for seat, _place in seated)])
        return [
            list(dict.fromkeys(place for seat, place in seated if seat.chair == chair))
            for chair in range(1, count + 1)
        ]

    def holders(self, cell: int) -> list[Place | None]:
        """Return who has each chair of a cell at the end, or None for an empty chair.

        A player who left keeps the chair until someone else takes it.
        """
        return [
            max(
                (p for p in sitters if p.seat and p.seat.position == (cell, chair)),
                key=lambda place: place.last_turn or inf,
                default=None,
            )
            for chair, sitters in enumerate(self.chairs(cell), 1)
        ]

    def predecessor(self, place: Place) -> Place | None:
        """Return who sat in this player's first chair just before them, if anyone did."""
        if not place.seats:
            return None
        seat = place.seats[0]
        sitters = self.chairs(seat.cell)[seat.chair - 1]
        return next(reversed(sitters[: sitters.index(place)]), None)

    def staying(self, cell: int, turn: int) -> list[Place]:
        """Return those whose last cell this is and who have not left by this turn, head first."""
        return [p for p in self.cells.get(cell, []) if p.cell == cell and p.stays_for(turn)]

    def on_stub(self, cell: int, block: Block) -> list[Place]:
        """Return those whose score for the block this cell hands in, in the order on paper."""
        sitters = self.cells.get(cell, [])
        return sorted(
            (p for p in sitters if p.cell_at(block.last) == cell and p.played(block)),
            key=lambda place: (place.chair_at(block.last), place.played(block)[-1]),
        )

    def stub_columns(self, cell: int, block: Block) -> list[list[Place]]:
        """Return the players on a cell's stub, grouped by chair.

        An empty chair has nobody, and one that changed hands in the block has more than one.
        """
        on_stub = self.on_stub(cell, block)
        return [
            [place for place in on_stub if place.chair_at(block.last) == chair]
            for chair in range(1, len(self.chairs(cell)) + 1)
        ]

    def stub_position(self, player: str, block: Block) -> StubPosition | None:
        """Return where on a stub a player's figure for a block belongs, or None without a chair."""
        seat = self.places[player].seat_at(block.last) if player in self.places else None
        if seat is None:
            return None
        if seat.cell not in self._cells_with_reused_chairs:
            return StubPosition(*seat.position, lines=seat.chair)
        columns = self.stub_columns(seat.cell, block)[: seat.chair]
        return StubPosition(*seat.position, lines=sum(len(column) or 1 for column in columns))

    @cached_property
    def _cells_with_reused_chairs(self) -> set[int]:
        """The cells in which a chair was taken more than once.

        Only their stubs can have more lines than chairs.
        """
        seats = Counter(seat.position for place in self.places.values() for seat in place.seats)
        return {cell for (cell, _chair), count in seats.items() if count > 1}

    def mates_of(self, player: str) -> set[str]:
        """Return the ids of all others who sit or sat in any of this player's cells."""
        seats = self.places[player].seats if player in self.places else ()
        return {place.player for seat in seats for place in self.cells[seat.cell]} - {player}

    def alone(self, last_turn: int) -> list[Place]:
        """Return those who would finish the match without a cell-mate to check their scores."""
        cells = (self.staying(cell, last_turn) for cell in self.cells)
        return [sitters[0] for sitters in cells if len(sitters) == 1]
