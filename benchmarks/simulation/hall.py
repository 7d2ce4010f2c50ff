"""The world outside Tourney: people with true scores, and the papers that they write on."""

import random
import re
from dataclasses import dataclass, field

from benchmarks.simulation.chance import Chance

BLOCKS = {1: range(1, 8), 2: range(8, 15), 3: range(15, 22)}
PAPERS = ("sheet", "strip")
COLUMNS = 3

# The names are made up. Many share a particle, a first name or a surname, as in a real club.
_FIRST_NAMES = ("An", "Jan", "Mia", "Ria", "Bo", "Luc", "Els", "Piet")
_SURNAMES = ("Van Hove", "Van Damme", "De Smet", "De Wit", "Maes", "Claes", "Van den Berg")
_SEAT = re.compile(r"(?P<name>.+) goes to cell (?P<cell>\d+), chair (?P<chair>\d+)")


def made_up_names(chance: random.Random) -> list[str]:
    names = [f"{first} {last}" for first in _FIRST_NAMES for last in _SURNAMES]
    chance.shuffle(names)
    return names


@dataclass(eq=False)
class Person:
    """A club member, with the true scores and the place where the person really sits."""

    number: str
    name: str
    points: dict[int, int] = field(default_factory=dict)  # The true score of each turn played.
    has_come: bool = False
    is_playing: bool = False
    cell: int = 0
    column: int = 0
    # This holds by how much each paper's figure is off at this moment.
    errors: dict[str, int] = field(default_factory=lambda: dict.fromkeys(PAPERS, 0))
    wrote_in: tuple[int, int] | None = None  # This is the cell and column of the last figure.

    def score(self, block: int) -> int:
        return sum(self.points.get(turn, 0) for turn in BLOCKS[block])

    def total(self, block: int) -> int:
        """Return the true running total at the end of a block."""
        return sum(map(self.score, range(1, block + 1)))

    def played(self, block: int) -> bool:
        """Whether the person played any turn of a block."""
        return any(turn in self.points for turn in BLOCKS[block])


@dataclass
class Box:
    """One figure on a stub. `typed` is what a clerk last typed for it."""

    person: Person
    written: int
    typed: int | None = None


@dataclass(eq=False)
class Stub:
    """The part of a sheet or of the strips that a cell hands in at a break.

    A column has no figure, one figure, or more if its chair changed hands.
    """

    cell: int
    block: int
    paper: str
    columns: list[list[Box]]

    @property
    def boxes(self) -> list[Box]:
        return [box for column in self.columns for box in column]


