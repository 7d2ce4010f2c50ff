"""The benchmark of saving a cell: in a huge hall with a long history, and a small one without.

The bare route that it is held against has the same server and the same SQLite settings.
"""

import statistics
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import count, cycle
from pathlib import Path

from benchmarks.findings import Finding, seconds, within
from benchmarks.halls import Hall, hall
from tools.client import Client
from tools.workstation import WorkstationProcess

_SAVES = 300

Saver = Callable[[], float]  # It saves once, and returns the seconds that took.


def measure(folder: Path) -> Iterator[Finding]:
    huge = hall(folder / "huge.db", 2000, blocks=2, earlier=500)
    small = hall(folder / "small.db", 60, blocks=2)
    with _clerk(huge) as save_huge, _clerk(small) as save_small, _bare(folder) as save_bare:
        times = [[save() for save in (save_huge, save_small, save_bare)] for _save in range(_SAVES)]
    ours, ours_small, bare = (
        statistics.quantiles(samples, n=20)[-1] for samples in zip(*times, strict=True)
    )
    work = "Saving a cell, 95th percentile, 2,000 players and 500 earlier matches"
    yield within(work, ours, bare, "bare Flask", 3)
    yield within("The same", ours, ours_small, "60 players, no history", 1.5)


@contextmanager
def _clerk(day: Hall) -> Iterator[Saver]:
    """Start a workstation, and yield a function that saves the next stub.

    The function opens the stub and refreshes the page as a browser does, but times only the save.
    """
    stubs, saves = list(day.stubs(3).items()), count()
    with WorkstationProcess(day.desk.path) as server:
        client, pile = Client(server.address), cycle(stubs)

        def save() -> float:
            (code, scores), extra_points = next(pile), next(saves) // len(stubs)
            form, answers = client.open("m", code), []
            typed = {player: points + extra_points for player, points in scores.items()}
            took = seconds(lambda: answers.append(client.save("m", form, typed)))
            assert answers[0]["outcome"] == "saved"
            client.request("matches/m/entry/pulse")
            return took

        yield save


@contextmanager
def _bare(folder: Path) -> Iterator[Saver]:
    """Start the bare Flask server, and yield a function that times one save on it."""
    program = [sys.executable, "-m", "benchmarks.references.bare_server", str(folder / "bare.db")]
    with subprocess.Popen(program, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        client = Client(server.stdout.readline().strip())
        try:
            yield partial(seconds, partial(client.request, "", dict.fromkeys("abc", "120")))
        finally:
            server.terminate()
