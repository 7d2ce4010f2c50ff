"""Malino's best score the textbook way: grow words from each anchor in a trie, and score each."""

from collections import Counter
from collections.abc import Iterable
from string import ascii_uppercase

from tourney.domain.record.board import BLANK
from tourney.games.common.crossword import Board, Square, beside, run_through
from tourney.games.malino import courtyards
from tourney.games.malino.scoring import ALL_LETTERS, DIFFICULT, GEOMETRY

Trie = dict[str, "Trie"]

_END = "$"


def trie_of(words: Iterable[str]) -> Trie:
    root: Trie = {}
    for word in words:
        node = root
        for letter in word + _END:
            node = node.setdefault(letter, {})
    return root


def best_score(board: Board, letters: str, trie: Trie) -> int:
    turned = {(row, column): letter for (column, row), letter in board.items()}
    return max(_Across(it, letters, trie).best() for it in (board, turned))


class _Across:
    def __init__(self, board: Board, letters: str, trie: Trie) -> None:
        self.board, self.trie, self.rack, self.size = board, trie, Counter(letters), len(letters)
        self.bits, self.top = courtyards.bits_of(board), 0
        near = {it for square in board for it in beside(square) if GEOMETRY.holds(it)}
        self.fitting = {anchor: self._fitting(anchor) for anchor in near - board.keys()}

    def best(self) -> int:
        for column, row in self.fitting:
            if before := run_through(self.board, (column, row), (1, 0)):
                before = before[: before.index((column, row))]
            room = 0
            while not before and room < column and (column - room - 1, row) not in self.fitting:
                room += 1
            if node := self._follow(self.trie, (self.board[it] for it in before)):
                self._left(node, (column, row), [], room)
        return self.top

    def _follow(self, node: Trie, letters: Iterable[str]) -> Trie:
        for letter in letters:
            node = node.get(letter, {})
        return node

    def _fitting(self, anchor: Square) -> set[str]:
        run = run_through(self.board, anchor, (0, 1))
        return {
            letter
            for letter in ascii_uppercase
            if len(run) == 1
            or _END in self._follow(self.trie, (self.board.get(it, letter) for it in run))
        }

    def _tile_for(self, letter: str) -> str | None:
        """A real letter is never worse than a blank."""
        if letter != _END and (self.rack[letter] or self.rack[BLANK]):
            return letter if self.rack[letter] else BLANK
        return None

    def _left(self, node: Trie, anchor: Square, tiles: list[str], room: int) -> None:
        squares = [(anchor[0] - len(tiles) + at, anchor[1]) for at in range(len(tiles))]
        self._right(node, anchor, anchor, dict(zip(squares, tiles, strict=True)))
        for letter, child in node.items() if room else ():
            if tile := self._tile_for(letter):
                self.rack[tile] -= 1
                self._left(child, anchor, [*tiles, tile], room - 1)
                self.rack[tile] += 1

    def _right(self, node: Trie, anchor: Square, square: Square, laid: dict[Square, str]) -> None:
        onward = (square[0] + 1, square[1])
        if square in self.board:
            if self.board[square] in node:
                self._right(node[self.board[square]], anchor, onward, laid)
            return
        if _END in node and square != anchor:
            self._score(laid)
        fitting = self.fitting.get(square, ascii_uppercase)
        for letter, child in node.items() if square[0] < GEOMETRY.size else ():
            if letter in fitting and (tile := self._tile_for(letter)):
                self.rack[tile] -= 1
                self._right(child, anchor, onward, laid | {square: tile})
                self.rack[tile] += 1

    def _score(self, laid: dict[Square, str]) -> None:
        tiles = list(laid.values())
        if tiles.count(BLANK) <= sum(tile in DIFFICULT for tile in tiles):
            row = next(iter(laid))[1]
            touched = {it for square in laid for it in beside(square) if it in self.board}
            factor = sum(1 + (it[1] == row) for it in touched)
            score = len(laid) * (factor + ALL_LETTERS * (len(laid) == self.size))
            if score + len(laid) > self.top:  # else no courtyard can make it the best
                self.top = max(self.top, score + courtyards.bonus(self.bits, list(laid)))
