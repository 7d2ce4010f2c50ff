"""Records of Woordspel and Rondo from elsewhere, checked turn by turn."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, field

from tourney.domain.board import Move
from tourney.domain.names import name_key
from tourney.games import rondo
from tourney.games.crossword import Board
from tourney.games.moves import require_legal
from tourney.games.woordspel.game import Position
from tourney.games.woordspel.vocabulary import Vocabulary
from tourney.language import _

PASS = "-"


@dataclass(frozen=True)
class ListedTurn:
    """Woordspel's has a move and a rack, Rondo's a holder and swaps. All may be empty."""

    player: str
    move: Move | None = None
    rack: str = ""
    holder: str = ""
    swaps: int = 0


@dataclass(frozen=True)
class Replayed:
    """A deduction is None where the letters that are left are not known."""

    turns: Sequence[ListedTurn]
    players: list[str]
    scores: list[int]
    is_over: bool = False
    deductions: dict[str, int | None] = field(default_factory=dict)
    doubts: Sequence[str] = ()
    board: Board | None = None

    @property
    def totals(self) -> dict[str, int | None]:
        count, totals = len(self.players), dict[str, int | None]()
        for side, player in enumerate(self.players):
            deduction = self.deductions.get(player, 0)
            totals[player] = (
                None if deduction is None else sum(self.scores[side::count]) + deduction
            )
        return totals


def replay_woordspel(
    turns: Sequence[ListedTurn], vocabulary: Vocabulary, layout: Sequence[str]
) -> Replayed:
    players = _players(turns[:2], at_least=2)
    position, scores, doubts = Position.opening(), [], []
    for number, turn in enumerate(turns, 1):
        judged = position.judge(turn.move, turn.rack, vocabulary, layout)
        require_legal(
            number, turn.move or PASS, _out_of_turn(players, number, turn) + judged.faults
        )
        doubts += [_("Turn {n}", n=number) + f": {it}" for it in position.doubts_about(turn.rack)]
        scores.append(judged.score)
        position = position.after(turn.move, turn.rack)
    deductions = {player: position.deduction(side) for side, player in enumerate(players)}
    is_over = position.is_over
    return Replayed(
        turns, players, scores, is_over, deductions if is_over else {}, doubts, position.board
    )


def replay_rondo(
    turns: Sequence[ListedTurn], allowed: Container[str], values: Sequence[int], beginners: bool
) -> Replayed:
    players, before = _players(turns), ""
    for number, turn in enumerate(turns, 1):
        faults = rondo.faults_in(before, turn.holder, allowed, beginners) if turn.holder else []
        require_legal(number, turn.holder or PASS, _out_of_turn(players, number, turn) + faults)
        before = turn.holder or before
    return Replayed(turns, players, [rondo.score_of(it.holder, it.swaps, values) for it in turns])


def _players(turns: Sequence[ListedTurn], at_least: int = 0) -> list[str]:
    """In the order of their first turns."""
    named: dict[str, str] = {}
    for turn in turns:
        named.setdefault(name_key(turn.player), turn.player)
    return [*named.values(), *["?"] * (min(at_least, len(turns)) - len(named))]


def _out_of_turn(players: Sequence[str], number: int, turn: ListedTurn) -> list[str]:
    if name_key(players[(number - 1) % len(players)]) == name_key(turn.player):
        return []
    return [_("It is not the turn of {player}.", player=turn.player)]