class Hall:
    """The people of one match day, and all the stubs that they have handed in."""

    def __init__(self, chance: Chance, running_totals: bool, names: list[str]) -> None:
        """Fill the hall with people, whose names are taken off the list."""
        self._chance, self._running_totals = chance, running_totals
        self.people = [
            Person(str(200 - len(names)), names.pop()) for _person in range(chance.randint(9, 14))
        ]
        self.unused_names = names
        self._last_in_column: dict[tuple[int, int], tuple[Person, int]] = {}
        self.stubs: list[Stub] = []
        self.secrets: dict[int, str] = {}  # Each cell that has a printed sheet has its secret.

    @property
    def playing(self) -> list[Person]:
        return [person for person in self.people if person.is_playing]

    @property
    def at_home(self) -> list[Person]:
        """The people who have not come to the hall so far."""
        return [person for person in self.people if not person.has_come]

    def named(self, name: str) -> Person:
        return next(person for person in self.people if person.name == name)

    def lay_out(self, cell: int, names: list[str]) -> None:
        """Bring a printed paper to a cell. Those who sit there take the column with their name."""
        for column, name in enumerate(names, 1):
            if name and (person := self.named(name)).cell in (0, cell) and person.is_playing:
                person.cell, person.column = cell, column

    def follow(self, advice: list[str]) -> None:
        """Seat the people where Tourney's advice says they should go."""
        for seat in filter(None, map(_SEAT.match, advice)):
            person = self.named(seat["name"])
            person.cell, person.column = int(seat["cell"]), int(seat["chair"])

    def play(self, turn: int) -> None:
        """Give everyone who is playing a random score for a turn."""
        for person in self.playing:
            person.points[turn] = self._chance.randint(0, 36)

    def hand_in(self, block: int) -> list[Stub]:
        """Add up a block at each table, with an occasional mistake, and return its stubs."""
        players = [person for person in self.people if person.played(block)]
        for person in sorted(players, key=lambda person: max(person.points)):
            self._add_up(person, block)
        stubs = [
            self._stub(cell, block, paper, [person for person in players if person.cell == cell])
            for cell in sorted({person.cell for person in players})
            for paper in PAPERS
        ]
        self.stubs += stubs
        return stubs

    def strike(self, person: Person, block: int) -> None:
        """Strike a turn that is on both papers, as the leader does after a fourth fallback."""
        turn = self._chance.choice([turn for turn in BLOCKS[block] if turn in person.points])
        for paper in PAPERS:
            person.errors[paper] += person.points[turn]
        person.points[turn] = 0

    def mend(self) -> None:
        """Let each table mend one paper, both or neither, or apply one correction to both."""
        for person in self.people if self._running_totals else ():
            errors, paper = person.errors, self._chance.choice(PAPERS)
            match self._chance.choice(["carry on", "carry on", "one", "both", "both alike"]):
                case "one":
                    errors[paper] = 0
                case "both":
                    person.errors = dict.fromkeys(PAPERS, 0)
                case "both alike":
                    person.errors = {each: errors[each] - errors[paper] for each in PAPERS}

    def mends_when_told(self, person: Person, block: int) -> bool:
        """Ask a table to write a total after this block, which it cannot if it has gone on."""
        if self.stubs[-1].block > block or self._chance.random() < 0.1:
            return False
        person.errors = dict.fromkeys(PAPERS, 0)
        return True

    def other_box(self, stub: Stub, box: Box) -> Box:
        """Return the same player's figure for this block on the other paper."""
        return next(
            other
            for twin in self.stubs
            if twin.block == stub.block and twin.paper != stub.paper
            for other in twin.boxes
            if other.person is box.person
        )

    def _add_up(self, person: Person, block: int) -> None:
        if not self._running_totals:
            person.errors = dict.fromkeys(PAPERS, 0)
        elif not self._starts_from_another_figure(person, block) and any(person.errors.values()):
            self._chance.count("slip: counted on from a wrong total")
        for paper in PAPERS:
            with_mistake = person.errors | {
                paper: person.errors[paper] + self._chance.choice([-10, -1, 1, 10])
            }
            # No cross-check can catch the same error on both papers, so that is never simulated.
            if len(set(with_mistake.values())) == len(PAPERS) and self._chance.slips(
                "adding", 0.08
            ):
                person.errors = with_mistake
        if min(person.errors.values()) + self._true_figure(person, block) < 0:
            person.errors = dict.fromkeys(PAPERS, 0)

    def _starts_from_another_figure(self, person: Person, block: int) -> bool:
        """Let a table count on from the figure above a newcomer's, or begin again at 0."""
        column = (person.cell, person.column)
        above, total = self._last_in_column.get(column, (person, 0))
        has_moved = person.wrote_in not in (None, column)
        person.wrote_in, self._last_in_column[column] = column, (person, person.total(block))
        if above is not person and self._chance.slips("counted on in a column", 0.3):
            start = total
        elif has_moved and self._chance.slips("began again at 0", 0.3):
            start = 0
        else:
            return False
        person.errors = dict.fromkeys(PAPERS, start - person.total(block - 1))
        return True

    def _true_figure(self, person: Person, block: int) -> int:
        return person.total(block) if self._running_totals else person.score(block)

    def _stub(self, cell: int, block: int, paper: str, players: list[Person]) -> Stub:
        width = max(COLUMNS, *(person.column for person in players))
        columns: list[list[Box]] = [[] for _column in range(width)]
        for person in sorted(players, key=lambda person: max(person.points)):
            figure = self._true_figure(person, block) + person.errors[paper]
            columns[person.column - 1].append(Box(person, figure))
        return Stub(cell, block, paper, columns)
