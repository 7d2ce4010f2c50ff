"""What is recorded about words."""

from dataclasses import dataclass

from tourney.domain.record.scores import Stamp


@dataclass(frozen=True)
class ListedWords:
    """A federation's list: sorted, one word a line."""

    file: str
    words: str
    stamp: Stamp


@dataclass(frozen=True)
class Decision:
    word: str
    allowed: bool
    reason: str
    stamp: Stamp
