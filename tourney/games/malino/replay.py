"""Checking and scoring the record of a game of Malino, move by move."""

from collections.abc import Container
from dataclasses import dataclass, replace

from tourney.domain.record.board import BoardGame, BoardRules
from tourney.games.common.moves import require_legal
from tourney.games.malino import letters, opening
from tourney.games.malino.scoring import Judgement, board_of, judge
from tourney.language import _
from tourney.refusal import Refusal


@dataclass(frozen=True)
class MalinoReplay:
    """A replayed game with its scores, and the judgement of each move by turn number.

    `doubts` are about draws that break the rules. Their moves are judged all the same.
    """

    game: BoardGame
    judgements: dict[int, Judgement]
    doubts: list[str]


def replay(listed: BoardGame, allowed: Container[str], rules: BoardRules) -> MalinoReplay:
    """Score each move of a record. Refuse the first illegal one, with its turn and every reason."""
    if faults := opening.faults_in(listed.opening, allowed):
        raise Refusal(_("Turn {turn}: the opening is not allowed.", turn=0), faults)
    game, judgements, doubts = BoardGame(listed.opening), {}, []
    for turn in listed.turns:
        where = _("Turn {n}", n=turn.number)
        doubts += [
            f"{where}: {fault}"
            for fault in letters.faults_in(turn.letters, letters.due(game, rules))
        ]
        score = 0
        if turn.move:
            board = board_of(game.moves_before(turn.number))
            judged = judgements[turn.number] = judge(board, turn.letters, turn.move, allowed, rules)
            require_legal(turn.number, turn.move, judged.faults)
            score = judged.score
        game = replace(game, turns=(*game.turns, replace(turn, score=score)))
    return MalinoReplay(game, judgements, doubts)
