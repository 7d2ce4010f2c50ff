"""Random choices that are the same on every machine for a given seed."""

import random
from collections.abc import Iterable, Sequence
from typing import TypeVar

from tourney.domain.text import parse_whole

T = TypeVar("T")


def parse_seed(text: str) -> int:
    return parse_whole(text, 0, 10**15)  # Any JSON reader keeps a number of this size exact.


class SeededRandom:
    """A source of random choices that a seed repeats exactly.

    It uses only random(), the one method whose sequence Python promises to keep across versions.
    """

    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed).random

    def below(self, bound: int) -> int:
        """Return a whole number from 0 up to, but not including, `bound`."""
        return int(self._random() * bound)

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _item: self._random())
