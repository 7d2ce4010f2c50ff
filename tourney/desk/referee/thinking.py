"""Malino's thinking time: the clock, and the best moves, which are hidden until it runs out."""

import time
from concurrent.futures import Future, ThreadPoolExecutor

from tourney.desk.core.desk import Desk
from tourney.desk.core.receipts import Receipt
from tourney.desk.core.transaction import require_open
from tourney.desk.referee import timekeeping
from tourney.desk.referee.words import Dictionary
from tourney.domain.record.board import Turn
from tourney.domain.record.outline import MatchOutline
from tourney.games.common.clock import SECONDS_A_LETTER, Clock, Press
from tourney.games.malino.scoring import board_of
from tourney.games.malino.search import Found, best_moves
from tourney.language import _
from tourney.refusal import Refusal

_BACKGROUND = ThreadPoolExecutor(1, "search")
_CLOCK_KEY = "board"


def clock_of(desk: Desk, slug: str) -> Clock | None:
    """Return the clock of the open turn, or None if no turn is open."""
    with desk.reading() as tx:
        record = tx.outline(slug)
        turn = record.board_game.open_turn
        return timekeeping.clock(tx, record.match, _CLOCK_KEY, _fresh_clock(turn)) if turn else None


def press(desk: Desk, slug: str, button: Press) -> Receipt:
    """Press a button on the open turn's clock."""
    with desk.writing() as tx:
        record = require_open(tx.outline(slug))
        if (turn := record.board_game.open_turn) is None:
            raise Refusal(_("No word is due now."))
        timekeeping.press(tx, record.match, _CLOCK_KEY, _fresh_clock(turn), button)
    return Receipt("")


def best_of(
    record: MatchOutline, turn: Turn, dictionary: Dictionary, clock: Clock | None
) -> Future[list[Found]] | None:
    """Return the search for a turn's best moves, or None while there is thinking time left.

    The search starts in the background at the first call, so that it is ready in time.
    """
    moves, rules = tuple(record.board_game.moves_before(turn.number)), record.match.board_rules
    if (key := (moves, turn.letters, rules)) not in dictionary.searches:
        dictionary.searches[key] = _BACKGROUND.submit(
            lambda: best_moves(board_of(moves), turn.letters, dictionary.index, rules)
        )
    is_over = turn.score is not None or (clock is not None and not clock.remaining(time.time()))
    return dictionary.searches[key] if is_over else None


def _fresh_clock(turn: Turn) -> Clock:
    return Clock(turn.call, SECONDS_A_LETTER * len(turn.letters))
