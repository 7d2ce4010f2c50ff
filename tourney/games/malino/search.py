"""The best moves.

Letters have no values, so a move's score follows from its squares. The stretches of squares are
therefore tried from the highest score down, and the search stops once enough of them hold a word.
"""

import heapq
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from string import ascii_uppercase
from typing import Literal, NamedTuple

from tourney.domain.record.board import BLANK, BoardRules, Move
from tourney.games.common.crossword import Board, Square
from tourney.games.common.moves import written
from tourney.games.common.word_index import WordIndex
from tourney.games.malino import courtyards
from tourney.games.malino.scoring import ALL_LETTERS, DIFFICULT, GEOMETRY, uses_all

SIZE = GEOMETRY.size


@dataclass(frozen=True)
class Found:
    move: Move
    score: int
    laid: int


@dataclass(frozen=True)
class _Line:
    """A row or a column. For an empty square, `fitting` is None if any letter will do."""

    direction: Literal["H", "V"]
    number: int
    letters: list[str]
    fitting: list[str | None]
    alongside: list[int]  # the board letters beside each square, in the lines next to this one

    def square(self, at: int) -> Square:
        return (at, self.number) if self.direction == "H" else (self.number, at)


class _Stretch(NamedTuple):
    line: _Line
    places: range
    laid: int
    factor: int  # without what laying all letters adds

    @property
    def open_places(self) -> list[int]:
        return [at for at in self.places if not self.line.letters[at]]


def best_moves(
    board: Board, letters: str, index: WordIndex, rules: BoardRules, count: int = 10
) -> list[Found]:
    """By score, then by the letters laid."""
    search, best = _Search(board, letters, index, rules), list[Found]()
    for ceiling, laid, stretch in search.by_ceiling():
        if len(best) == count and (ceiling, laid) <= (best[-1].score, best[-1].laid):
            break
        if found := list(search.moves_in(stretch)):
            best = heapq.nsmallest(
                count, best + found, key=lambda it: (-it.score, -it.laid, str(it.move))
            )
    return best


