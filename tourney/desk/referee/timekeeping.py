"""The thinking clocks: one for the board, and one for each table.

`place` says which clock is meant. `wound` is that clock as it stands when the turn begins.
"""

import time

from tourney.desk.core.transaction import Transaction
from tourney.domain.record.match import Match
from tourney.games.common.clock import Clock, Press
from tourney.store import clocks


def clock(tx: Transaction, match: Match, place: str, wound: Clock) -> Clock:
    """Return the stored clock if it belongs to the current turn, or else `wound`."""
    stored = clocks.load(tx.db, match, place)
    return stored if stored and stored.call == wound.call else wound


def press(tx: Transaction, match: Match, place: str, wound: Clock, button: Press) -> None:
    """Press a button on a clock, and store the result."""
    before, now = clock(tx, match, place, wound), time.time()
    outcomes = {
        Press.START: before.running(now),
        Press.PAUSE: before.paused(now),
        Press.RESET: wound,
        Press.END: Clock(wound.call, 0),
    }
    clocks.save(tx.db, match, place, outcomes[button])
