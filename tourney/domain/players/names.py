"""Splitting and sorting people's names, the Belgian way or the Dutch way."""

import re
from enum import StrEnum
from itertools import takewhile

from tourney.domain.text import fold

_PARTICLES = frozenset(
    {"aan", "bij", "de", "den", "der", "het", "in", "op", "s", "t", "te", "ten", "ter", "uit"}
    | {"van", "vande", "vanden", "vander", "vd", "von", "zu"}
    | {"al", "da", "del", "della", "des", "di", "dos", "du", "el", "la", "le"}
)
_FIRST_NAMES_TOO = frozenset({"al", "del", "della", "des", "di", "el", "le"})


class NameOrder(StrEnum):
    """The way in which surnames with a particle, such as "van", are sorted."""

    BELGIAN = "belgian"  # Van den Broeck is filed under V.
    DUTCH = "dutch"  # Van den Broeck is filed under B.


def split_name(name: str) -> tuple[str, str]:
    """Split a full name into the first name and the surname.

    The surname starts at a particle such as "van", or else at the last word. It comes first where
    the writing shows that: "Peeters, An", "PEETERS An", "De Smet An".
    """
    last, comma, first = name.partition(",")
    if comma and last.strip() and first.strip():
        return first.strip(), last.strip()
    words = name.split()
    capitals = len(list(takewhile(lambda word: word.isupper() and len(fold(word)) > 1, words)))
    particles = len(list(takewhile(is_particle, words)))
    # A short word in capitals may be initials, as in "JP Maes".
    if capitals < len(words) and len(fold("".join(words[:capitals]))) > 3:
        return " ".join(words[capitals:]), " ".join(words[:capitals])
    if particles and fold(words[0]) not in _FIRST_NAMES_TOO:
        return " ".join(words[particles + 1 :]), " ".join(words[: particles + 1])
    later_particles = (index for index, word in enumerate(words) if index and is_particle(word))
    start = next(later_particles, len(words) - 1)
    return " ".join(words[:start]), " ".join(words[start:])


def name_key(name: str) -> str:
    """Return a key that is equal for names that differ only in accents, case or spaces."""
    return fold(name) or name


def words_key(name: str) -> str:
    """Return a key that also ignores word order: it is equal for An Peeters and Peeters An."""
    return " ".join(sorted(map(name_key, name.split())))


def sort_key(first_name: str, last_name: str, order: NameOrder) -> tuple[str, ...]:
    filed_under = _without_particles(last_name) if order is NameOrder.DUTCH else last_name
    return tuple(natural_key(part) for part in (filed_under, first_name, last_name))


def natural_key(text: str) -> str:
    """Return a sort key that ignores spaces, accents and case, and puts 9 before 10."""
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(20), fold(text))


def is_particle(word: str) -> bool:
    """Whether a word is a surname's particle, such as "van" or "de". An initial is not."""
    is_initial = len(word.rstrip(".")) == 1
    return not is_initial and fold(word) in _PARTICLES


def _without_particles(last_name: str) -> str:
    words = last_name.split()
    while len(words) > 1 and is_particle(words[0]):
        del words[0]
    return re.sub(r"^[dDlL]['’]", "", " ".join(words))
