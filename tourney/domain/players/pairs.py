"""Pairs of player ids, in a fixed order so that equal pairs compare equal."""

from collections.abc import Iterable
from itertools import combinations

Pair = tuple[str, str]


def pair(one: str, other: str) -> Pair:
    return (one, other) if one < other else (other, one)


def pairs(players: Iterable[str]) -> list[Pair]:
    """Return every pair that can be made of these players."""
    return list(combinations(sorted(players), 2))