class _Search:
    def __init__(self, board: Board, letters: str, index: WordIndex, rules: BoardRules) -> None:
        self._board, self._letters, self._index, self._rules = board, letters, index, rules
        self._real = Counter(letters.replace(BLANK, ""))
        self._blanks = min(letters.count(BLANK), sum(self._real[it] for it in DIFFICULT))
        self._usable = ascii_uppercase if self._blanks else "".join(self._real)
        self._bits = courtyards.bits_of(board)
        self._made_of = cache(self._words_made_of)
        self._fitting = cache(self._letters_between)

    def by_ceiling(self) -> Iterator[tuple[int, int, _Stretch]]:
        """A courtyard is counted as the most that it can be, until the stretch has a word."""
        real, alike = self._real.total(), defaultdict(list)
        for line in self._lines():
            for start, stop, laid, factor in self._stretches(line):
                alike[laid, factor].append((line, start, stop))

        def ceiling(laid: int, factor: int) -> int:
            can_use_all = laid >= real and uses_all(self._letters, real, laid - real, self._rules)
            return laid * (
                factor + ALL_LETTERS * can_use_all + (not self._rules.courtyards_by_hand)
            )

        for most, laid, factor in sorted(((ceiling(*it), *it) for it in alike), reverse=True):
            for line, start, stop in alike[laid, factor]:
                yield most, laid, _Stretch(line, range(start, stop), laid, factor)

    def moves_in(self, stretch: _Stretch) -> Iterator[Found]:
        line, places = stretch.line, stretch.places
        shelf = self._index.shelf(len(places))
        fitting = shelf.everything
        for at in places:
            if letters := line.letters[at] or line.fitting[at]:
                fitting &= shelf.with_any(at - places.start, letters)
                if not fitting:
                    return
        on_board = "".join(sorted(line.letters[places.start : places.stop]))
        if not (fitting := fitting & self._made_of(len(places), on_board)):
            return
        courtyard = self._courtyard(stretch)
        square, open_places = GEOMETRY.name(line.square(places.start)), stretch.open_places
        for word in shelf.words_in(fitting):
            blanks = self._blanks_in(word, [at - places.start for at in open_places])
            if blanks is not None:
                real = stretch.laid - len(blanks)
                extra = ALL_LETTERS * uses_all(self._letters, real, len(blanks), self._rules)
                score = stretch.laid * (stretch.factor + extra) + courtyard
                yield Found(
                    Move(written(word, blanks), square, line.direction), score, stretch.laid
                )

    def _words_made_of(self, length: int, on_board: str) -> int:
        return self._index.shelf(length).made_of(self._real + Counter(on_board), self._blanks)

    def _blanks_in(self, word: str, open_places: Sequence[int]) -> set[int] | None:
        """A real letter is never worse than a blank. None if the blanks lack difficult letters."""
        left, blanks, difficult = dict(self._real), set(), 0
        for at in open_places:
            if left.get(word[at]):
                left[word[at]] -= 1
                difficult += word[at] in DIFFICULT
            else:
                blanks.add(at)
        return blanks if len(blanks) <= difficult else None

    def _courtyard(self, stretch: _Stretch) -> int:
        if self._rules.courtyards_by_hand:
            return 0
        return courtyards.bonus(self._bits, [stretch.line.square(at) for at in stretch.open_places])

    def _lines(self) -> Iterator[_Line]:
        rows = [[""] * SIZE for _row in range(SIZE)]
        for (column, row), letter in self._board.items():
            rows[row][column] = letter
        columns = [list(column) for column in zip(*rows, strict=True)]
        yield from self._lines_of("H", rows, columns)
        yield from self._lines_of("V", columns, rows)

    def _lines_of(
        self, direction: Literal["H", "V"], grid: list[list[str]], turned: list[list[str]]
    ) -> Iterator[_Line]:
        """Only those with a letter on them or beside them."""
        lines = {
            n: _Line(direction, n, letters, [None] * SIZE, [0] * SIZE)
            for n, letters in enumerate(grid)
            if any(map(any, grid[max(0, n - 1) : n + 2]))
        }
        around = defaultdict[Square, list[str]](lambda: ["", ""])
        for at, crossing in enumerate(turned):
            for run in re.finditer("[A-Z]+", "".join([it or " " for it in crossing])):
                around[run.end(), at][0] = around[run.start() - 1, at][1] = run[0]
        for (n, at), (before, after) in around.items():
            if n in lines:
                lines[n].fitting[at] = self._fitting(before, after)
                lines[n].alongside[at] = bool(before) + bool(after)
        return iter(lines.values())

    def _letters_between(self, before: str, after: str) -> str:
        return self._index.between(before, after, self._usable)

    def _stretches(self, line: _Line) -> Iterator[tuple[int, int, int, int]]:
        """Start, stop, letters laid and factor of each that has room at both ends, and joins."""
        letters, most = [*line.letters, ""], self._real.total() + self._blanks
        near = [at for at in range(SIZE) if letters[at] or line.alongside[at]]
        for start in (
            at for at in range(max(0, near[0] - most), near[-1] + 1) if not letters[at - 1]
        ):
            laid = factor = 0
            waiting = 0  # what the board letter just passed adds, if a new letter follows it
            for at in range(start, SIZE):
                if letters[at]:
                    counts = self._rules.whole_word_counts or (at > start and not letters[at - 1])
                    factor, waiting = factor + 2 * counts, 2 * (not counts)
                elif laid == most or line.fitting[at] == "":
                    break
                else:
                    laid, factor, waiting = laid + 1, factor + line.alongside[at] + waiting, 0
                if laid and factor and at > start and not letters[at + 1]:
                    yield start, at + 1, laid, factor
