"""The chance that drives one simulated day, and the count of what came of it."""

import random
from collections import Counter
from dataclasses import dataclass, field


@dataclass
class Outcome:
    """The result of a simulated day.

    `wrong` has a line for each wrong total or place on a final list. `counts` says how often each
    kind of event, slip, question and list occurred.
    """

    wrong: list[str] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)

    def total(self, kind: str) -> int:
        """Return the number of all slips, or of all questions."""
        return sum(n for what, n in self.counts.items() if what.startswith(f"{kind}: "))


class Chance(random.Random):
    """A seeded source of events. On a day that `is_flawless`, nobody makes a slip."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.outcome, self.is_flawless = Outcome(), False

    def count(self, what: str, times: int = 1) -> None:
        self.outcome.counts[what] += times

    def happens(self, what: str, likelihood: float) -> bool:
        happens = self.random() < likelihood
        self.count(what, happens)
        return happens

    def may_slip(self, likelihood: float) -> bool:
        """Whether someone is about to make a slip, which the caller counts if it is made."""
        return not self.is_flawless and self.random() < likelihood

    def slips(self, what: str, likelihood: float) -> bool:
        return not self.is_flawless and self.happens(f"slip: {what}", likelihood)

    def is_asked(self, what: str, times: int = 1) -> None:
        self.count(f"question: {what}", times)

    def with_a_digit_slipped(self, figure: int) -> int:
        """Return a figure with one of its digits doubled or dropped."""
        digits = list(str(figure))
        at = self.randrange(len(digits))
        digits[at] *= self.choice([0, 2])
        return int("".join(digits) or 0)
