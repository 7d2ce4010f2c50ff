"""The textbook search for Malino's best score: grow words from each anchor, along a trie.

An anchor is an empty square beside a letter on the board.
"""

from collections import Counter
from collections.abc import Iterable
from string import ascii_uppercase

from tourney.domain.record.board import BLANK
from tourney.games.common.crossword import Board, Square, beside, run_through
from tourney.games.malino import courtyards
from tourney.games.malino.scoring import ALL_LETTERS, DIFFICULT, GEOMETRY

Trie = dict[str, "Trie"]

_END = "$"  # This key marks the end of a word in the trie.


def trie_of(words: Iterable[str]) -> Trie:
    root: Trie = {}
    for word in words:
        node = root
        for letter in word + _END:
            node = node.setdefault(letter, {})
    return root


def best_score(board: Board, letters: str, trie: Trie) -> int:
    """Return the highest score that these letters can make on the board, in either direction."""
    transposed = {(row, column): letter for (column, row), letter in board.items()}
    return max(_Across(grid, letters, trie).best() for grid in (board, transposed))


class _Across:
    """A search of all horizontal moves. The vertical ones are found on a transposed board."""

    def __init__(self, board: Board, letters: str, trie: Trie) -> None:
        self.board, self.trie, self.rack, self.size = board, trie, Counter(letters), len(letters)
        self.bits, self.top = courtyards.bits_of(board), 0
        near = {
            neighbour
            for square in board
            for neighbour in beside(square)
            if GEOMETRY.holds(neighbour)
        }
        self.fitting = {anchor: self._fitting(anchor) for anchor in near - board.keys()}

    def best(self) -> int:
        for column, row in self.fitting:
            if before := run_through(self.board, (column, row), (1, 0)):
                before = before[: before.index((column, row))]
            room = 0
            while not before and room < column and (column - room - 1, row) not in self.fitting:
                room += 1
            if node := self._follow(self.trie, (self.board[square] for square in before)):
                self._extend_left(node, (column, row), [], room)
        return self.top

    def _follow(self, node: Trie, letters: Iterable[str]) -> Trie:
        for letter in letters:
            node = node.get(letter, {})
        return node

    def _fitting(self, anchor: Square) -> set[str]:
        """Return the letters that can lie on an anchor without spoiling the word down."""
        run = run_through(self.board, anchor, (0, 1))
        return {
            letter
            for letter in ascii_uppercase
            if len(run) == 1
            or _END in self._follow(self.trie, (self.board.get(square, letter) for square in run))
        }

    def _tile_for(self, letter: str) -> str | None:
        """Return the tile on the rack that can stand for a letter, or None.

        A real letter is preferred, because it is never worse than a blank.
        """
        if letter != _END and (self.rack[letter] or self.rack[BLANK]):
            return letter if self.rack[letter] else BLANK
        return None

    def _extend_left(self, node: Trie, anchor: Square, tiles: list[str], room: int) -> None:
        """Try every start of a word on up to `room` more squares to the left of the anchor."""
        squares = [(anchor[0] - len(tiles) + index, anchor[1]) for index in range(len(tiles))]
        self._extend_right(node, anchor, anchor, dict(zip(squares, tiles, strict=True)))
        for letter, child in node.items() if room else ():
            if tile := self._tile_for(letter):
                self.rack[tile] -= 1
                self._extend_left(child, anchor, [*tiles, tile], room - 1)
                self.rack[tile] += 1

    def _extend_right(
        self, node: Trie, anchor: Square, square: Square, laid: dict[Square, str]
    ) -> None:
        """Extend a word to the right from `square`, and score each complete word."""
        onward = (square[0] + 1, square[1])
        if square in self.board:
            if self.board[square] in node:
                self._extend_right(node[self.board[square]], anchor, onward, laid)
            return
        if _END in node and square != anchor:
            self._score(laid)
        fitting = self.fitting.get(square, ascii_uppercase)
        for letter, child in node.items() if square[0] < GEOMETRY.size else ():
            if letter in fitting and (tile := self._tile_for(letter)):
                self.rack[tile] -= 1
                self._extend_right(child, anchor, onward, laid | {square: tile})
                self.rack[tile] += 1

    def _score(self, laid: dict[Square, str]) -> None:
        tiles = list(laid.values())
        if tiles.count(BLANK) <= sum(tile in DIFFICULT for tile in tiles):
            row = next(iter(laid))[1]
            touched = {
                neighbour
                for square in laid
                for neighbour in beside(square)
                if neighbour in self.board
            }
            factor = sum(1 + (neighbour[1] == row) for neighbour in touched)
            score = len(laid) * (factor + ALL_LETTERS * (len(laid) == self.size))
            if score + len(laid) > self.top:  # Otherwise no courtyard can make it the best.
                self.top = max(self.top, score + courtyards.bonus(self.bits, list(laid)))
