"""Word lists as files: those that Tourney ships, and those that people bring."""

import re
from collections.abc import Iterable
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Literal

from tourney.domain.players.names import doubt_about
from tourney.exchange.plain_text import decode
from tourney.games.common.words import WordList, has_lone_letter, spelled
from tourney.language import _
from tourney.refusal import Refusal

FOLDER = Path(__file__).parents[2] / "wordlist"


@cache
def built_in(name: Literal["opentaal", "places", "curses"] = "opentaal") -> WordList:
    """Return one of the word lists that come with Tourney."""
    return WordList((FOLDER / f"{name}.txt").read_bytes().decode("ascii"))


def read_word_list(content: bytes, lone_letters: bool = True) -> tuple[WordList, list[str]]:
    """Read a file with one word a line. Return the words, and the lines that are no word.

    With `lone_letters` off, words such as "x-as" are dropped too, without being reported.
    """
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF")):
        raise Refusal(_("A word list is a text file with one word a line."))
    words, left_out = set(), []
    for line in re.finditer(r"[^\r\n]+", decode(content)):
        if text := line[0].strip(' \t\xa0";,'):
            if not (word := spelled(text)) or _doubt_about(text):
                left_out.append(text[:40])
            elif lone_letters or not has_lone_letter(text):
                words.add(word)
    if len(left_out) >= len(words):
        reason = _("A word list is a text file with one word a line.")
        raise Refusal(" ".join((reason, *first_doubt(left_out))))
    return WordList.of(words), left_out


def first_doubt(left_out: Iterable[str]) -> list[str]:
    """Return a warning about the first line that looks garbled, if one does."""
    return list(islice(filter(None, map(_doubt_about, left_out)), 1))


def _doubt_about(line: str) -> str:
    return "" if line.isascii() else doubt_about(line, is_a_person=False)
