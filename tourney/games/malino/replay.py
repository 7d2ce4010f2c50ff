"""A game record from elsewhere, checked move by move."""

from collections.abc import Container
from dataclasses import dataclass, replace

from tourney.domain.record.board import BoardGame, BoardRules
from tourney.games.common.moves import require_legal
from tourney.games.malino import letters, opening
from tourney.games.malino.scoring import Judgement, board_of, judge
from tourney.language import _
from tourney.refusal import Refusal


@dataclass(frozen=True)
class Replay:
    """`doubts` are about draws that break the rules; the moves are judged on them all the same."""

    game: BoardGame
    judgements: dict[int, Judgement]
    doubts: list[str]


def replay(listed: BoardGame, allowed: Container[str], rules: BoardRules) -> Replay:
    """Stops at the first move that is illegal, with its turn and every reason."""
    if faults := opening.faults_in(listed.opening, allowed):
        raise Refusal(_("Turn {turn}: the opening is not allowed.", turn=0), faults)
    game, judgements, doubts = BoardGame(listed.opening), {}, []
    for turn in listed.turns:
        where = _("Turn {n}", n=turn.number)
        doubts += [
            f"{where}: {it}" for it in letters.faults_in(turn.letters, letters.due(game, rules))
        ]
        score = 0
        if turn.move:
            board = board_of(game.moves_before(turn.number))
            judged = judgements[turn.number] = judge(board, turn.letters, turn.move, allowed, rules)
            require_legal(turn.number, turn.move, judged.faults)
            score = judged.score
        game = replace(game, turns=(*game.turns, replace(turn, score=score)))
    return Replay(game, judgements, doubts)
