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
    BELGIAN = "belgian"  # Van den Broeck under V
    DUTCH = "dutch"  # Van den Broeck under B


def split_name(name: str) -> tuple[str, str]:
    """First and last name. The last starts at a particle such as "van", else at the last word.

    It comes first where the writing shows that: "Peeters, An", "PEETERS An", "De Smet An".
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
    start = next((at for at, word in enumerate(words) if at and is_particle(word)), len(words) - 1)
    return " ".join(words[:start]), " ".join(words[start:])


def name_key(name: str) -> str:
    """Equal for spellings of one name that differ in accents, case or spaces."""
    return fold(name) or name


def words_key(name: str) -> str:
    """Equal for An Peeters and Peeters An."""
    return " ".join(sorted(map(name_key, name.split())))


def sort_key(first_name: str, last_name: str, order: NameOrder) -> tuple[str, ...]:
    filed_under = _without_particles(last_name) if order is NameOrder.DUTCH else last_name
    return tuple(natural_key(part) for part in (filed_under, first_name, last_name))


def natural_key(text: str) -> str:
    """Ignores spaces, accents and case, and puts 9 before 10."""
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(20), fold(text))


def is_particle(word: str) -> bool:
    is_initial = len(word.rstrip(".")) == 1
    return not is_initial and fold(word) in _PARTICLES


def _without_particles(last_name: str) -> str:
    words = last_name.split()
    while len(words) > 1 and is_particle(words[0]):
        del words[0]
    return re.sub(r"^[dDlL]['’]", "", " ".join(words))
