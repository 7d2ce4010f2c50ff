"""Finds the words that fit a pattern and a handful of letters, without trying them one by one.

The words of one length are numbered, and a set of them is an int with one bit each. So a test on
all of them at once is a single & or |.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, reduce
from operator import or_
from string import ascii_uppercase

_ONLY = {it: bytes(b"01"[code == ord(it)] for code in range(256)) for it in ascii_uppercase}


class WordsOfLength:
    """The words of one length."""

    def __init__(self, words: list[str], length: int) -> None:
        self._words, self._length = words, length
        self.everything = (1 << len(words)) - 1

    def with_any(self, at: int, letters: str) -> int:
        """Those that have one of these letters in this place."""
        if len(letters) == 1:
            return self._with[at][letters]
        return reduce(or_, (self._with[at][letter] for letter in letters), 0)

    def made_of(self, letters: Counter[str], blanks: int) -> int:
        """Those that need no more than so many letters besides these."""
        if not blanks:
            lacking = (
                counts[letters.get(it, 0)]
                for it, counts in self._at_least.items()
                if counts[letters.get(it, 0) :]
            )
            return self.everything & ~reduce(or_, lacking, 0)
        short = [0] * (blanks + 1)  # short[n]: more than n letters are lacking
        for letter, counts in self._at_least.items():
            for needing in counts[letters[letter] :]:
                _count_in(short, needing)
        return self.everything & ~short[blanks]

    def words_in(self, chosen: int) -> Iterator[str]:
        bits, at = f"{chosen:0{len(self._words)}b}", -1
        while (at := bits.find("1", at + 1)) >= 0:
            yield self._words[at]

    @cached_property
    def _with(self) -> list[Mapping[str, int]]:
        text = "".join(self._words).encode()
        columns = (text[at :: self._length] for at in range(self._length))
        return [
            {letter: int(column.translate(table) or b"0", 2) for letter, table in _ONLY.items()}
            for column in columns
        ]

    @cached_property
    def _at_least(self) -> dict[str, list[int]]:
        """For each letter, those that have it once or more, twice or more, and so on."""
        found = {}
        for letter in ascii_uppercase:
            counts = [0] * self._length
            for column in self._with:
                _count_in(counts, column[letter])
            found[letter] = list(filter(None, counts))
        return found


class WordIndex:
    def __init__(self, words: Iterable[str]) -> None:
        self._by_length = defaultdict(list)
        for word in words:
            self._by_length[len(word)].append(word)
        self._shelves: dict[int, WordsOfLength] = {}

    def shelf(self, length: int) -> WordsOfLength:
        if length not in self._shelves:
            self._shelves[length] = WordsOfLength(self._by_length[length], length)
        return self._shelves[length]

    def between(self, before: str, after: str, letters: str) -> str:
        """Those of the letters that make a word between these two parts."""
        shelf = self.shelf(len(before) + 1 + len(after))
        fitting = shelf.everything
        for at, letter in enumerate(f"{before} {after}"):
            if letter != " ":
                fitting &= shelf.with_any(at, letter)
        at = len(before)
        return "".join(it for it in letters if fitting & shelf.with_any(at, it)) if fitting else ""


def _count_in(counts: list[int], more: int) -> None:
    """Add one for each word in `more`. counts[n] holds the words that have had more than n."""
    for n, reached in enumerate(counts):
        counts[n], more = reached | more, reached & more
        if not more:
            return
