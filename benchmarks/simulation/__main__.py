"""This script plays simulated match days: `python -m benchmarks.simulation [DAYS [FIRST_SEED]]`.

Beside every tenth day, a club plays a few evenings. The script counts what happened,
and prints every wrong total or place on a final list. It exits with 1 if there is any.
"""

import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path

from benchmarks.simulation.chance import Outcome
from benchmarks.simulation.day import play_day
from benchmarks.simulation.evenings import play_evenings
from benchmarks.simulation.laptop import Laptop


def play_in_a_new_file(seed: int, play: Callable[[int, Path], Outcome] = play_day) -> Outcome:
    """Play a day or a club in a temporary database. An exception counts as a wrong result."""
    with tempfile.TemporaryDirectory() as folder:
        (database := Path(folder) / "club.db").write_bytes(_empty_database())
        try:
            return play(seed, database)
        except Exception as error:
            return Outcome([f"Seed {seed} could not be finished: {error!r}"])


@cache
def _empty_database() -> bytes:
    """Return a new database, so that the migrations run once and not for each day."""
    with tempfile.TemporaryDirectory() as folder:
        Laptop(database := Path(folder) / "club.db")
        return database.read_bytes()


def main(days: int = 10_000, first_seed: int = 0) -> int:
    seeds = range(first_seed, first_seed + days)
    with ProcessPoolExecutor() as workers:
        clubs = workers.map(partial(play_in_a_new_file, play=play_evenings), seeds[::10])
        wrong = _report("clubs", clubs)
        wrong += _report("days", workers.map(play_in_a_new_file, seeds, chunksize=10))
    return wrong > 0


def _report(what: str, outcomes: Iterable[Outcome]) -> int:
    """Print the counts of some outcomes, and return how many lines were wrong."""
    total = Outcome()
    for outcome in outcomes:
        slips, questions = outcome.total("slip"), outcome.total("question")
        total.counts += outcome.counts + Counter({what: 1})
        total.counts[f"{what} with more questions than slips"] += questions > slips
        total.counts["questions without any slip"] += 0 if slips else questions
        total.wrong += outcome.wrong
        for line in outcome.wrong:
            print(line, flush=True)
    for event, count in sorted(total.counts.items()):
        print(f"{count:9,} {event}")
    slips, questions = total.total("slip"), total.total("question")
    print(f"{len(total.wrong):,} wrong. {questions:,} questions for {slips:,} slips.\n")
    return len(total.wrong)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
