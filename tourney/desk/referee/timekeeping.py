"""The thinking clocks: one for the board, and one for each table.

`place` says which clock is meant. `fresh_clock` is that clock as it stands when the turn begins.
"""

import time

from tourney.desk.core.transaction import Transaction
from tourney.domain.record.match import Match
from tourney.games.common.clock import Clock, Press
from tourney.store import clocks


def clock(tx: Transaction, match: Match, place: str, fresh_clock: Clock) -> Clock:
    """Return the stored clock if it belongs to the current turn, or else `fresh_clock`."""
    stored = clocks.load(tx.db, match, place)
    return stored if stored and stored.call == fresh_clock.call else fresh_clock


def press(tx: Transaction, match: Match, place: str, fresh_clock: Clock, button: Press) -> None:
    """Press a button on a clock, and store the result."""
    before, now = clock(tx, match, place, fresh_clock), time.time()
    outcomes = {
        Press.START: before.running(now),
        Press.PAUSE: before.paused(now),
        Press.RESET: fresh_clock,
        Press.END: Clock(fresh_clock.call, 0),
    }
    clocks.save(tx.db, match, place, outcomes[button])
