"""A Malino game as a table: a row for each opening word, and one for each turn."""

from tourney.domain.board import Game, Move, Turn
from tourney.domain.match import MOST_TURNS
from tourney.domain.text import clean, parse_whole
from tourney.exchange.headers import Field
from tourney.exchange.layouts import Shape
from tourney.exchange.tables import Line, Table
from tourney.games.moves import parse_letters, parse_move
from tourney.language import N_, _
from tourney.refusal import Refusal

MOVE_FIELDS = (Field.WORD, Field.SQUARE, Field.DIRECTION)
_FIELDS = (Field.TURN_NUMBER, Field.LETTERS, *MOVE_FIELDS)

GAME_LIST = Shape(
    uses=_FIELDS,
    needs=tuple((field,) for field in _FIELDS),
    advice=N_("A column was not found. A game needs turn, letters, word, square and direction."),
)


def listed_game(table: Table) -> Game:
    opening, turns = list[Move](), list[Turn]()
    for line in table.lines:
        number = table.read(line, Field.TURN_NUMBER, clean)
        with table.checking(line.number):
            turn = parse_whole(number, 0, MOST_TURNS)
            try:
                move = move_in(table, line)
                if turn == 0 and not turns:
                    opening += filter(None, [move])
                    continue
                if turn != (due := len(turns) + 1) and not table.faults:
                    raise Refusal(_("Turn {turn} is due here.", turn=due))
                turns.append(
                    Turn(turn, parse_letters(table.read(line, Field.LETTERS, clean)), 0, move)
                )
            except Refusal as refusal:
                raise Refusal(_("Turn {n}", n=turn) + f": {refusal}") from refusal
    return Game(tuple(opening), tuple(turns))


def move_in(table: Table, line: Line) -> Move | None:
    word, square, direction = (table.read(line, field, clean) for field in MOVE_FIELDS)
    return parse_move(word, square, direction) if word else None
