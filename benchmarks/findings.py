"""One line of the benchmark's table, and the ways in which its figures are taken."""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

TOURNEY = (sys.executable, "-m", "tourney")

Work = Callable[[], object]


@dataclass(frozen=True)
class Finding:
    work: str
    ours: str
    reference: str
    outcome: str
    goal: str
    holds: bool

    def __str__(self) -> str:
        cells = (self.work, self.ours, self.reference, self.outcome, self.goal)
        verdict = self.goal and ("met" if self.holds else "**missed**")
        return f"| {' | '.join(cells)} | {verdict} |"


HEADER = "| Work | Tourney | Reference | Outcome | Goal | |\n|---|---|---|---|---|---|"


def measure_part(name: str) -> list[Finding]:
    with tempfile.TemporaryDirectory() as folder:
        return list(import_module(f"benchmarks.{name}").measure(Path(folder)))


def faster(work: str, ours: float, reference: float, name: str, goal: float) -> Finding:
    ratio, against = reference / ours, f"{name}: {written(reference)}"
    return Finding(work, written(ours), against, f"{ratio:.1f}× faster", f"{goal}×", ratio >= goal)


def within(work: str, ours: float, reference: float, name: str, goal: float) -> Finding:
    ratio, against = ours / reference, f"{name}: {written(reference)}"
    return Finding(work, written(ours), against, f"{ratio:.2f}×", f"≤ {goal}×", ratio <= goal)


def written(seconds: float) -> str:
    return f"{1000 * seconds:.3g} ms" if seconds < 0.9995 else f"{seconds:.1f} s"


def seconds(work: Work) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def medians(works: Sequence[Work], runs: int) -> list[float]:
    """After one run that is not counted. They take turns, so a busy moment hits them alike."""
    times = [[seconds(work) for work in works] for _run in range(1 + runs)]
    return [statistics.median(own) for own in zip(*times[1:], strict=True)]


def command(*arguments: object) -> Work:
    return lambda: subprocess.run([*map(str, arguments)], check=True, capture_output=True)
