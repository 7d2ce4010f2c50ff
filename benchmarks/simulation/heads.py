"""The simulated heads of the cells, who hand in their sheets by phone."""

from benchmarks.simulation.chance import Chance
from benchmarks.simulation.clerk import copy_figures
from benchmarks.simulation.hall import Hall, Stub
from benchmarks.simulation.workstation import PhonePage, Workstation

# A head checks the names first, looks for each name on the stub, or never reads the names at all.
_HABITS = ("checks the names", "goes by name", "goes by order")


class Heads:
    """The heads of all cells. Most have a phone, on a network that sometimes loses an answer."""

    def __init__(self, hall: Hall, tourney: Workstation, chance: Chance) -> None:
        self._hall, self._tourney, self._chance = hall, tourney, chance
        self._unanswered: list[tuple[PhonePage, list[int]]] = []

    def hand_in(self, stubs: list[Stub]) -> list[Stub]:
        """Hand in the sheets that can go by phone, and return the stubs that go to the desk."""
        return [stub for stub in stubs if not (stub.paper == "sheet" and self._by_phone(stub))]

    def reconnect(self) -> None:
        """Send again what got no answer. The desk may have changed those figures since."""
        while self._unanswered:
            self._tourney.hand_in(*self._unanswered.pop())
            self._chance.count("sent again by phone")

    def _by_phone(self, stub: Stub) -> bool:
        page = self._tourney.phone_page(self._hall.secrets.get(stub.cell, ""))
        if page is None or self._chance.random() < 0.2:
            return False
        copy_figures(self._hall, stub, self._chance)
        figures = self._figures_for(page.names, stub)
        if not (figures and self._tourney.hand_in(page, figures)):
            return False
        if self._chance.random() < 0.2:
            self._unanswered.append((page, figures))
        self._chance.count("sheet by phone")
        return True

    def _figures_for(self, names: list[str], stub: Stub) -> list[int]:
        """Return a figure for each name on the page, or none if the head gives up."""
        on_stub = {box.person.name: box.typed or 0 for box in stub.boxes}
        habit = self._chance.choice(_HABITS)
        if habit == "goes by order":
            return [*on_stub.values()][: len(names)] if len(on_stub) >= len(names) else []
        fits = [*on_stub] == names if habit == "checks the names" else on_stub.keys() >= {*names}
        return [on_stub[name] for name in names] if fits else []
