"""Woordspel's board and Rondo's holder, in words and pictures."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from tourney.desk.printing.boards import picture
from tourney.desk.printing.output import report
from tourney.desk.words import Dictionary
from tourney.domain import rounds
from tourney.domain.board import BLANK
from tourney.domain.match import GameKind
from tourney.domain.table_rules import LETTER_VALUES, OUR_LAYOUT, TableRules
from tourney.games import rondo
from tourney.games.crossword import Board, Square
from tourney.games.replays import PASS, ListedTurn, Replayed
from tourney.games.woordspel.game import Position
from tourney.games.woordspel.scoring import GEOMETRY, Scored, lie_of, words_formed
from tourney.language import _, ngettext
from tourney_reports.documents import BoardPicture, Column, Heading, Report, Table

_PREMIUMS = {"d": "2L", "t": "3L", "D": "2W", "T": "3W"}


def house_rules(kind: GameKind, rules: TableRules) -> str:
    """Said wherever a score rests on something that we made up."""
    if kind is GameKind.WOORDSPEL and rules.layout == OUR_LAYOUT:
        return _("The premium squares lie as Tourney put them; the rules do not say where.")
    if kind is GameKind.RONDO and rules.values == LETTER_VALUES:
        return _("The letter values are stand-ins, taken from Woordspel.")
    return ""


def written(turn: rounds.Play) -> str:
    remarks = [
        ngettext("{n} swap", "{n} swaps", turn.swaps) if turn.swaps else "",
        _("by agreement") if turn.agreed else "",
    ]
    return " · ".join(filter(None, (str(turn.move or turn.holder or "–"), *remarks)))


def woordspel_picture(table: rounds.Table, layout: Sequence[str] = ()) -> BoardPicture:
    board, before = Position.at(table).board, _before_last_turn(table).board
    return _picture(board, board.keys() - before.keys(), layout)


def woordspel_explanation(table: rounds.Table, layout: Sequence[str]) -> list[str]:
    """Of the last turn: a sum for each of its words, if this layout is the one it had."""
    turn, board = table.turns[-1], _before_last_turn(table).board
    if turn.move is None or lie_of(board, turn.move).faults:
        return []
    words = words_formed(board, turn.move, layout)
    return [*map(_sum_of, words)] if sum(it.score for it in words) == sum(turn.scores) else []


def rondo_explanation(table: rounds.Table, values: Sequence[int]) -> list[str]:
    turn = table.turns[-1]
    parts = [rondo.value_of(card, values) for card in rondo.cards_in(turn.holder)]
    parts += [rondo.SWAP * turn.swaps] * bool(turn.swaps)
    text = " + ".join(map(str, parts)).replace("+ -", "− ")
    return [f"{text} = {sum(parts)}"] if parts[1:] and sum(parts) == turn.scores[turn.side] else []


def word_of(turn: ListedTurn) -> str:
    return turn.move.word if turn.move else rondo.word_in(turn.holder) or PASS


def replay_report(played: Replayed, file: str, dictionary: Dictionary, remark: str) -> Report:
    rows = tuple(
        (n, turn.player, str(turn.move or turn.holder or PASS), score)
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
    return replace(document, picture=_picture(played.board) if played.board else None)


def _before_last_turn(table: rounds.Table) -> Position:
    return Position.at(replace(table, plays=table.plays[: len(table.turns)]))


def _picture(
    board: Board, marked: Collection[Square] = (), layout: Sequence[str] = ()
) -> BoardPicture:
    premiums = {
        (column, row): _PREMIUMS[sign]
        for row, signs in enumerate(layout)
        for column, sign in enumerate(signs)
        if sign in _PREMIUMS
    }
    blanks = [square for square, tile in board.items() if tile == BLANK]
    return picture(GEOMETRY, board, marked, blanks, premiums=premiums)


def _sum_of(word: Scored) -> str:
    text = " + ".join(f"{value}×{by}" if by > 1 else str(value) for value, by in word.parts)
    factors = [str(word.premium)] * (word.premium > 1) + [_("2 for all eight")] * word.uses_all
    return f"{word.word}: {' × '.join([f'({text})', *factors]) if factors else text} = {word.score}"
