"""The simulated secretary, who runs the desk."""

import random
import re

from benchmarks.simulation.clerk import Clerk
from benchmarks.simulation.hall import Hall, Person, Stub
from benchmarks.simulation.workstation import Workstation

_ALONE = re.compile(r"(?P<name>.+) is left alone")


class Secretary:
    """A secretary who follows Tourney's advice to the letter, and rules by the true scores."""

    def __init__(self, hall: Hall, tourney: Workstation, chance: random.Random) -> None:
        self._hall, self._tourney, self._chance = hall, tourney, chance
        self._clerk = Clerk(hall, tourney, chance)
        self._tray: list[Stub] = []
        # A secretary who does not answer is like a script: the match closes with questions open.
        self.answers_questions = chance.random() < 0.6

    def print_papers(self, cell: int | None = None) -> None:
        """Print the papers of one cell, or of all, and hand them out."""
        for number, (columns, secret) in self._tourney.print_papers(cell).items():
            self._hall.secrets[number] = secret
            self._hall.lay_out(number, columns)

    def follow(self, advice: list[str], turn: int) -> None:
        """Act on advice: seat people, deal with outdated papers, and move anyone left alone."""
        self._hall.follow(advice)
        for cell in self._tourney.outdated_papers():
            if self._chance.random() < 0.5:
                self.print_papers(cell)
            else:
                self._tourney.dismiss_reprint(cell)
        for alone in filter(None, map(_ALONE.match, advice)):
            cell = self._chance.choice(self._hall.playing).cell
            moved = self._tourney.move(self._hall.named(alone["name"]).number, cell, turn)
            self.follow([line for line in moved if not _ALONE.match(line)], turn)

    def take_in(self, stubs: list[Stub], is_last_break: bool) -> None:
        """Have the clerk type the stubs of a break, in any order.

        A few stubs get lost. Except in the last break, a few others stay in the tray until the
        next.
        """
        self._tray += [stub for stub in stubs if self._chance.random() > 0.03]
        self._chance.shuffle(self._tray)
        late = 0 if is_last_break else self._chance.choice([0, 0, 0, 1, 2])
        while len(self._tray) > late:
            self._clerk.type(self._tray.pop())

    def rule(self, person: Person, block: int) -> None:
        """Rule that a person's score for a block is the true one."""
        self._tourney.rule(person.number, block, person.score(block))

    def settle(self, block: int) -> None:
        """Work through the queue from the top, until all that is left awaits stubs in the tray."""
        retyped = set[tuple[Person, int]]()
        for _step in range(200):
            matters = [
                (self._hall.named(name), number)
                for name, number in self._tourney.queue(block, self.answers_questions)
            ]
            matters = [matter for matter in matters if not self._is_in_tray(*matter)]
            if not matters:
                return
            if matters[0] in retyped or self._chance.random() < 0.4:
                self.rule(*matters[0])
            else:
                retyped.add(matters[0])
                for stub in self._stubs_with(self._hall.stubs, *matters[0]):
                    self._clerk.type_with_care(stub)
        raise AssertionError("The queue does not get any shorter.")

    def _is_in_tray(self, person: Person, block: int) -> bool:
        return any(self._stubs_with(self._tray, person, number) for number in range(1, block + 1))

    @staticmethod
    def _stubs_with(stubs: list[Stub], person: Person, block: int) -> list[Stub]:
        return [
            stub
            for stub in stubs
            if stub.block == block and any(box.person is person for box in stub.boxes)
        ]
