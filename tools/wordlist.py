"""Rebuilds the word list that Tourney ships: `python -m tools.wordlist OPENTAAL_LIST`.

OpenTaal's list is /usr/share/dict/dutch in Debian's package wdutch. The counts for the on-screen
bag are printed too; they belong in tourney/domain/board.py.
"""

import re
import sys
from collections import Counter
from pathlib import Path
from string import ascii_uppercase

from tourney.exchange.word_lists import BUILT_IN
from tourney.games.words import WordList, spelled

_INTERJECTIONS = {"br", "brr", "hm", "ks", "kst", "mmm", "pf", "pst", "rrrt", "sst", "zzz"}
# No rule tells these from words. They are model-labelled, from the list's short words.
_ABBREVIATIONS = """
    abc adv afa aio alv amvb anw apk apr atb atv aug ava azc bao bbl bso cai cao cif dec dpi ebt
    ecg eeg emt esp feb fte ghi hao havo hbo hiv hso ia ic ino isp ivf ki kca kmo kno lbo lio
    lno lto mavo mbo mulo naw ngo nov obs oio okt ov ozb pda sep soa ub ud uhd uv vbo vmbo vo
    vof vso vut vve vwo
"""
_BAG = 300


def is_word(entry: str) -> bool:
    """Not a name, an abbreviation or its compound, a phrase, or a word with a lone letter."""
    parts = entry.split("-")
    stems = [part.partition("'")[0] for part in parts]
    return (
        entry.islower()
        and re.fullmatch(r"[^\W\d_²³₂]+(['-][^\W\d_²³₂]+)*", entry) is not None
        and all(len(stem) > 1 and not _is_abbreviation(stem) for stem in stems)
    )


def _is_abbreviation(part: str) -> bool:
    has_vowel = re.search("[AEIOUY]", spelled(part) or "")
    return part in _ABBREVIATIONS.split() or not (has_vowel or part in _INTERJECTIONS)


def bag_of(words: WordList) -> list[int]:
    """In proportion to the letters of the words of up to nine, with one of each at least."""
    uses = Counter("".join(word for word in words if len(word) <= 9))
    counts = dict.fromkeys(ascii_uppercase, 1)
    for _letter in range(_BAG - len(counts)):
        counts[max(counts, key=lambda it: uses[it] / (counts[it] + 0.5))] += 1
    return list(counts.values())


def main(source: Path) -> None:
    entries = source.read_text("utf-8").splitlines()
    kept = [*filter(is_word, entries), *_INTERJECTIONS]
    words = WordList.of(filter(None, map(spelled, kept)))
    BUILT_IN.write_bytes(words.packed.encode())
    print(f"{len(words)} words of {len(entries)} entries. The bag: {bag_of(words)}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
