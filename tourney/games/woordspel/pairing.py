"""Who plays whom in a round of games for two. The first of a pair starts."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import combinations

from tourney.domain.players.pairs import Pair, pair
from tourney.domain.record.rounds import Round
from tourney.domain.seeded_random import SeededRandom
from tourney.games.woordspel.wins import Balance
from tourney.language import _
from tourney.refusal import Refusal

Paired = tuple[list[Pair], list[str]]  # the tables, and who has a bye

NOBODY = ""
_NEIGHBOURS = 24  # in the standings; a larger hall is matched in full only if these do not do

# Each cost outweighs any number of the ones below it.
_ANOTHER_BYE = 10**28
_STARTS_FAR_APART = 10**21
_WINS_APART = 10**12
_BOTH_DUE_TO_START = 10**8


def first_circle(players: Sequence[str], rng: SeededRandom) -> list[str]:
    return rng.shuffled(players) + [NOBODY] * (len(players) % 2)


def circle_of(first: Round) -> list[str]:
    """The circle that gives this first round."""
    pairs = [*((player, NOBODY) for player in first.byes), *first.tables]
    chairs = (chair for both in _circle_pairs(2 * len(pairs), 1) for chair in both)
    seated = zip(chairs, (player for both in pairs for player in both), strict=True)
    return [player for _chair, player in sorted(seated)]


def round_robin(circle: Sequence[str], number: int, present: Collection[str]) -> Paired:
    """Whose opponent has left has a bye."""
    drawn = [(circle[one], circle[other]) for one, other in _circle_pairs(len(circle), number)]
    tables = [both for both in drawn if all(player in present for player in both)]
    byes = [player for both in drawn if both not in tables for player in both if player in present]
    return tables, byes


def swiss(balances: Mapping[str, Balance], earlier: Sequence[Round], rng: SeededRandom) -> Paired:
    """The cheapest pairing without a rematch. The leaders get the first table."""
    ranked = sorted(rng.shuffled(balances), key=balances.__getitem__, reverse=True)
    costs = SwissCosts(ranked, balances, earlier)
    for reach in (_NEIGHBOURS, len(ranked)):
        if matched := _cheapest(costs, reach):
            break
    else:
        raise Refusal(_("No pairing is left without a rematch. Lower the number of rounds."))
    tables = [costs.starter_first(*both, rng) for both in matched if NOBODY not in both]
    return tables, [player for player, other in matched if other == NOBODY]


def meetings(earlier: Sequence[Round]) -> set[Pair]:
    return {pair(*table) for paired in earlier for table in paired.tables}


class SwissCosts:
    """The bye is a game against NOBODY, who stands last. A round that was missed counts as one."""

    def __init__(
        self, ranked: Sequence[str], balances: Mapping[str, Balance], earlier: Sequence[Round]
    ) -> None:
        self.field = [*ranked, *[NOBODY] * (len(ranked) % 2)]
        self._place = {player: at for at, player in enumerate(self.field)}
        self._wins = {player: balances[player].half_wins for player in ranked}
        self._wins[NOBODY] = min(self._wins.values()) - 1
        self._met = meetings(earlier)
        self._byes = {it: sum(it not in paired.table_of for paired in earlier) for it in ranked}
        self._lead, self._started_last = Counter[str](), dict[str, bool]()
        for first, second in (table for paired in earlier for table in paired.tables):
            self._lead.update({first: 1, second: -1})
            self._started_last |= {first: True, second: False}

    def of(self, higher: str, lower: str) -> int | None:
        """None for a rematch."""
        if pair(higher, lower) in self._met:
            return None
        alike = self._lead[higher] * self._lead[lower] > 0
        clash = alike * min(abs(self._lead[higher]), abs(self._lead[lower]))
        return (
            _ANOTHER_BYE * self._byes[higher] * (lower == NOBODY)
            + (_STARTS_FAR_APART if clash > 1 else _BOTH_DUE_TO_START) * clash
            + _WINS_APART * (self._wins[higher] - self._wins[lower]) ** 2
            + (self._place[higher] - self._place[lower]) ** 2
        )

    def starter_first(self, one: str, other: str, rng: SeededRandom) -> Pair:
        """Who started least; else who did not start last time; else by lot."""
        first, second = sorted(
            rng.shuffled((one, other)),
            key=lambda it: (self._lead[it], self._started_last.get(it, False)),
        )
        return first, second


def _cheapest(costs: SwissCosts, reach: int) -> list[Pair] | None:
    import networkx  # slow to load, and only this needs it

    field, graph = costs.field, networkx.Graph()
    for one, other in combinations(range(len(field)), 2):
        is_near = other - one <= reach or field[other] == NOBODY
        if is_near and (cost := costs.of(field[one], field[other])) is not None:
            graph.add_edge(one, other, weight=-cost)
    matched = sorted(map(sorted, networkx.max_weight_matching(graph, maxcardinality=True)))
    is_whole = 2 * len(matched) == len(field)
    return [(field[one], field[other]) for one, other in matched] if is_whole else None


def _circle_pairs(size: int, number: int) -> list[tuple[int, int]]:
    """The last chair stays and the others turn. A second time round, the other one starts."""
    lap, turn = divmod(number - 1, size - 1)
    pairs = [(turn, size - 1)[:: -1 if turn % 2 else 1]]
    for step in range(1, size // 2):
        pairs.append(((turn + step) % (size - 1), (turn - step) % (size - 1))[:: step % 2 or -1])
    return [(other, one) if lap % 2 else (one, other) for one, other in pairs]
