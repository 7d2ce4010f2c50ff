"""The simulated clerk, who types the stubs."""

from itertools import pairwise

from benchmarks.simulation.chance import Chance
from benchmarks.simulation.hall import Hall, Stub
from benchmarks.simulation.workstation import Workstation

# A clerk types one of these for a column without a figure. None means skipping the column.
_HABITS = ("", "/", "0", None)


class Clerk:
    """A clerk who keeps both eyes on the paper, and looks at the screen only after a low tone."""

    def __init__(self, hall: Hall, tourney: Workstation, chance: Chance) -> None:
        self._hall, self._tourney, self._chance = hall, tourney, chance
        self._habit = "" if chance.is_flawless else chance.choice(_HABITS)

    def type(self, stub: Stub) -> None:
        """Type a stub with an occasional typing error, and again with care if it is refused."""
        copy_figures(self._hall, stub, self._chance)
        if self._habit is None and any(not a and b for a, b in pairwise(stub.columns)):
            self._chance.count("slip: skipped an empty chair")
        if not self._send(stub, self._habit, is_careful=False):
            self._chance.is_asked("on a stub")
            self.type_with_care(stub)

    def type_with_care(self, stub: Stub) -> None:
        """Type a stub exactly and in its own match, and accept any warning: the paper says so."""
        for box in stub.boxes:
            box.typed = box.written
        self._send(stub, "", is_careful=True)

    def type_astray(self, stub: Stub) -> None:
        """Type a stub on whichever screen is open, and lay it aside if that refuses it."""
        fields = [str(box.written) for column in stub.columns for box in column]
        if not self._tourney.type_stub(stub.cell, stub.block, stub.paper, fields, False):
            self._chance.is_asked("on a stub")

    def _send(self, stub: Stub, for_empty: str | None, is_careful: bool) -> bool:
        empty = [] if for_empty is None else [for_empty]
        columns = ([str(box.typed) for box in column] or empty for column in stub.columns)
        fields = [text for column in columns for text in column]
        return self._tourney.type_stub(stub.cell, stub.block, stub.paper, fields, is_careful)


def copy_figures(hall: Hall, stub: Stub, chance: Chance) -> None:
    """Decide what is typed for each figure of a stub, with an occasional typing error."""
    for box in stub.boxes:
        box.typed = box.written
        if chance.may_slip(0.04):
            figure, other = _mistyped(box.written, chance), hall.other_box(stub, box)
            # No cross-check can catch the same error on both papers, so that is never simulated.
            if figure not in (box.written, other.written, other.typed):
                box.typed = figure
                chance.count("slip: typing")


def _mistyped(figure: int, chance: Chance) -> int:
    """Return a figure with its last two digits swapped, or with one replaced, doubled or lost."""
    digits = list(str(figure))
    match chance.randrange(3):
        case 0:
            digits[-2:] = reversed(digits[-2:])
        case 1:
            digits[chance.randrange(len(digits))] = chance.choice("0123456789")
        case _:
            return min(9999, chance.with_a_digit_slipped(figure))
    return int("".join(digits))
