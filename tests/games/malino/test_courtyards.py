import random
from itertools import combinations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.sizes import sized
from tourney.games.malino.courtyards import bits_of, bonus


def drawn(picture, at=(5, 5)):
    """# is a letter on the board, and + a new one."""
    marks = {
        (at[0] + x, at[1] + y): mark
        for y, row in enumerate(picture.split())
        for x, mark in enumerate(row)
    }
    return bonus(
        bits_of(s for s, mark in marks.items() if mark == "#"),
        [s for s, mark in marks.items() if mark == "+"],
    )


@pytest.mark.parametrize(
    ("picture", "points"),
    [
        ("#### #..# #++#", 2),
        ("####.. #..#.. #++#++", 2),
        ("### #.# +++", 3),
        (".## #.# #+#", 0),  # a diagonal gap
        ("##### #...# #+++# #...# #####", 3),  # cut in two
        ("##### #+++# #...# #####", 0),  # made smaller
        ("#### #++# ####", 0),  # filled in
        ("##### #.#.# #+#+#", 2),  # two at once
    ],
)
def test_the_bonus_is_the_fewest_letters_that_close_it(picture, points):
    assert drawn(picture) == points


def test_the_edge_is_no_wall_but_letters_along_it_are():
    assert drawn(".# #+", at=(0, 0)) == 0
    assert drawn("#+# #.# ###", at=(23, 0)) == 1
    assert drawn("### #.# #+#", at=(0, 23)) == 1


WINDOW = list(product(range(-1, 8), repeat=2))


def parts(letters, watched):
    """Which of the watched squares can reach each other. The ring round the window is outside."""
    left, found = set(WINDOW) - letters, set()
    while left:
        region, edge = set(), {left.pop()}
        while edge:
            region |= edge
            edge = {
                (x + dx, y + dy) for x, y in edge for dx, dy in product((-1, 0, 1), repeat=2)
            } & left
            left -= edge
        found.add(frozenset(region & watched))
    return found - {frozenset()}


@settings(max_examples=sized(100, 400))
@given(st.integers(0, 10**6), st.sampled_from([0, 8, 19]))
def test_the_bonus_follows_a_model_that_tries_every_subset(seed, offset):
    """The window lies in the top left corner, in the middle, or in the bottom right one."""
    rng = random.Random(seed)
    board = {square for square in product(range(7), repeat=2) if rng.random() < 0.72}
    row, start = rng.randrange(7), rng.randrange(4)
    line = [(x, row) for x in range(start, 7)]
    new = [square for square in line if square not in board or rng.random() < 0.6]
    board -= set(new)
    empty = set(WINDOW) - board - set(new)
    whole = parts(board | set(new), empty)
    subsets = (subset for size in range(len(new) + 1) for subset in combinations(new, size))
    fewest = len(next(subset for subset in subsets if parts(board | set(subset), empty) == whole))

    def placed(squares):
        return [(x + offset, y + offset) for x, y in squares]

    assert bonus(bits_of(placed(board)), placed(new)) == fewest
