"""The thinking clocks: one for the board, and one for each table.

`clock_key` says which clock is meant. `fresh_clock` is that clock at the start of the turn.
"""

import time

from tourney.desk.core.transaction import Transaction
from tourney.domain.record.match import Match
from tourney.games.common.clock import Clock, Press
from tourney.store import clocks


def clock(tx: Transaction, match: Match, clock_key: str, fresh_clock: Clock) -> Clock:
    """Return the stored clock if it belongs to the current turn, or else `fresh_clock`."""
    stored = clocks.load(tx.db, match, clock_key)
    return stored if stored and stored.call == fresh_clock.call else fresh_clock


def press(tx: Transaction, match: Match, clock_key: str, fresh_clock: Clock, button: Press) -> None:
    """Press a button on a clock, and store the result."""
    before, now = clock(tx, match, clock_key, fresh_clock), time.time()
    outcomes = {
        Press.START: before.running(now),
        Press.PAUSE: before.paused(now),
        Press.RESET: fresh_clock,
        Press.END: Clock(fresh_clock.call, 0),
    }
    clocks.save(tx.db, match, clock_key, outcomes[button])
