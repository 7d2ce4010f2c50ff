"""Which words are allowed, and on whose word."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Self

from tourney.language import _
from tourney.refusal import Refusal

LONGEST_WORD = 26
LONGEST_BOUND = 9  # up to here a federation's list binds
INTERJECTIONS = ("BR", "BRR", "HM", "KS", "KST", "MMM", "PF", "PST", "RRRT", "SST", "ZZZ")


def spelled(text: str) -> str | None:
    """As it lies on a board: café is CAFE, and mee-eten MEEETEN. None if it cannot."""
    if not (text.isascii() and text.isalpha()):
        text = re.sub(r"[-'’\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))
    return text.upper() if re.fullmatch(rf"[A-Za-z]{{1,{LONGEST_WORD}}}", text) else None


def is_pronounceable(word: str) -> bool:
    return word in INTERJECTIONS or re.search("[AEIOUY]", word) is not None


def has_lone_letter(entry: str) -> bool:
    """As x-as and a's have. Only a word as it is written shows that."""
    return any(len(re.split("['’]", part)[0]) < 2 for part in entry.split("-"))


def parse_word(text: str) -> str:
    if word := spelled(text.strip()):
        return word
    raise Refusal(_("“{value}” is not a word of the letters A to Z.", value=text.strip()[:40]))


@dataclass(frozen=True)
class WordList:
    """Sorted words, one a line. It is searched as it is, so there is nothing to load."""

    packed: str

    @classmethod
    def of(cls, words: Iterable[str]) -> Self:
        return cls("".join(f"{word}\n" for word in sorted(set(words)) if len(word) > 1))

    def __contains__(self, word: object) -> bool:
        packed, wanted = self.packed, str(word)
        low, high = 0, len(packed)
        while low < high:
            start = packed.rfind("\n", 0, (low + high) // 2) + 1
            end = packed.index("\n", start)
            if packed[start:end] == wanted:
                return True
            low, high = (end + 1, high) if packed[start:end] < wanted else (low, start)
        return False

    def __iter__(self) -> Iterator[str]:
        return iter(self.packed.split())

    def __len__(self) -> int:
        return self.packed.count("\n")


class Basis(StrEnum):
    BUILT_IN = "built-in"
    FILE = "file"
    FEDERATION = "federation"
    ADVICE = "advice"  # too long for the federation's list to bind
    DECISION = "decision"


@dataclass(frozen=True, eq=False)
class Lexicon:
    """A federation's list outweighs the leader where it binds; the leader outweighs the rest."""

    general: WordList
    basis: Basis = Basis.BUILT_IN
    federation: WordList | None = None
    decisions: Mapping[str, bool] = field(default_factory=dict)

    def __contains__(self, word: object) -> bool:
        return self.judge(str(word))[0]

    def __iter__(self) -> Iterator[str]:
        """Every word that is allowed."""
        if self.federation is None:
            words = set(self.general)
        else:
            words = {it for it in self.general if len(it) > LONGEST_BOUND} | set(self.federation)
        for word in self.decisions:
            (words.add if word in self else words.discard)(word)
        return iter(words)

    def is_bound(self, word: str) -> bool:
        return self.federation is not None and len(word) <= LONGEST_BOUND

    def judge(self, word: str) -> tuple[bool, Basis]:
        if self.federation is not None and self.is_bound(word):
            return word in self.federation, Basis.FEDERATION
        if word in self.decisions:
            return self.decisions[word], Basis.DECISION
        if self.federation is not None:
            return word in self.federation or word in self.general, Basis.ADVICE
        return word in self.general, self.basis
