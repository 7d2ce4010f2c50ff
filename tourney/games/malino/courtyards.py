"""Courtyards: empty squares that cannot reach the edge, not even through a diagonal gap.

A set of squares is an int. Each row has a spare bit, so that a shift never wraps round.
"""

from collections.abc import Iterable, Sequence

from tourney.games.common.crossword import Square

SIZE = 26
_ROW = SIZE + 1


def bits_of(squares: Iterable[Square]) -> int:
    return sum(1 << (row * _ROW + column) for column, row in squares)


_SQUARES = [(column, row) for column in range(SIZE) for row in range(SIZE)]
_ALL = bits_of(_SQUARES)
_EDGE = bits_of(square for square in _SQUARES if {0, SIZE - 1} & set(square))


def bonus(before: int, new: Sequence[Square]) -> int:
    """The fewest of the new letters, given in their order, that part what all of them part.

    A run of letters can be left out if it lies against one region only. Keeping each letter as
    late as possible keeps the fewest.
    """
    letters = [bits_of([square]) for square in new]
    empty = _ALL & ~before & ~sum(letters)
    regions = [_flood(_EDGE & empty, empty) | _EDGE & sum(letters)]
    while seeds := _around(sum(letters)) & empty & ~sum(regions):
        regions.append(_flood(seeds & -seeds, empty))

    kept, run, previous = 0, set[int](), 0
    for letter in letters if regions[1:] else ():
        own = {at for at, it in enumerate(regions) if it & (letter | _around(letter) & empty)}
        run = run | own if previous & _around(letter) else own
        previous = letter
        if len(run) > 1:
            kept, previous = kept + 1, 0
    return kept


def _around(squares: int) -> int:
    wide = squares | squares << 1 | squares >> 1
    return wide | wide << _ROW | wide >> _ROW


def _flood(start: int, empty: int) -> int:
    while (wider := _around(start) & empty) != start:
        start = wider
    return start
