"""A clock for each place where people think. `wound` is the clock as its turn begins."""

import time

from tourney.desk.core.transaction import Transaction
from tourney.domain.record.match import Match
from tourney.games.common.clock import Clock, Press
from tourney.store import clocks


def clock(tx: Transaction, match: Match, place: str, wound: Clock) -> Clock:
    stored = clocks.load(tx.db, match, place)
    return stored if stored and stored.call == wound.call else wound


def press(tx: Transaction, match: Match, place: str, wound: Clock, button: Press) -> None:
    before, now = clock(tx, match, place, wound), time.time()
    outcomes = {
        Press.START: before.running(now),
        Press.PAUSE: before.paused(now),
        Press.RESET: wound,
        Press.END: Clock(wound.call, 0),
    }
    clocks.save(tx.db, match, place, outcomes[button])
