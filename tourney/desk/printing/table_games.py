"""Woordspel's board and Rondo's holder, in words and pictures."""

from collections.abc import Sequence
from dataclasses import replace

from tourney.desk.printing.boards import picture
from tourney.desk.referee.words import Dictionary
from tourney.desk.rendering import report
from tourney.domain.record import rounds
from tourney.domain.record.rounds import PlayKind
from tourney.games.common.replays import Replayed
from tourney.games.rondo import holder
from tourney.games.rondo.plays import RondoPlay
from tourney.games.woordspel.game import Woordspel
from tourney.games.woordspel.plays import WoordspelPlay
from tourney.games.woordspel.position import Position
from tourney.games.woordspel.scoring import Scored, lie_of, words_formed
from tourney.language import _
from tourney_reports.documents import BoardPicture, Column, Heading, Report, Table

_PREMIUMS = {"d": "2L", "t": "3L", "D": "2W", "T": "3W"}


def woordspel_picture(table: rounds.GameTable, layout: Sequence[str]) -> BoardPicture:
    """Return the board at a table, with the premium squares of this layout."""
    premiums = {
        (column, row): _PREMIUMS[sign]
        for row, signs in enumerate(layout)
        for column, sign in enumerate(signs)
        if sign in _PREMIUMS
    }
    return picture(Woordspel().board_at(table), premiums=premiums)


def woordspel_explanation(table: rounds.GameTable, layout: Sequence[str]) -> list[str]:
    """Of the last turn: a sum for each of its words, if this layout is the one it had."""
    turn = table.plays_of(WoordspelPlay, PlayKind.TURN)[-1]
    board = Position.before_last_turn(table).board
    if turn.move is None or lie_of(board, turn.move).faults:
        return []
    words = words_formed(board, turn.move, layout)
    return [*map(_sum_of, words)] if sum(it.score for it in words) == sum(turn.scores) else []


def rondo_explanation(table: rounds.GameTable, values: Sequence[int]) -> list[str]:
    turn = table.plays_of(RondoPlay, PlayKind.TURN)[-1]
    parts = [holder.value_of(card, values) for card in holder.cards_in(turn.holder)]
    parts += [holder.SWAP * turn.swaps] * bool(turn.swaps)
    text = " + ".join(map(str, parts)).replace("+ -", "− ")
    return [f"{text} = {sum(parts)}"] if parts[1:] and sum(parts) == turn.scores[turn.side] else []


def replay_report(played: Replayed, file: str, dictionary: Dictionary, remark: str) -> Report:
    rows = tuple(
        (n, turn.player, turn.written, score)
        for n, (turn, score) in enumerate(zip(played.turns, played.scores, strict=True), 1)
    )
    player, score = Column(_("Player"), 30), Column(_("Score"), 8, numeric=True, strong=True)
    columns = (Column(_("Turn"), 7, numeric=True), player, Column(_("Word"), 30), score)
    totals = tuple((who, played.deductions.get(who), it) for who, it in played.totals.items())
    notices = (dictionary.source, remark, _("The game is over.") if played.is_over else "")
    document = report(
        Heading(_("Game report"), file, notices=tuple(filter(None, notices))),
        Table(_("Turns"), columns, rows),
        Table(_("Total"), (player, Column(_("Left"), 8, numeric=True, aside=True), score), totals),
    )
    return replace(document, picture=picture(played.board) if played.board else None)


def _sum_of(word: Scored) -> str:
    text = " + ".join(f"{value}×{by}" if by > 1 else str(value) for value, by in word.parts)
    factors = [str(word.premium)] * (word.premium > 1) + [_("2 for all eight")] * word.uses_all
    return f"{word.word}: {' × '.join([f'({text})', *factors]) if factors else text} = {word.score}"
