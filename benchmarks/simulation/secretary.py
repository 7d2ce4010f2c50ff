"""The simulated secretary, who runs the desk."""

from collections.abc import Callable

from benchmarks.simulation.chance import Chance
from benchmarks.simulation.clerk import Clerk, copy_figures
from benchmarks.simulation.hall import PAPERS, Hall, Person, Stub
from benchmarks.simulation.lists import WAYS_IN
from benchmarks.simulation.workstation import Matter, Workstation


class Secretary:
    """A secretary who answers what stops her by the true scores, and reads no note.

    One in four does act on one note: she tells a cell which total to write.
    """

    def __init__(self, hall: Hall, tourney: Workstation, chance: Chance) -> None:
        self._hall, self._tourney, self._chance = hall, tourney, chance
        self.clerk = Clerk(hall, tourney, chance)
        self._tray: list[Stub] = []
        self._tells_the_cells = chance.happens("secretary who tells the cells", 0.25)

    def print_papers(self, cell: int | None = None) -> None:
        """Print the papers of one cell, or of all, and hand them out."""
        for number, (columns, secret) in self._tourney.print_papers(cell).items():
            self._hall.secrets[number] = secret
            self._hall.lay_out(number, columns)

    def seat(self, receipt: list[str]) -> None:
        """Send people to their chairs, and print papers for a cell that has none or wants new."""
        self._hall.follow(receipt)
        for cell in self._tourney.outdated_papers():
            if cell not in self._hall.secrets or self._chance.random() < 0.3:
                self.print_papers(cell)

    def turn_for(self, turn: int) -> int:
        """Return the turn that goes with a change to the line-up: the default, if there is one."""
        return self._tourney.default_turn() or turn

    def take_in_as_a_list(self, stubs: list[Stub]) -> list[Stub]:
        """Bring one kind of paper in by name, and return the stubs that are left."""
        paper, way = self._chance.choice(PAPERS), self._chance.choice([*WAYS_IN])
        listed = [stub for stub in stubs if stub.paper == paper]
        for stub in listed:
            copy_figures(self._hall, stub, self._chance)
        boxes = [box for stub in listed for box in stub.boxes]
        if boxes:
            self._chance.count(f"list by {way}")
            written = {box.person.name: box.written for box in boxes}
            copied = {box.person.name: box.typed or 0 for box in boxes}
            tab = self._tourney.open_grid(paper)
            WAYS_IN[way](tab, listed[0].block, written, copied, self._chance)
        return [stub for stub in stubs if stub.paper != paper]

    def take_in(self, stubs: list[Stub], is_last: bool, meanwhile: Callable[[], None]) -> None:
        """Have the clerk type the stubs of a break in any order, with something in between.

        A few stubs get lost. Except in the last break, a few others stay in the tray until the
        next.
        """
        self._tray += [stub for stub in stubs if not self._chance.slips("lost stub", 0.03)]
        self._chance.shuffle(self._tray)
        late = 0 if is_last else self._chance.choice([0, 0, 0, 1, 2])
        for left in (self._chance.randint(late, max(late, len(self._tray))), late):
            while len(self._tray) > left:
                self.clerk.type(self._tray.pop())
            meanwhile()

    def rule(self, person: Person, block: int) -> None:
        """Rule that a person's score for a block is the true one."""
        self._tourney.rule(person.number, block, person.score(block))

    def settle(self, block: int) -> None:
        """Work through the queue from the top, until all that is left awaits stubs in the tray."""
        retyped = set[tuple[str, int]]()
        for _step in range(200):
            matter = next((m for m in self._tourney.queue(block) if not self._is_in_tray(m)), None)
            if matter is None:
                self._tell_the_cells()
                return
            person, key = self._hall.named(matter.name), (matter.name, matter.block)
            if matter.is_question and key not in retyped:
                self._chance.is_asked(matter.kind)
            if key not in retyped and matter.is_about_typing and self._chance.random() < 0.6:
                retyped.add(key)
                for stub in self._stubs_with(self._hall.stubs, person, matter.block):
                    self.clerk.type_with_care(stub)
            elif person.score(matter.block) in matter.answers:
                self._chance.count("settled by one click")
                self._tourney.answer(person.number, matter.block, person.score(matter.block))
            else:
                self._chance.count("settled by a typed ruling", matter.is_question)
                self.rule(person, matter.block)
        raise AssertionError("The queue does not get any shorter.")

    def _tell_the_cells(self) -> None:
        for name, block in self._tourney.to_tell() if self._tells_the_cells else ():
            person = self._hall.named(name)
            if not self._stubs_with(self._tray, person, block):
                self._chance.count("cell told to mend")
                is_done = self._hall.mends_when_told(person, block)
                self._tourney.note_mending(person.number, block, is_done)

    def _is_in_tray(self, matter: Matter) -> bool:
        person = self._hall.named(matter.name)
        return any(self._stubs_with(self._tray, person, n) for n in range(1, matter.block + 1))

    @staticmethod
    def _stubs_with(stubs: list[Stub], person: Person, block: int) -> list[Stub]:
        return [
            stub
            for stub in stubs
            if stub.block == block and any(box.person is person for box in stub.boxes)
        ]
