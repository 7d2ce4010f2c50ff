"""This script plays simulated match days: `python -m benchmarks.simulation [DAYS [FIRST_SEED]]`.

Beside every tenth day, a club plays a few evenings in the grid. The script counts what happened,
and prints every wrong result that Tourney gave without a warning. It exits with 1 if there is any.
"""

import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import chain
from pathlib import Path

from benchmarks.simulation.day import Outcome, play_day
from benchmarks.simulation.evenings import play_evenings


def play_in_a_new_file(seed: int, play: Callable[[int, Path], Outcome] = play_day) -> Outcome:
    """Play a day or a club in a temporary database. An exception counts as a wrong result."""
    with tempfile.TemporaryDirectory() as folder:
        try:
            return play(seed, Path(folder) / "club.db")
        except Exception as error:
            return Outcome([f"Seed {seed} could not be finished: {error!r}"])


def main(days: int = 10_000, first_seed: int = 0) -> int:
    total, bad_days = Outcome(), 0
    with ProcessPoolExecutor() as workers:
        seeds = range(first_seed, first_seed + days)
        clubs = workers.map(partial(play_in_a_new_file, play=play_evenings), seeds[::10])
        for outcome in chain(clubs, workers.map(play_in_a_new_file, seeds, chunksize=10)):
            total.counts += outcome.counts
            bad_days += bool(outcome.wrong)
            for line in outcome.wrong:
                print(line, flush=True)
    for what, count in sorted(total.counts.items()):
        print(f"{count:9,} {what}")
    print(
        f"{bad_days:,} of {days:,} days and {len(seeds[::10]):,} clubs had a silent wrong result."
    )
    return bad_days > 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
