"""Deciding for a whole column of names whether the surname comes first.

One name seldom shows it: Peeters An looks like any other two words. A column usually does.

first_names.txt is our own, model-made list. A name that is not on it only gives no evidence.
"""

from collections.abc import Iterable
from functools import cache
from itertools import takewhile
from pathlib import Path

from tourney.domain.players.names import is_particle, split_name
from tourney.domain.text import fold


def surname_comes_first(names: Iterable[str]) -> bool | None:
    """Whether most names that show their order start with the surname, or None if undecided."""
    balance = sum(map(_sign_of_surname_first, names))
    return balance > 0 if balance else None


def split_from_surname(name: str) -> tuple[str, str]:
    """Split a name from a column that has the surname first, into first name and surname.

    A name that plainly has its own order keeps it.
    """
    words = name.split()
    if "," in name or len(words) < 2 or _starts_in_capitals(words):
        return split_name(name)
    if is_first_name(words[0]) and not is_first_name(words[-1]) and not is_particle(words[-1]):
        return split_name(name)
    # A Dutch list moves the particles to the end, as in "Berg Bo van den".
    moved = list(takewhile(is_particle, reversed(words[2:])))[::-1]
    words = [*moved, *words[: len(words) - len(moved)]]
    shortest_surname = len(list(takewhile(is_particle, words))) + 1
    known = len(list(takewhile(is_first_name, reversed(words[shortest_surname:]))))
    start = len(words) - max(known, 1)
    return " ".join(words[start:]), " ".join(words[:start])


def is_first_name(word: str) -> bool:
    """Whether a word is one of the commonest first names in Belgium and the Netherlands."""
    return fold(word.partition("-")[0]) in _first_names()


def _sign_of_surname_first(name: str) -> int:
    """Return 1 if a name seems to start with its surname, -1 if it ends with it, and else 0."""
    words = name.split()
    if "," in name or len(words) < 2:
        return 0
    if sign := is_first_name(words[-1]) - is_first_name(words[0]):
        return sign
    if is_particle(words[0]) or _starts_in_capitals(words):
        return 1
    return -(any(map(is_particle, words[1:-1])) or _starts_in_capitals(words[::-1]))


def _starts_in_capitals(words: list[str]) -> bool:
    """Whether the first word is in capitals and the last is not. A short one may be initials."""
    return words[0].isupper() and len(fold(words[0])) > 3 and not words[-1].isupper()


@cache
def _first_names() -> frozenset[str]:
    return frozenset(Path(__file__).with_name("first_names.txt").read_text("ascii").split())
