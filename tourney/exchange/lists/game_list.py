"""Reading a game from a table with a row for each turn.

A game of Malino also has a row for each opening word, as turn 0.
"""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from tourney.domain.record.board import BoardGame, Move, Turn
from tourney.domain.record.match import MOST_TURNS
from tourney.domain.record.scores import parse_points
from tourney.domain.text import LONGEST_REASON, clean, parse_count, parse_text
from tourney.exchange.tables.shapes import Shape
from tourney.exchange.tables.table import ImportTable, Line
from tourney.exchange.tables.titles import Field
from tourney.games.common.moves import parse_letters, parse_move
from tourney.games.rondo.holder import parse_holder, parse_swaps
from tourney.games.rondo.replay import RondoTurn
from tourney.games.woordspel.replay import WoordspelTurn
from tourney.language import N_, _
from tourney.refusal import Refusal

T = TypeVar("T")
MOVE_FIELDS = (Field.WORD, Field.SQUARE, Field.DIRECTION)
_FIELDS = (Field.TURN_NUMBER, Field.LETTERS, *MOVE_FIELDS)

GAME_LIST = Shape(
    "malino",
    uses=(*_FIELDS, Field.MAXIMUM, Field.REASON),
    needs=tuple((field,) for field in _FIELDS),
    advice=N_("A game needs turn, letters, word, square and direction."),
    lists_players=False,
)
WOORDSPEL_LIST = Shape(
    "woordspel",
    uses=(Field.NAME, *MOVE_FIELDS, Field.RACK),
    needs=tuple((field,) for field in (Field.NAME, *MOVE_FIELDS)),
    advice=N_("A game needs player, word, square and direction."),
    lists_players=False,
)
RONDO_LIST = Shape(
    "rondo",
    uses=(Field.NAME, Field.HOLDER, Field.SWAPS),
    needs=((Field.NAME,), (Field.HOLDER,)),
    advice=N_("A game needs player and holder."),
    lists_players=False,
)


def listed_game(table: ImportTable) -> BoardGame:
    """Return the game of Malino in a table, with the tops that it gives. Faults are noted there."""
    opening, turns = list[Move](), list[Turn]()
    for line in table.lines:
        number = table.read(line, Field.TURN_NUMBER, clean)
        with table.checking(line.number):
            turn = parse_count(number, MOST_TURNS)
            try:
                move = move_in(table, line)
                if turn == 0 and not turns:
                    opening += filter(None, [move])
                    continue
                if turn != (due := len(turns) + 1) and not table.faults:
                    raise Refusal(_("Turn {turn} is due here.", turn=due))
                letters = parse_letters(table.read(line, Field.LETTERS, clean))
                top = table.read(line, Field.MAXIMUM, parse_points)
                reason = table.read(line, Field.REASON, partial(parse_text, longest=LONGEST_REASON))
                turns.append(Turn(turn, letters, 0, move, top, reason))
            except Refusal as refusal:
                raise Refusal(_("Turn {n}", n=turn) + f": {refusal}") from refusal
    return BoardGame(tuple(opening), tuple(turns))


def listed_woordspel(table: ImportTable) -> list[WoordspelTurn]:
    """Return the turns of Woordspel in a table. Faults are noted in the table."""

    def turn_in(line: Line, player: str) -> WoordspelTurn:
        if not clean(line.cells.get((Field.WORD, 0), "")):
            raise Refusal(_("Type the word, or a dash for a pass."))
        rack = table.read(line, Field.RACK, clean)
        return WoordspelTurn(player, move_in(table, line), rack and parse_letters(rack))

    return _listed_turns(table, turn_in)


def listed_rondo(table: ImportTable) -> list[RondoTurn]:
    """Return the turns of Rondo in a table. Faults are noted in the table."""

    def turn_in(line: Line, player: str) -> RondoTurn:
        holder, swaps = (table.read(line, field, clean) for field in (Field.HOLDER, Field.SWAPS))
        return RondoTurn(player, holder=parse_holder(holder), swaps=parse_swaps(swaps))

    return _listed_turns(table, turn_in)


def _listed_turns(table: ImportTable, turn_in: Callable[[Line, str], T]) -> list[T]:
    turns = []
    for number, line in enumerate(table.lines, 1):
        try:
            if not (player := table.read(line, Field.NAME, parse_text)):
                raise Refusal(_("It names no player."))
            turns.append(turn_in(line, player))
        except Refusal as refusal:
            table.fault(line.number, _("Turn {n}", n=number) + f": {refusal}")
    return turns


def move_in(table: ImportTable, line: Line) -> Move | None:
    """Return the move in a row, or None if the row has no word."""
    word, square, direction = (table.read(line, field, clean) for field in MOVE_FIELDS)
    return parse_move(word, square, direction) if word else None
