import random
from collections import Counter
from itertools import combinations

import pytest

from tourney.domain.players.player import pair
from tourney.domain.record.rounds import Round
from tourney.domain.seeded_random import SeededRandom
from tourney.games.woordspel import pairing
from tourney.games.woordspel.wins import Balance
from tourney.refusal import Refusal


def field(size):
    return [f"p{n:03}" for n in range(size)]


def as_round(number, paired):
    return Round(number, None, tuple(paired[0]), tuple(paired[1]))


def leads(rounds):
    lead = Counter()
    for first, second in (table for paired in rounds for table in paired.tables):
        lead.update({first: 1, second: -1})
    return lead


@pytest.mark.parametrize("size", range(2, 15))
def test_in_a_round_robin_all_meet_once_with_fair_starts_and_byes(size):
    players = field(size)
    circle = pairing.first_circle(players, SeededRandom(size))
    count = len(circle) - 1
    rounds = [as_round(n, pairing.round_robin(circle, n, players)) for n in range(1, 2 * count + 1)]
    assert pairing.circle_of(rounds[0]) == circle
    once = rounds[:count]
    assert sorted(pair(*table) for r in once for table in r.tables) == list(
        combinations(players, 2)
    )
    assert sorted(bye for r in once for bye in r.byes) == players * (size % 2)
    assert set(map(abs, leads(once).values())) == {1 - size % 2}
    assert not any(leads(rounds).values())


def test_whose_opponent_has_left_has_a_bye():
    assert pairing.round_robin(["a", "b", "c", "d"], 1, "abc") == ([("b", "c")], ["a"])


def swiss_tournament(size, count, seed):
    """Gives each round with the balances that it was paired on, and the rounds before it."""
    rng, rounds, balances = random.Random(seed), [], dict.fromkeys(field(size), Balance(0, 0))
    for number in range(1, count + 1):
        paired = as_round(number, pairing.swiss(balances, rounds, SeededRandom(seed + number)))
        yield paired, dict(balances), list(rounds)
        rounds.append(paired)
        for player in paired.byes:
            balances[player] = Balance(balances[player].half_wins + 2, balances[player].difference)
        for table in paired.tables:
            margin = rng.randint(-99, 99)
            for player, own in zip(table, (margin, -margin), strict=True):
                wins, difference = balances[player]
                balances[player] = Balance(wins + (own >= 0) + (own > 0), difference + own)


@pytest.mark.parametrize(("size", "count"), [(7, 4), (10, 5), (15, 7), (16, 7), (61, 6), (251, 4)])
@pytest.mark.parametrize("seed", range(3))
def test_swiss_has_no_rematch_and_fair_byes_and_starts(size, count, seed):
    rounds = [paired for paired, *_rest in swiss_tournament(size, count, seed)]
    assert all(sorted([*paired.table_of, *paired.byes]) == field(size) for paired in rounds)
    assert len(pairing.meetings(rounds)) == size // 2 * count
    assert len({player for paired in rounds for player in paired.byes}) == size % 2 * count
    assert max(map(abs, leads(rounds).values())) <= 2


def test_a_thousand_players_are_paired_winner_with_winner():
    _first, (second, balances, _earlier) = swiss_tournament(1000, 2, seed=0)
    assert sorted(second.table_of) == field(1000)
    # Only the last winner and the last of those who drew can be left over.
    assert sum(balances[a].half_wins != balances[b].half_wins for a, b in second.tables) <= 2


def test_swiss_pairs_winners_with_winners():
    _first, (second, balances, _earlier) = swiss_tournament(16, 2, seed=0)
    assert all(balances[a].half_wins == balances[b].half_wins for a, b in second.tables)


@pytest.mark.parametrize("seed", range(10))
def test_swiss_is_as_cheap_as_trying_every_pairing(seed):
    def cheapest(costs, left):
        if not left:
            return 0
        return min(
            (
                cost + cheapest(costs, [player for player in left[1:] if player != other])
                for other in left[1:]
                if (cost := costs.of(left[0], other)) is not None
            ),
            default=float("inf"),
        )

    for paired, balances, earlier in swiss_tournament(7 + seed % 2, 4, seed):
        shuffled = SeededRandom(seed + paired.number).shuffled(balances)
        ranked = sorted(shuffled, key=balances.get, reverse=True)
        costs = pairing.SwissCosts(ranked, balances, earlier)
        pairs = [*paired.tables, *((bye, pairing.NOBODY) for bye in paired.byes)]
        own = sum(costs.of(*sorted(both, key=costs.field.index)) for both in pairs)
        assert own == cheapest(costs, costs.field)


def test_swiss_refuses_rather_than_repeat_a_game():
    with pytest.raises(Refusal, match="without a rematch"):
        list(swiss_tournament(4, 4, seed=1))
