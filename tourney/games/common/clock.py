"""The thinking time of one turn. Moments are seconds since the epoch."""

from dataclasses import dataclass, replace
from enum import StrEnum

SECONDS_A_LETTER = 30


class Press(StrEnum):
    START = "start"
    PAUSE = "pause"
    RESET = "reset"
    END = "end"


@dataclass(frozen=True)
class Clock:
    """`call` is its turn's place in the journal. `left` is what remained at the last press."""

    call: int
    left: float
    started: float | None = None

    def remaining(self, now: float) -> float:
        return max(0, self.left - (0 if self.started is None else max(0, now - self.started)))

    def running(self, now: float) -> "Clock":
        return replace(self, left=self.remaining(now), started=now)

    def paused(self, now: float) -> "Clock":
        return replace(self, left=self.remaining(now), started=None)
