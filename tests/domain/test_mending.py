from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from tests.domain.builders import lineup_of, match
from tourney.domain import mending
from tourney.domain.lineup import Wishes
from tourney.domain.mates import History

BLOCKS = match(21, (7, 14)).blocks


def arrive(lineup, players, turn=1, **wishes):
    return mending.seat_latecomers(lineup, list(players), turn, History.of([]), Wishes(**wishes))


def stubs(lineup, block):
    cells = {cell: lineup.on_stub(cell, BLOCKS[block - 1]) for cell in lineup.cells}
    return ["".join(place.player for place in places) for places in cells.values()]


def test_a_latecomer_fills_a_pair_and_heeds_a_wish():
    lineup = lineup_of(["ab", "cde", "fg"])
    assert stubs(arrive(lineup, "x", 4), 1) == ["abx", "cde", "fg"]
    assert stubs(arrive(lineup, "x", 4, apart=(("x", "a"),)), 1) == ["ab", "cde", "fgx"]


def test_in_a_full_hall_one_player_joins_the_latecomer_and_earlier_stubs_stay_as_printed():
    lineup = arrive(lineup_of(["abc", "def"]), "x", turn=8)
    assert stubs(lineup, 1) == ["abc", "def", ""]
    assert stubs(lineup, 2) == ["abc", "de", "fx"]


def test_two_latecomers_share_a_new_cell():
    assert stubs(arrive(lineup_of(["abc"]), "xy"), 1) == ["abc", "xy"]


def test_a_substitute_follows_the_printed_names_and_both_hand_in_the_shared_block():
    lineup = mending.substitute(lineup_of(["abc"]), "a", "x", turn=11)
    assert [stubs(lineup, block) for block in (1, 2, 3)] == [["abc"], ["abcx"], ["bcx"]]


def test_a_substitute_before_the_start_takes_the_same_chair():
    lineup = mending.substitute(lineup_of(["abc"]), "b", "x", turn=1)
    assert (stubs(lineup, 1), "b" in lineup.places) == (["axc"], False)


def test_after_a_swap_the_strongest_is_head():
    strengths = {"a": 6, "d": 5, "b": 4, "e": 3, "c": 2, "f": 1}
    assert stubs(mending.swap(lineup_of(["abc", "def"]), "a", "f", strengths), 1) == ["bcf", "ade"]


def test_whoever_is_left_alone_is_named_until_someone_joins():
    lineup = lineup_of(["ab", "cd"])
    lineup = lineup.having(replace(lineup.places["a"], last_turn=14))
    assert [place.player for place in lineup.alone(21)] == ["b"]
    assert mending.move(lineup, "b", 2, 15).alone(21) == []
    assert arrive(lineup, "x", 15).alone(21) == []


steps = st.tuples(
    st.sampled_from(["arrive", "move", "swap", "substitute"]), *[st.integers(0, 99)] * 3
)


@given(st.lists(steps, max_size=10))
def test_whatever_is_mended_each_block_that_a_player_plays_is_on_exactly_one_stub(script):
    lineup = lineup_of(["abc", "def", "gh"])
    for n, (step, who, where, when) in enumerate(script):
        names, turn = sorted(lineup.places), 1 + when % 21
        one, other = names[who % len(names)], names[where % len(names)]
        if step == "arrive":
            lineup = arrive(lineup, str(n), turn)
        elif step == "move":
            lineup = mending.move(lineup, one, 1 + where % 4, turn)
        elif step == "substitute":
            lineup = mending.substitute(lineup, one, str(n), turn)
        elif lineup.places[one].cell != lineup.places[other].cell:
            lineup = mending.swap(lineup, one, other, dict.fromkeys(names))
    for block in BLOCKS:
        playing = sorted(player for player, place in lineup.places.items() if place.played(block))
        assert sorted("".join(stubs(lineup, block.number))) == playing
