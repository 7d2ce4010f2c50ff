"""What is stored about words: an imported list, and the leader's decisions."""

from collections.abc import Iterable
from dataclasses import dataclass

from tourney.domain.record.scores import Stamp

EVERY_GAME = ""


@dataclass(frozen=True)
class ListedWords:
    """A federation's word list as it was imported. `words` is sorted, with one word a line."""

    file: str
    words: str
    stamp: Stamp


@dataclass(frozen=True)
class Decision:
    """The leader's decision to allow or to forbid a word, or the withdrawal of that decision."""

    word: str
    allowed: bool
    reason: str
    stamp: Stamp
    game: str = EVERY_GAME  # This is the kind of game for which it holds.
    withdrawn: bool = False


def in_force(decisions: Iterable[Decision]) -> list[Decision]:
    """Return the last decision on each word for each game, oldest first, unless it is withdrawn."""
    latest: dict[tuple[str, str], Decision] = {}
    for decision in decisions:
        latest.pop((decision.word, decision.game), None)
        if not decision.withdrawn:
            latest[decision.word, decision.game] = decision
    return list(latest.values())


def holding_for(game: str, decisions: Iterable[Decision]) -> dict[str, Decision]:
    """Return the decision that holds on each word in this game. The later of two wins."""
    return {
        decision.word: decision for decision in decisions if decision.game in (game, EVERY_GAME)
    }
