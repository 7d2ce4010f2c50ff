"""Records of Woordspel and Rondo from elsewhere, checked turn by turn."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field

from tourney.domain.players.names import name_key
from tourney.games.common.crossword import BoardState
from tourney.language import _

PASS = "-"


@dataclass(frozen=True)
class ListedTurn(ABC):
    """One row of a game's record. Each game's subclass adds what the player did."""

    player: str

    @property
    @abstractmethod
    def written(self) -> str:
        """The whole move as people write it, or PASS."""

    @property
    @abstractmethod
    def word(self) -> str:
        """The word alone, or PASS."""

    @property
    @abstractmethod
    def details(self) -> dict[str, object]:
        """The rest of the move, under the keys that it has in JSON."""


@dataclass(frozen=True)
class Replayed:
    """A deduction is None where the letters that are left are not known."""

    turns: Sequence[ListedTurn]
    players: list[str]
    scores: list[int]
    is_over: bool = False
    deductions: dict[str, int | None] = field(default_factory=dict)
    doubts: Sequence[str] = ()
    board: BoardState | None = None

    @property
    def totals(self) -> dict[str, int | None]:
        count, totals = len(self.players), dict[str, int | None]()
        for side, player in enumerate(self.players):
            deduction = self.deductions.get(player, 0)
            totals[player] = (
                None if deduction is None else sum(self.scores[side::count]) + deduction
            )
        return totals


def players_in(turns: Sequence[ListedTurn], at_least: int = 0) -> list[str]:
    """In the order of their first turns."""
    named: dict[str, str] = {}
    for turn in turns:
        named.setdefault(name_key(turn.player), turn.player)
    return [*named.values(), *["?"] * (min(at_least, len(turns)) - len(named))]


def out_of_turn(players: Sequence[str], number: int, turn: ListedTurn) -> list[str]:
    if name_key(players[(number - 1) % len(players)]) == name_key(turn.player):
        return []
    return [_("It is not the turn of {player}.", player=turn.player)]
