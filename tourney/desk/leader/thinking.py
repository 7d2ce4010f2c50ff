"""The clock, and the best moves, which nobody gets to see while it has time left."""

import time
from concurrent.futures import Future, ThreadPoolExecutor

from tourney.desk import timekeeping
from tourney.desk.answers import Receipt
from tourney.desk.words import Dictionary
from tourney.desk.workspace import Desk, require_open
from tourney.domain.board import Turn
from tourney.domain.clock import SECONDS_A_LETTER, Clock, Press
from tourney.domain.record import MatchRecord
from tourney.games.malino.scoring import board_of
from tourney.games.malino.search import Found, best_moves
from tourney.language import _
from tourney.refusal import Refusal

_BACKGROUND = ThreadPoolExecutor(1, "search")
_PLACE = "board"


def clock_of(desk: Desk, slug: str) -> Clock | None:
    """Of the turn that is open, if one is."""
    with desk.reading() as sitting:
        record = sitting.frame(slug)
        turn = record.game.open_turn
        return timekeeping.clock(sitting, record.match, _PLACE, _wound(turn)) if turn else None


def press(desk: Desk, slug: str, button: Press) -> Receipt:
    with desk.writing(keeps_frames=True) as sitting:
        record = require_open(sitting.frame(slug))
        if (turn := record.game.open_turn) is None:
            raise Refusal(_("No word is due now."))
        timekeeping.press(sitting, record.match, _PLACE, _wound(turn), button)
    return Receipt("")


def best_of(
    record: MatchRecord, turn: Turn, dictionary: Dictionary, clock: Clock | None
) -> Future[list[Found]] | None:
    """The search starts at once, but is handed over only when the thinking time is up."""
    moves, rules = tuple(record.game.moves_before(turn.number)), record.match.board_rules
    if (question := (moves, turn.letters, rules)) not in dictionary.searches:
        dictionary.searches[question] = _BACKGROUND.submit(
            lambda: best_moves(board_of(moves), turn.letters, dictionary.index, rules)
        )
    is_over = turn.score is not None or (clock is not None and not clock.remaining(time.time()))
    return dictionary.searches[question] if is_over else None


def _wound(turn: Turn) -> Clock:
    return Clock(turn.call, SECONDS_A_LETTER * len(turn.letters))
