"""Chance that a seed repeats on every machine."""

import random
from collections.abc import Iterable, Sequence
from typing import TypeVar

from tourney.domain.text import parse_whole

T = TypeVar("T")


def parse_seed(text: str) -> int:
    return parse_whole(text, 0, 10**15)  # any JSON reader keeps a number of this size exact


class SeededRandom:
    """Built on random() alone, the one method that Python promises to keep across versions."""

    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed).random

    def below(self, bound: int) -> int:
        return int(self._random() * bound)

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _item: self._random())
