"""A board as a picture, for the screen and for paper."""

from collections.abc import Mapping

from tourney.games.common.crossword import BoardState, Square
from tourney_reports.documents import BoardPicture, Tile

_SMALLEST_VIEW = 9


def picture(
    state: BoardState,
    margin: int | None = None,
    premiums: Mapping[Square, str] | None = None,
) -> BoardPicture:
    """With a margin, only the part that is in use and so many squares round it."""
    geometry, board, marked, blanks = state.geometry, state.letters, state.marked, state.blanks
    columns, rows = (_view(geometry.size, [it[axis] for it in board], margin) for axis in (0, 1))
    return BoardPicture(
        tuple(geometry.name((column, 0))[0] for column in columns),
        tuple(geometry.name((0, row))[1:] for row in rows),
        tuple(
            Tile(x, y, board.get(square, ""), square in marked, square in blanks, premium)
            for x, column in enumerate(columns)
            for y, row in enumerate(rows)
            for square in [(column, row)]
            if (premium := (premiums or {}).get(square, "")) or square in board
        ),
    )


def _view(size: int, used: list[int], margin: int | None) -> range:
    if margin is None:
        return range(size)
    first, last = min(used, default=size // 2), max(used, default=size // 2)
    length = min(size, max(_SMALLEST_VIEW, last - first + 1 + 2 * margin))
    start = max(0, min(size - length, (first + last + 1 - length) // 2))
    return range(start, start + length)
