"""Finding the columns with names from what they hold, where their titles leave that open."""

from collections.abc import Sequence

from tourney.domain.players.names import is_particle
from tourney.domain.players.word_order import is_first_name
from tourney.exchange.tables.cells import counts_rows, is_absence, is_text, is_whole, mostly, shown
from tourney.exchange.tables.guesses import Guesses
from tourney.exchange.tables.titles import NAME_FIELDS, Field, is_dated_evening


def find_names(guesses: Guesses) -> None:
    """Find the names if no title shows them, and then any first names or particles."""
    if not (guesses.having(*NAME_FIELDS) or _is_numbered(guesses)) and _looks_like_a_list(guesses):
        # Some lists have the day's date over the names.
        dated = [
            position
            for position in guesses.having(Field.EVENING)
            if position not in guesses.chosen and is_dated_evening(guesses.title(position))
        ]
        columns = {
            position: guesses.column(position) for position in sorted([*guesses.free(), *dated])
        }
        # Names differ from row to row, which clubs and categories do not.
        merits = {
            position: (len(set(column)), mostly(lambda cell: " " in shown(cell), column))
            for position, column in columns.items()
            if mostly(is_text, column)
        }
        if merits:
            guesses.guess(max(merits, key=merits.__getitem__), Field.NAME)
    for surnames in guesses.having(Field.LAST_NAME, Field.NAME)[:1]:
        _find_other_parts(guesses, surnames)


def _is_numbered(guesses: Guesses) -> bool:
    """Whether member numbers identify the players, so that names are not needed."""
    is_enough = any(Field.NUMBER in group for group in guesses.shape.needs)
    numbers = map(guesses.column, guesses.having(Field.NUMBER))
    return is_enough and not all(map(counts_rows, numbers))


def _looks_like_a_list(guesses: Guesses) -> bool:
    """Whether this is more than some text under titles that we do not know."""
    titles = guesses.sheet.title_rows
    has_figures = any(mostly(is_whole, guesses.column(position)) for position in guesses.free())
    return bool(titles.meanings or titles.likely or not titles.depth or has_figures)


def _find_other_parts(guesses: Guesses, position: int) -> None:
    """Find the columns that complete a column of single names, among those next to it."""
    column = guesses.column(position)
    beside = {
        other: guesses.column(other) for other in guesses.free() if abs(other - position) <= 2
    }
    words = [word for cell in column for word in shown(cell).split()]
    has_first_names = guesses.having(Field.FIRST_NAME) or 4 * sum(map(is_first_name, words)) > len(
        words
    )
    if not has_first_names:
        for other in [other for other, cells in beside.items() if _are_first_names(cells)][:1]:
            guesses.guess(other, Field.FIRST_NAME)
    elif (
        position in guesses.by_content
        and _are_first_names(column)
        and mostly(is_text, beside.get(position + 1, []))
    ):
        guesses.meanings[position] = Field.FIRST_NAME, 0
        guesses.guess(position + 1, Field.LAST_NAME)
    if guesses.having(Field.FIRST_NAME) and not guesses.having(Field.PARTICLE):
        for other in [other for other, cells in beside.items() if _are_particles(cells)][:1]:
            guesses.guess(other, Field.PARTICLE)


def _are_first_names(column: Sequence[str]) -> bool:
    """Whether a column holds first names. Our list has only the commonest, so half will do."""
    names = [shown(cell).split() for cell in column if not is_absence(cell)]
    return 2 * sum(all(map(is_first_name, words)) for words in names if words) >= len(names) > 0


def _are_particles(column: Sequence[str]) -> bool:
    return mostly(lambda cell: all(map(is_particle, shown(cell).split())), column)
