"""The simulated clerk, who types the stubs."""

import random

from benchmarks.simulation.hall import Box, Hall, Stub
from benchmarks.simulation.workstation import Workstation

# A clerk types one of these for a column without a figure. None means skipping the column.
_HABITS = (None, "", "/", "0")


class Clerk:
    """A clerk who keeps both eyes on the paper, and looks at the screen only after a low tone."""

    def __init__(self, hall: Hall, tourney: Workstation, chance: random.Random) -> None:
        self._hall, self._tourney, self._chance = hall, tourney, chance
        self._habit = chance.choice(_HABITS)

    def type(self, stub: Stub) -> None:
        """Type a stub with an occasional typing error, and again with care if it is refused."""
        for box in stub.boxes:
            box.typed = self._mistyped(stub, box) if self._chance.random() < 0.04 else box.written
        if not self._send(stub, self._habit, accept=False):
            self.type_with_care(stub)

    def type_with_care(self, stub: Stub) -> None:
        """Type a stub exactly, as the manual says, and accept any warning: the paper says so."""
        for box in stub.boxes:
            box.typed = box.written
        self._send(stub, "", accept=True)

    def _send(self, stub: Stub, for_empty: str | None, accept: bool) -> bool:
        empty = [] if for_empty is None else [for_empty]
        columns = ([str(box.typed) for box in column] or empty for column in stub.columns)
        fields = [text for column in columns for text in column]
        return self._tourney.type_stub(stub.cell, stub.block, stub.paper, fields, accept)

    def _mistyped(self, stub: Stub, box: Box) -> int:
        """Return a box's figure with its last two digits swapped, or with one digit replaced."""
        digits = list(str(box.written))
        if self._chance.random() < 0.5:
            digits[-2:] = reversed(digits[-2:])
        else:
            digits[self._chance.randrange(len(digits))] = self._chance.choice("0123456789")
        figure, other = int("".join(digits)), self._hall.other_box(stub, box)
        # No cross-check can catch the same error on both papers, so that is never simulated.
        return box.written if figure in (other.written, other.typed) else figure
