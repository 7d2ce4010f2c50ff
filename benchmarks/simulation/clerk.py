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
        copy_figures(self._hall, stub, self._chance)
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


def copy_figures(hall: Hall, stub: Stub, chance: random.Random) -> None:
    """Decide what is typed for each figure of a stub, with an occasional typing error."""
    for box in stub.boxes:
        is_mistyped = chance.random() < 0.04
        box.typed = (
            _mistyped(box, hall.other_box(stub, box), chance) if is_mistyped else box.written
        )


def _mistyped(box: Box, other: Box, chance: random.Random) -> int:
    """Return a box's figure with its last two digits swapped, or with one digit replaced."""
    digits = list(str(box.written))
    if chance.random() < 0.5:
        digits[-2:] = reversed(digits[-2:])
    else:
        digits[chance.randrange(len(digits))] = chance.choice("0123456789")
    figure = int("".join(digits))
    # No cross-check can catch the same error on both papers, so that is never simulated.
    return box.written if figure in (other.written, other.typed) else figure
