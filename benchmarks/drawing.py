"""The benchmark of the draw: its quality against a proven optimum, and how its time grows.

The cases are seeded, and each is drawn once. CP-SAT proves the cheapest choice of cells.
"""

import random
import time
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from benchmarks.findings import Finding, medians, within
from benchmarks.references.optimum import compact, least_cost
from tourney.domain.players.player import pair
from tourney.domain.record.lineup import DrawInputs, Wishes
from tourney.domain.seating.draw import cell_count, draw_cells
from tourney.domain.seating.mates import Costs, History

_CASES = 200
# Each of 60 players can meet 20 people in each other pot, so match 21 must have a repeat.
_CEILING = 20


def measure(_folder: Path) -> Iterator[Finding]:
    equal, ours, theirs = 0, 0.0, 0.0
    for seed in range(_CASES):
        inputs, history = _case(8 + seed % 39, random.Random(seed))
        costs, players = (
            Costs(history, inputs.wishes),
            [player for player, _strength in inputs.strengths],
        )
        start = time.perf_counter()
        cells = draw_cells(inputs, history)
        between = time.perf_counter()
        optimum = least_cost(players, cell_count(len(players), prefer_pairs=False), costs)
        ours, theirs = ours + between - start, theirs + time.perf_counter() - between
        equal += sum(compact(costs.of_cell(cell)) for cell in cells) == optimum
    work, outcome = f"Draw quality, {_CASES} cases of 8–46 players", f"{equal} equal"
    yield Finding(work, "", "CP-SAT's optimum", outcome, "all", equal == _CASES)
    yield within("Draw time, those cases together", ours, theirs, "CP-SAT", 1)

    runs = sorted(map(_matches_without_a_repeat, range(5)))
    work, ceiling = "Matches of 60 without a repeat, five seasons", f"the ceiling: {_CEILING}"
    yield Finding(work, ", ".join(map(str, runs)), ceiling, f"{runs[0]}", "≥ 15", runs[0] >= 15)

    halls = [_case(size, random.Random(1), matches=10) for size in (2000, 200)]
    large, small = medians([partial(draw_cells, *case) for case in halls], runs=9)
    yield within("Draw time, 2,000 players after 10 matches", large, small, "200 players", 15)


def _inputs(players: Sequence[str], seed: int, wishes: Wishes | None = None) -> DrawInputs:
    """Return the inputs of a draw for players who are listed strongest first."""
    strengths = tuple((player, -float(position)) for position, player in enumerate(players))
    return DrawInputs(seed, strengths, wishes or Wishes(), prefer_pairs=False)


def _case(size: int, rng: random.Random, matches: int = 0) -> tuple[DrawInputs, History]:
    """Make up the inputs and the history of a draw for `size` players.

    Four in five of the club's members come to each match, and there are up to two wishes to sit
    apart. If `matches` is 0, the history has 1 to 20 matches.
    """
    club, seatings = [f"p{n:04}" for n in range(size + size // 4)], list[list[list[str]]]()
    for seed in range(matches or rng.randint(1, 20)):
        present = sorted(rng.sample(club, size))
        seatings.append(draw_cells(_inputs(present, seed), History.of_cells(seatings[-1:])))
    present = sorted(rng.sample(club, size))
    apart = tuple(pair(*rng.sample(present, 2)) for _wish in range(rng.randint(0, 2)))
    return _inputs(present, rng.randrange(10**6), Wishes(apart)), History.of_cells(seatings)


def _matches_without_a_repeat(season: int) -> int:
    """Return how many matches the same 60 players play before any two share a cell again."""
    club, seatings = [f"p{n:02}" for n in range(60)], list[list[list[str]]]()
    while max(History.of_cells(seatings).meetings.values(), default=0) < 2:
        inputs = _inputs(club, 100 * season + len(seatings))
        seatings.append(draw_cells(inputs, History.of_cells(seatings)))
    return len(seatings) - 1
