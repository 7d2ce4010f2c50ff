"""Word lists as files: the one that Tourney ships, and those that people bring."""

import re
from functools import cache
from pathlib import Path

from tourney.exchange.csv_grid import decode
from tourney.games.words import WordList, spelled
from tourney.language import _
from tourney.refusal import Refusal

BUILT_IN = Path(__file__).parent.parent / "wordlist" / "opentaal.txt"


@cache
def built_in() -> WordList:
    return WordList(BUILT_IN.read_bytes().decode("ascii"))


def read_word_list(content: bytes) -> tuple[WordList, list[str]]:
    """One word a line. Also gives the lines that cannot lie on a board, which are left out."""
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF")):
        raise Refusal(_("A word list is a text file with one word a line."))
    words, left_out = set(), []
    for line in re.finditer(r"[^\r\n]+", decode(content)):
        if text := line[0].strip(' \t\xa0";,'):
            if word := spelled(text):
                words.add(word)
            else:
                left_out.append(text[:40])
    if len(left_out) >= len(words):
        raise Refusal(_("A word list is a text file with one word a line."))
    return WordList.of(words), left_out
