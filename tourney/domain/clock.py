"""The thinking time of one call of letters. Moments are seconds since the epoch."""

from dataclasses import dataclass, replace

SECONDS_A_LETTER = 30


@dataclass(frozen=True)
class Clock:
    """`left` is what remained when it was last started or paused."""

    call: int
    left: float
    started: float | None = None

    def remaining(self, now: float) -> float:
        return max(0, self.left - (0 if self.started is None else max(0, now - self.started)))

    def running(self, now: float) -> "Clock":
        return replace(self, left=self.remaining(now), started=now)

    def paused(self, now: float) -> "Clock":
        return replace(self, left=self.remaining(now), started=None)
