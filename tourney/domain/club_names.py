"""Club names that may be two spellings of one club."""

import re
from collections.abc import Iterable, Mapping
from itertools import combinations

from rapidfuzz.distance import OSA

from tourney.domain.names import name_key
from tourney.domain.text import fold

_SHORTEST_TO_MISSPELL = 6


def are_alike(one: str, other: str) -> bool:
    """Whether one name is the other with words added, as in MC Gent, or with a slip in it."""
    keys = name_key(one), name_key(other)
    if keys[0] == keys[1] or re.findall("[0-9]+", one) != re.findall("[0-9]+", other):
        return False
    fewer, more = sorted(({*map(fold, name.split())} for name in (one, other)), key=len)
    is_long_enough = min(map(len, keys)) >= _SHORTEST_TO_MISSPELL
    return fewer < more or (is_long_enough and OSA.distance(*keys, score_cutoff=1) == 1)


def is_same_club(one: str, other: str) -> bool:
    """Whether two names are one club's, or may well be."""
    return name_key(one) == name_key(other) or are_alike(one, other)


def distinct(names: Iterable[str]) -> dict[str, str]:
    """The first spelling of each club, by its key and in alphabetical order."""
    spellings = {name_key(name): name for name in reversed(list(names)) if name}
    return dict(sorted(spellings.items()))


def alike_pairs(names: Iterable[str]) -> list[tuple[str, str]]:
    return [pair for pair in combinations(distinct(names).values(), 2) if are_alike(*pair)]


def current_name(club: str, merged: Mapping[str, str]) -> str:
    """`merged` has, by key, the clubs that were made one with another."""
    return merged.get(name_key(club), club) if merged and club else club
