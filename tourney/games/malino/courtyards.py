"""Courtyards: empty squares that cannot reach the edge, not even through a diagonal gap.

A set of squares is an int with one bit for each square. Each row has a spare bit, so that a shift
never wraps round to the next row.
"""

from collections.abc import Iterable, Sequence

from tourney.games.common.crossword import Square

SIZE = 26
_ROW = SIZE + 1


def bits_of(squares: Iterable[Square]) -> int:
    """Return a set of squares as an int."""
    return sum(1 << (row * _ROW + column) for column, row in squares)


_SQUARES = [(column, row) for column in range(SIZE) for row in range(SIZE)]
_ALL = bits_of(_SQUARES)
_EDGE = bits_of(square for square in _SQUARES if {0, SIZE - 1} & set(square))


def bonus(before: int, new: Sequence[Square]) -> int:
    """Return a move's courtyard bonus: the fewest of its letters that close the same courtyards.

    `before` has the squares that were already taken, and `new` the move's squares in their order. A
    run of letters is not needed if it borders on one empty region only. Keeping each letter as late
    as possible keeps the fewest.
    """
    letters = [bits_of([square]) for square in new]
    empty = _ALL & ~before & ~sum(letters)
    # The first region is the outside. Any others are courtyards next to the new letters.
    regions = [_flood(_EDGE & empty, empty) | _EDGE & sum(letters)]
    while seeds := _around(sum(letters)) & empty & ~sum(regions):
        regions.append(_flood(seeds & -seeds, empty))

    kept, run_borders, previous = 0, set[int](), 0
    for letter in letters if regions[1:] else ():
        bordering = {
            index
            for index, region in enumerate(regions)
            if region & (letter | _around(letter) & empty)
        }
        run_borders = run_borders | bordering if previous & _around(letter) else bordering
        previous = letter
        if len(run_borders) > 1:
            kept, previous = kept + 1, 0
    return kept


def _around(squares: int) -> int:
    """Return these squares together with their neighbours in all eight directions."""
    wide = squares | squares << 1 | squares >> 1
    return wide | wide << _ROW | wide >> _ROW


def _flood(start: int, empty: int) -> int:
    """Return the empty squares that can be reached from `start`."""
    while (wider := _around(start) & empty) != start:
        start = wider
    return start
