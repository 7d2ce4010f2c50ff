"""What is stored about words: an imported list, and the leader's decisions."""

from dataclasses import dataclass

from tourney.domain.record.scores import Stamp


@dataclass(frozen=True)
class ListedWords:
    """A federation's word list as it was imported. `words` is sorted, with one word a line."""

    file: str
    words: str
    stamp: Stamp


@dataclass(frozen=True)
class Decision:
    """The leader's decision to allow or to forbid a word."""

    word: str
    allowed: bool
    reason: str
    stamp: Stamp
