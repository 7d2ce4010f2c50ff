"""The search behind the draw: the cheapest seating that keeps everyone in their own pot.

A plain lot is fairest, so it is drawn again until it costs nothing. Failing that, a tabu search
swaps players within their pots. Budgets count steps, not seconds, so a seed gives the same cells on
every machine.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations

from tourney.domain.seating.mates import PAIR_AGAIN, Costs
from tourney.domain.seeded_random import SeededRandom

EMPTY = -1

_CELLS_TO_DRAW = 4_000
_RESTARTS = 12
_PATIENCE = 300  # The search restarts after this many steps without a better seating.
_SWAPS_TO_WEIGH = 600_000
_RIVALS = 40  # In a large hall, this many other cells are enough to find a good swap.
_STIRS_PER_CELL = 30

Swap = tuple[int, int, int]  # A swap names a pot, and two cells that exchange their player in it.


class SeatingSearch:
    """A search for the seating with the lowest cost.

    `pots[pot][cell]` is an index into `players`, or EMPTY. `free[pot]` lists the cells whose player
    from that pot may be changed.
    """

    def __init__(
        self,
        pots: list[list[int]],
        free: list[list[int]],
        players: Sequence[str],
        costs: Costs,
        rng: SeededRandom,
    ) -> None:
        self._pots = pots
        self._free = free
        self._movable = [set(cells) for cells in free]
        self._rng = rng
        self._size = len(pots[0])
        self._budget = _SWAPS_TO_WEIGH + 10 * _RIVALS * len(players)
        # The extra last row is for EMPTY, because sitting with an empty chair means being a pair.
        self._cost: list[dict[int, int]] = [{} for _row in range(len(players) + 1)]
        index = {player: position for position, player in enumerate(players)}
        links = [
            (index[one], index[other], cost)
            for (one, other), cost in costs.of_pair.items()
            if one in index and other in index
        ]
        links += [(index[p], EMPTY, PAIR_AGAIN) for p in players if p in costs.sat_in_pair]
        for one, other, cost in links:
            self._cost[one][other] = self._cost[other][one] = cost

    def cells(self) -> list[tuple[int, ...]]:
        """Return the chairs of each cell, as indexes into the players or EMPTY."""
        return list(zip(*self._pots, strict=True))

    def settle(self) -> None:
        """Run the search, after which `cells` gives the best seating that was found."""
        for _draw in range(1 + _CELLS_TO_DRAW // self._size):
            self._draw_lots()
            if not any(map(self._cell_cost, range(self._size))):
                return
        attempts = []
        for _restart in range(_RESTARTS):
            attempts.append(self._search())
            if attempts[-1][0] == 0 or self._budget <= 0:
                break
            self._draw_lots()
        self._pots = min(attempts, key=lambda attempt: attempt[0])[1]
        self._stir()

    def _draw_lots(self) -> None:
        for chairs, cells in zip(self._pots, self._free, strict=True):
            drawn = self._rng.shuffled(chairs[cell] for cell in cells)
            for cell, player in zip(cells, drawn, strict=True):
                chairs[cell] = player

    def _search(self) -> tuple[int, list[list[int]]]:
        """Run one tabu search, and return the lowest cost found and the pots that have it.

        Each step makes the best swap for one costly cell, even if that is for the worse. A swap is
        not taken back soon, unless that gives the best seating yet.
        """
        costly = {cell: cost for cell in range(self._size) if (cost := self._cell_cost(cell))}
        total = best = sum(costly.values())
        best_pots = [chairs[:] for chairs in self._pots]
        barred_until: dict[tuple[int, int], int] = {}
        step = improved_at = 0
        while best and self._budget > 0 and step - improved_at < _PATIENCE:
            step += 1
            options = [
                (change, swap)
                for swap in self._swaps_for(self._rng.pick(list(costly)))
                if total + (change := self._cost_change(swap)) < best
                or all(barred_until.get(move, 0) < step for move in self._moves(swap))
            ]
            if not options:
                continue
            least = min(options)[0]
            swap = self._rng.pick([swap for change, swap in options if change == least])
            self._apply(swap)
            for move in self._moves(swap):
                barred_until[move] = step + 2 + self._rng.below(6)
            for cell in swap[1:]:
                costly.pop(cell, None)
                if cost := self._cell_cost(cell):
                    costly[cell] = cost
            total += least
            if total < best:
                best, best_pots, improved_at = total, [chairs[:] for chairs in self._pots], step
        return best, best_pots

    def _stir(self) -> None:
        """Make random swaps that add no cost, to even out the search's bias to some seatings."""
        pots = [pot for pot, cells in enumerate(self._free) if len(cells) > 1]
        for _stir in range(_STIRS_PER_CELL * self._size if pots else 0):
            pot = self._rng.pick(pots)
            swap = (pot, self._rng.pick(self._free[pot]), self._rng.pick(self._free[pot]))
            if self._cost_change(swap) <= 0:
                self._apply(swap)

    def _swaps_for(self, cell: int) -> Iterator[Swap]:
        """Yield the swaps to weigh for a cell, and charge them to the budget."""
        for pot, rivals in enumerate(self._free):
            if cell not in self._movable[pot]:
                continue
            if len(rivals) > _RIVALS:
                rivals = [self._rng.pick(rivals) for _rival in range(_RIVALS)]
            self._budget -= len(rivals)
            chairs = self._pots[pot]
            yield from ((pot, cell, rival) for rival in rivals if chairs[rival] != chairs[cell])

    def _moves(self, swap: Swap) -> tuple[tuple[int, int], ...]:
        """Return each of the two players, with the cell that the swap takes them to."""
        pot, here, there = swap
        return (self._pots[pot][here], there), (self._pots[pot][there], here)

    def _cost_change(self, swap: Swap) -> int:
        """Return how much a swap would add to the total cost."""
        pot, here, there = swap
        one, other = self._cost[self._pots[pot][here]], self._cost[self._pots[pot][there]]
        change = 0
        for mates in (*self._pots[:pot], *self._pots[pot + 1 :]):
            near, far = mates[here], mates[there]
            change += one.get(far, 0) + other.get(near, 0) - one.get(near, 0) - other.get(far, 0)
        return change

    def _apply(self, swap: Swap) -> None:
        pot, here, there = swap
        chairs = self._pots[pot]
        chairs[here], chairs[there] = chairs[there], chairs[here]

    def _cell_cost(self, cell: int) -> int:
        mates = combinations([chairs[cell] for chairs in self._pots], 2)
        return sum(self._cost[one].get(other, 0) for one, other in mates)
