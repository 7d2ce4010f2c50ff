"""This script plays simulated match days: `python -m benchmarks.simulation [DAYS [FIRST_SEED]]`.

It counts what happened on those days, and prints every wrong result that Tourney gave without a
warning. It exits with 1 if there is any.
"""

import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from benchmarks.simulation.day import Outcome, play_day


def play_in_a_new_file(seed: int) -> Outcome:
    """Play one day in a temporary database. An exception counts as a wrong result."""
    with tempfile.TemporaryDirectory() as folder:
        try:
            return play_day(seed, Path(folder) / "club.db")
        except Exception as error:
            return Outcome([f"Day {seed} could not be finished: {error!r}"])


def main(days: int = 10_000, first_seed: int = 0) -> int:
    total, bad_days = Outcome(), 0
    with ProcessPoolExecutor() as workers:
        seeds = range(first_seed, first_seed + days)
        for outcome in workers.map(play_in_a_new_file, seeds, chunksize=10):
            total.counts += outcome.counts
            bad_days += bool(outcome.wrong)
            for line in outcome.wrong:
                print(line, flush=True)
    for what, count in sorted(total.counts.items()):
        print(f"{count:9,} {what}")
    print(f"{bad_days:,} of {days:,} days had a silent wrong result.")
    return bad_days > 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
