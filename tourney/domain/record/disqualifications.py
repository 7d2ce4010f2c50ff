"""Taking a player out of a match's result."""

from dataclasses import dataclass

from tourney.domain.record.scores import Stamp
from tourney.domain.text import parse_reason


@dataclass(frozen=True)
class Disqualification:
    """A decision that a player has no rank and no result. The player's figures are kept.

    An entry that is `withdrawn` takes back the one before it for that player.
    """

    player: str
    reason: str
    stamp: Stamp
    withdrawn: bool = False

    def __post_init__(self) -> None:
        parse_reason(self.reason)
