import random
from collections import Counter
from itertools import combinations, permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.domain.builders import lineup_of
from tourney.domain.record.lineup import DrawInputs, Wishes
from tourney.domain.seating.draw import draw_cells
from tourney.domain.seating.mates import History
from tourney.domain.seating.quality import assess


def players(count):
    """Strongest first."""
    return [f"{n:03}" for n in range(count)]


def draw(names, seed=1, earlier=(), pairs=False, **wishes):
    strengths = tuple((name, -float(name)) for name in names)
    history = History.of([lineup_of(cells) for cells in earlier])
    return draw_cells(DrawInputs(seed, strengths, Wishes(**wishes), pairs), history)


def mates(cells):
    return {frozenset(both) for cell in cells for both in combinations(cell, 2)}


@given(st.integers(2, 60), st.integers(0, 999), st.booleans())
def test_everyone_sits_once_and_each_cell_takes_one_from_each_pot(count, seed, pairs):
    cells = draw(players(count), seed, pairs=pairs)
    assert sorted(player for cell in cells for player in cell) == players(count)
    assert len(cells) == (count // 2 if pairs else (count + 2) // 3)
    for cell in cells:
        assert [int(player) // len(cells) for player in cell] in ([0, 1], [0, 1, 2])


def test_a_seed_gives_the_same_cells_on_every_machine_and_version():
    assert draw(players(7), seed=7) == [["001", "003"], ["002", "004"], ["000", "005", "006"]]


def test_the_lot_gives_every_partner_the_same_chance():
    partners = Counter(
        cell[1] for seed in range(600) for cell in draw(players(9), seed) if cell[0] == "000"
    )
    assert sorted(partners) == ["003", "004", "005"]
    assert min(partners.values()) > 160


def test_a_player_without_a_strength_counts_as_weakest():
    inputs = DrawInputs(1, (("new", None), ("weak", -5.0), ("strong", 0.0)), Wishes(), False)
    assert draw_cells(inputs, History.of([])) == [["strong", "weak", "new"]]


@pytest.mark.parametrize("seed", range(20))
def test_no_seating_from_the_same_pots_is_better(seed):
    """Against trying every seating, with the costs worked out anew."""
    rng = random.Random(seed)
    names = players(rng.randint(7, 12))
    size = (len(names) + 2) // 3
    earlier = []
    for _match in range(rng.randint(1, 4)):
        order = rng.sample(names, len(names))
        earlier.append([order[cell::size] for cell in range(size)])
    apart = tuple(rng.sample(names, 2))
    past = [mates(cells) for cells in earlier]
    was_paired = {player for cell in earlier[-1] if len(cell) == 2 for player in cell}

    def cost(cells):
        met = mates(cells)
        return (
            frozenset(apart) in met,
            len(met & past[-1]),
            sum(len(met & older) for older in past[:-1]),
            sum(player in was_paired for cell in cells if len(cell) == 2 for player in cell),
        )

    thirds = names[2 * size :] + [None] * (3 * size - len(names))
    best = min(
        cost([list(filter(None, cell)) for cell in zip(names[:size], second, third, strict=True)])
        for second in permutations(names[size : 2 * size])
        for third in set(permutations(thirds))
    )
    assert cost(draw(names, seed, earlier, apart=(apart,))) == best


def test_a_match_without_cells_does_not_count_as_the_last_match():
    history = History.of([lineup_of(["ab", "cd"]), lineup_of(["ac", "bd"]), lineup_of([])])
    assert history.last_match == {("a", "c"), ("b", "d")}


@pytest.mark.parametrize("seed", range(5))
def test_keeping_clubmates_apart_outweighs_the_last_match(seed):
    # Two pots of two allow only two seatings: the last one again, or the one with clubmates.
    last = [["000", "002"], ["001", "003"]]
    cells = draw(players(4), seed, [last], pairs=True, clubs=(("000", "003"),))
    assert sorted(cells) == last


def test_sixty_players_go_fifteen_matches_without_meeting_twice():
    season = []
    for seed in range(15):
        season.append(draw(players(60), seed, season))
    assert len(set().union(*map(mates, season))) == 15 * 60


@given(st.integers(7, 20), st.integers(0, 99), st.data())
def test_fixed_players_get_their_cell_and_the_cells_stay_whole(count, seed, data):
    names = players(count)
    chosen = data.draw(st.lists(st.sampled_from(names), unique=True, max_size=4))
    fixed = tuple(zip(chosen, (1, 1, 2, 3), strict=False))
    cells = draw(names, seed, fixed=fixed)
    assert all(player in cells[cell - 1] for player, cell in fixed)
    assert sorted(player for cell in cells for player in cell) == names
    assert {len(cell) for cell in cells} <= {2, 3}


def test_the_quality_shows_what_could_not_be_avoided():
    names, wishes = players(3), {"apart": (("000", "001"),), "fixed": (("002", 9),)}
    earlier = [[["000", "002"]], [["001", "002"]]]
    quality = assess(
        lineup_of(draw(names, 1, earlier, **wishes)),
        {"000": 80.0, "001": 71.0, "002": None},
        History.of([lineup_of(cells) for cells in earlier]),
        Wishes(**wishes),
    )
    assert quality.strengths == {1: 75.5}
    assert [(r.players, r.in_last_match) for r in quality.repeats] == [
        (("000", "002"), False),
        (("001", "002"), True),
    ]
    assert quality.unmet == Wishes(**wishes)
