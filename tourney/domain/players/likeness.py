"""The one rule for whether two names are one person's.

Names are compared part by part. A particle belongs to the surname after it, so "Van" or "De" alone
proves nothing. Neither does a shared first name or a shared surname.
"""

import re
from collections import Counter
from enum import StrEnum
from functools import lru_cache

from rapidfuzz.distance import OSA

from tourney.domain.players.names import is_particle, name_key, words_key
from tourney.domain.text import fold

_SHORTEST_TO_MISSPELL = 7  # In shorter names, one letter makes too many other people.
_GENERATIONS = {"jr", "junior", "sr", "senior"}
_SAME_SOUNDS = {"ph": "f", "ij": "i", "y": "i", "ck": "k", "c": "k", "dt": "t", "th": "t"}
_SAME_SOUND = re.compile("|".join(_SAME_SOUNDS))


class Likeness(StrEnum):
    """How two players are alike, the closest first."""

    NAME = "name"  # The same, but for accents, case, spaces or the order of the words.
    NUMBER = "number"  # The same, but for leading zeros.
    SPELLING = "spelling"  # The same, but for a letter.
    SURNAME = "surname"  # Ada Aerts and Ada Aerts-Wils.
    INITIAL = "initial"  # A. Peeters and An Peeters.


def likeness(one: str, other: str) -> Likeness | None:
    """Say how two names are alike, if they could be one person's. That is reason to ask."""
    if name_key(one) == name_key(other) or words_key(one) == words_key(other):
        return Likeness.NAME
    own, theirs = _differing_parts(one, other)
    shared = len(parts_of(one)) - len(own)
    if not (own or theirs):
        return Likeness.NAME
    if re.search("[0-9]", one + other):
        return None
    if not (own and theirs):
        return Likeness.SURNAME if shared > 1 else None
    if len(own) > 1 or len(theirs) > 1:
        return None
    short, long = sorted((*own, *theirs), key=len)
    if shared and len(short) == 1:
        return Likeness.INITIAL if long.startswith(short) else None
    if sound_of(short) == sound_of(long):
        return Likeness.SPELLING
    is_long_enough = max(len(fold(one)), len(fold(other))) >= _SHORTEST_TO_MISSPELL
    return Likeness.SPELLING if is_long_enough and _one_slip_apart(short, long) else None


def is_same_person(one: str, other: str) -> bool:
    """Whether two names under one member number are one person's, with no need to ask.

    Each name starts with its first name.
    """
    match likeness(one, other):
        case None:
            return False
        case Likeness.SURNAME:  # Jean-Pierre has more than a surname that Jean lacks.
            words = [[*map(fold, name.split())] for name in (one, other)]
            is_relative = _GENERATIONS & ({*parts_of(one)} ^ {*parts_of(other)})
            return not is_relative and (words[0][0] in words[1] or words[1][0] in words[0])
        case Likeness.SPELLING:
            (own,), (theirs,) = _differing_parts(one, other)
            return _is_typo(own, theirs, is_first_name=own == parts_of(one)[0])
        case _:
            return True


def is_abbreviation(short: str, name: str) -> bool:
    """Whether a name says less than another and nothing against it, as Peeters does."""
    own, theirs = _differing_parts(short, name)
    is_initial = likeness(short, name) is Likeness.INITIAL and len(own[0]) < len(theirs[0])
    return is_initial or (len(parts_of(short)) == 1 and not own and bool(theirs))


@lru_cache(maxsize=4096)
def parts_of(name: str) -> tuple[str, ...]:
    """Jan Van den Broeck-Wils has the parts jan, vandenbroeck and wils."""
    parts, particles = [], ""
    for word in re.split(r"[\s,-]+|(?<=\.)", name):
        if is_particle(word):
            particles += fold(word)
        elif folded := fold(word):
            parts.append(particles + folded)
            particles = ""
    return (*parts, particles) if particles else tuple(parts) or (name,)


def sound_of(part: str) -> str:
    """Equal for An and Ann, and for Marc and Mark."""
    return re.sub(r"(.)\1+", r"\1", _SAME_SOUND.sub(lambda found: _SAME_SOUNDS[found[0]], part))


def _differing_parts(one: str, other: str) -> tuple[list[str], list[str]]:
    own, theirs = Counter(parts_of(one)), Counter(parts_of(other))
    return list((own - theirs).elements()), list((theirs - own).elements())


def _one_slip_apart(one: str, other: str) -> bool:
    """One letter is wrong, missing or too many, or two are transposed."""
    return min(OSA.distance(one, other), OSA.distance(sound_of(one), sound_of(other))) == 1


def _is_typo(one: str, other: str, is_first_name: bool) -> bool:
    """One letter also parts An from Jan, Paul from Paula and Maes from Raes, who are not one."""
    if sound_of(one) == sound_of(other):
        return True
    length, same_start = max(len(one), len(other)), one[0] == other[0]
    if not is_first_name:
        return same_start or length > 6
    is_transposed = sorted(one) == sorted(other)
    return same_start and (is_transposed or (length > 4 and one[-1] == other[-1]))
