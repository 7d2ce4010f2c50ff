"""A clock for each place where people think. `wound` is the clock as its turn begins."""

import time

from tourney.desk.workspace import Sitting
from tourney.domain.clock import Clock, Press
from tourney.domain.match import Match
from tourney.store import clocks


def clock(sitting: Sitting, match: Match, place: str, wound: Clock) -> Clock:
    stored = clocks.load(sitting.db, match, place)
    return stored if stored and stored.call == wound.call else wound


def press(sitting: Sitting, match: Match, place: str, wound: Clock, button: Press) -> None:
    before, now = clock(sitting, match, place, wound), time.time()
    outcomes = {
        Press.START: before.running(now),
        Press.PAUSE: before.paused(now),
        Press.RESET: wound,
        Press.END: Clock(wound.call, 0),
    }
    clocks.save(sitting.db, match, place, outcomes[button])
