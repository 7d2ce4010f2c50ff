"""Pairing players for a round of games for two. The first player of a pair starts."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import combinations

from tourney.domain.players.player import Pair, pair
from tourney.domain.record.rounds import Round
from tourney.domain.seeded_random import SeededRandom
from tourney.games.woordspel.wins import Balance
from tourney.language import _
from tourney.refusal import Refusal

Paired = tuple[list[Pair], list[str]]  # These are the tables, and the players who have a bye.

NOBODY = ""  # Being paired with NOBODY is a bye.

# Opponents are first sought within this many places in the standings, and only then among all.
_NEIGHBOURS = 24

# The time for a pairing grows with the cube of the field. So a larger field than this is cut into
# sections of the standings. A section of 50 has a pairing without a rematch in any of 21 rounds.
_LARGEST_WHOLE_FIELD = 200
_SECTION = 50

# Each cost outweighs any number of the ones below it.
_ANOTHER_BYE = 10**28
_STARTS_FAR_APART = 10**21
_WINS_APART = 10**12
_BOTH_DUE_TO_START = 10**8


def first_circle(players: Sequence[str], rng: SeededRandom) -> list[str]:
    """Draw the order of the players in a round robin, with NOBODY added to an odd number."""
    return rng.shuffled(players) + [NOBODY] * (len(players) % 2)


def circle_of(first: Round) -> list[str]:
    """Recover the order of a round robin's circle from its first round."""
    pairs = [*((player, NOBODY) for player in first.byes), *first.tables]
    chairs = (chair for both in _circle_pairs(2 * len(pairs), 1) for chair in both)
    seated = zip(chairs, (player for both in pairs for player in both), strict=True)
    return [player for _chair, player in sorted(seated)]


def with_latecomer(circle: Sequence[str], present: Collection[str]) -> list[str]:
    """Give the circle's empty chair, if it has one, to the first player who is not in it."""
    latecomer = next((player for player in present if player not in circle), NOBODY)
    return [player or latecomer for player in circle]


def round_robin(circle: Sequence[str], number: int, present: Collection[str]) -> Paired:
    """Pair round `number` of a round robin. If your opponent has left, you get a bye."""
    drawn = [(circle[one], circle[other]) for one, other in _circle_pairs(len(circle), number)]
    tables = [both for both in drawn if all(player in present for player in both)]
    byes = [player for both in drawn if both not in tables for player in both if player in present]
    return tables, byes


def swiss(balances: Mapping[str, Balance], earlier: Sequence[Round], rng: SeededRandom) -> Paired:
    """Return the pairing without a rematch that has the lowest cost; see `SwissCosts`.

    The leaders get the first table. Refuse if every pairing has a rematch.
    """
    ranked = sorted(rng.shuffled(balances), key=balances.__getitem__, reverse=True)
    costs = SwissCosts(ranked, balances, earlier)
    matched = list[Pair]()
    for field in _sections(costs.field):
        found = _cheapest_pairing(costs, field, _NEIGHBOURS)
        if not (found := found or _cheapest_pairing(costs, field, len(field))):
            raise Refusal(_("No pairing is left without a rematch. Lower the number of rounds."))
        matched += found
    tables = [costs.starter_first(*both, rng) for both in matched if NOBODY not in both]
    return tables, [player for player, other in matched if other == NOBODY]


def meetings(earlier: Sequence[Round]) -> set[Pair]:
    """Return the pairs of players who met in these rounds."""
    return {pair(*table) for paired in earlier for table in paired.tables}


class SwissCosts:
    """The cost of each possible game in a Swiss round. A lower cost is a better pairing.

    A bye is a game against NOBODY, who ranks last. A round that a player missed counts as a bye.
    """

    def __init__(
        self, ranked: Sequence[str], balances: Mapping[str, Balance], earlier: Sequence[Round]
    ) -> None:
        self.field = [*ranked, *[NOBODY] * (len(ranked) % 2)]
        self._position = {player: position for position, player in enumerate(self.field)}
        self._wins = {player: balances[player].half_wins for player in ranked}
        self._wins[NOBODY] = min(self._wins.values()) - 1
        self._met = meetings(earlier)
        self._byes = {
            player: sum(player not in paired.table_of for paired in earlier) for player in ranked
        }
        # A player's start balance is the games started minus the games played second.
        self._start_balance, self._started_last = Counter[str](), dict[str, bool]()
        for first, second in (table for paired in earlier for table in paired.tables):
            self._start_balance.update({first: 1, second: -1})
            self._started_last |= {first: True, second: False}

    def of(self, higher: str, lower: str) -> int | None:
        """Return the cost of pairing a player with a lower-ranked one, or None for a rematch."""
        if pair(higher, lower) in self._met:
            return None
        # Two players clash if both are due to start, or both are due to play second.
        alike = self._start_balance[higher] * self._start_balance[lower] > 0
        clash = alike * min(abs(self._start_balance[higher]), abs(self._start_balance[lower]))
        return (
            _ANOTHER_BYE * self._byes[higher] * (lower == NOBODY)
            + (_STARTS_FAR_APART if clash > 1 else _BOTH_DUE_TO_START) * clash
            + _WINS_APART * (self._wins[higher] - self._wins[lower]) ** 2
            + (self._position[higher] - self._position[lower]) ** 2
        )

    def starter_first(self, one: str, other: str, rng: SeededRandom) -> Pair:
        """Return two players with the one who starts first.

        That is the one who has started least, else the one who did not start last time, else by
        lot.
        """
        first, second = sorted(
            rng.shuffled((one, other)),
            key=lambda player: (self._start_balance[player], self._started_last.get(player, False)),
        )
        return first, second


def _sections(field: Sequence[str]) -> list[Sequence[str]]:
    """Return the parts of the field that are paired on their own. The last takes the remainder."""
    if len(field) <= _LARGEST_WHOLE_FIELD:
        return [field]
    *starts, last = range(0, len(field) - _SECTION + 1, _SECTION)
    return [*(field[start : start + _SECTION] for start in starts), field[last:]]


def _cheapest_pairing(costs: SwissCosts, field: Sequence[str], reach: int) -> list[Pair] | None:
    """Pair everyone with someone at most `reach` places away, or return None if that fails."""
    import networkx  # It is slow to load, and only this function needs it.

    graph = networkx.Graph()
    for one, other in combinations(range(len(field)), 2):
        is_near = other - one <= reach or field[other] == NOBODY
        if is_near and (cost := costs.of(field[one], field[other])) is not None:
            graph.add_edge(one, other, weight=-cost)
    matched = sorted(map(sorted, networkx.max_weight_matching(graph, maxcardinality=True)))
    pairs_everyone = 2 * len(matched) == len(field)
    return [(field[one], field[other]) for one, other in matched] if pairs_everyone else None


def _circle_pairs(size: int, number: int) -> list[tuple[int, int]]:
    """Return the pairs of chairs that meet in round `number` of a round robin, starter first.

    The last chair stays and the others rotate. When two meet again, the other one starts.
    """
    lap, turn = divmod(number - 1, size - 1)
    pairs = [(size - 1, turn) if turn % 2 else (turn, size - 1)]
    for step in range(1, size // 2):
        ahead, behind = (turn + step) % (size - 1), (turn - step) % (size - 1)
        pairs.append((ahead, behind) if step % 2 else (behind, ahead))
    return [(other, one) if lap % 2 else (one, other) for one, other in pairs]
