"""The cheapest draw, proved by CP-SAT, which chooses from all the cells that the pots allow."""

import sys
from collections import defaultdict
from collections.abc import Sequence
from itertools import product
from pathlib import Path

from tools.run import SOLVER_FOLDER
from tourney.domain.seating.mates import EARLIER_MATCH, Costs

sys.path.append(str(Path(sys.prefix) / SOLVER_FOLDER))
from ortools.sat.python import cp_model


def compact(cost: int) -> int:
    """Map a cost to a smaller number, keeping the order, so that sums fit the solver's 64 bits."""
    return cost and 1000 * compact(cost // EARLIER_MATCH) + cost % EARLIER_MATCH


def least_cost(strongest_first: Sequence[str], cells: int, costs: Costs) -> int:
    """Return the lowest possible cost of a draw into so many cells, on the scale of `compact`."""
    heads, assistants, thirds = (strongest_first[n * cells : (n + 1) * cells] for n in range(3))
    options: list[tuple[str, ...]] = [*product(heads, assistants, thirds)]
    options += product(heads, assistants) if len(thirds) < cells else ()
    model, seats = cp_model.CpModel(), defaultdict(list)
    chosen = {cell: model.new_bool_var("") for cell in options}
    for cell, is_chosen in chosen.items():
        for player in cell:
            seats[player].append(is_chosen)
    for choices in seats.values():
        model.add_exactly_one(choices)
    model.minimize(
        sum(compact(costs.of_cell(cell)) * is_chosen for cell, is_chosen in chosen.items())
    )
    solver = cp_model.CpSolver()
    assert solver.solve(model) == cp_model.OPTIMAL
    return sum(
        compact(costs.of_cell(cell))
        for cell, is_chosen in chosen.items()
        if solver.value(is_chosen)
    )
