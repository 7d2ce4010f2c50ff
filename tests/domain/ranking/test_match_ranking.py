from decimal import ROUND_HALF_UP, Decimal
from itertools import chain

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from tests.domain.builders import STAMP, check, papers
from tourney.domain.ranking.arithmetic import percent
from tourney.domain.ranking.match_methods import DuplicateTotal
from tourney.domain.ranking.match_ranking import standings_after
from tourney.domain.ranking.shared_ranks import shared_ranks
from tourney.domain.record.match import TieBreak
from tourney.domain.record.participation import Participation
from tourney.domain.record.scores import Ruling


def standings(found, block=2):
    return standings_after(found, found.record.match.block(block), DuplicateTotal())


@given(st.dictionaries(st.text(max_size=2), st.integers(0, 6)))
def test_a_rank_is_one_more_than_the_number_of_better_totals(totals):
    better = {p: sum(other > total for other in totals.values()) for p, total in totals.items()}
    assert shared_ranks(totals) == {player: count + 1 for player, count in better.items()}


@given(st.integers(0, 3000), st.integers(1, 3000))
@example(1001, 1027)
@example(1, 800)
def test_percent_has_two_decimals_and_rounds_halves_up(part, whole):
    exact = (Decimal(100 * part) / whole).quantize(Decimal("0.01"), ROUND_HALF_UP)
    assert str(percent(part, whole)) == str(exact)


def test_rows_show_gap_places_gained_and_category_winners():
    readings = papers("a", ["30", "10"]) + papers("b", ["20", "40"]) + papers("c", ["10", "30"])
    found = standings(check(readings, categories={"a": "A", "b": "B", "c": "A"}))
    assert [(r.player, r.rank, r.gap, r.gained) for r in found.rows] == [
        ("b", 1, 0, 1),
        ("a", 2, 20, -1),
        ("c", 2, 20, 1),
    ]
    assert [row.player for row in found.rows if row.category_rank == 1] == ["b", "a", "c"]


def test_a_category_is_one_however_it_is_written():
    readings = papers("a", ["30"]) + papers("b", ["20"]) + papers("c", ["10"])
    found = standings(check(readings, categories={"a": "Jeugd", "b": "jeugd"}), 1)
    assert [row.category_rank for row in found.rows] == [1, 2, None]


def test_the_last_block_can_part_equal_totals():
    readings = papers("a", ["30", "10"]) + papers("b", ["10", "30"]) + papers("c", ["10", "30"])
    found = standings(check(readings + papers("d", ["0", "39"]), tie_break=TieBreak.LAST_BLOCK))
    assert [(r.player, r.rank) for r in found.rows] == [("b", 1), ("c", 1), ("a", 3), ("d", 4)]
    assert [row.tie_breaker for row in found.rows] == [30, 30, 10, None]


def test_the_most_tops_part_equal_totals_only_where_all_their_turns_are_known():
    def ranks(*readings):
        found = check([*chain(*readings)], tops=[10, 10, 10], tie_break=TieBreak.MOST_TOPS)
        return [(row.player, row.rank, row.tie_breaker) for row in standings(found, 1).rows]

    a, b = papers("a", ["10 5 5="]), papers("b", ["10 10 0="])
    assert ranks(a, b) == [("b", 1, 2), ("a", 2, 1)]
    assert ranks(a, b, papers("c", ["20"])) == [("a", 1, None), ("b", 1, None), ("c", 1, None)]


@pytest.mark.parametrize(
    ("turns", "rulings"),
    [
        pytest.param("10 10=20", [], id="a turn was not typed"),
        pytest.param("10 10 5=20", [], id="the subtotal differs"),
        pytest.param("10 10 5=", [Ruling("b", 1, 20, "recount", 2, STAMP)], id="a ruling differs"),
    ],
)
def test_tops_part_nobody_unless_all_turns_are_there_and_add_up_to_the_score(turns, rulings):
    readings = papers("a", ["10 5 5="]) + papers("b", [turns])
    found = check(readings, rulings=rulings, tops=[10, 10, 10], tie_break=TieBreak.MOST_TOPS)
    assert [(row.total, row.rank) for row in standings(found, 1).rows] == [(20, 1), (20, 1)]


def test_the_ranked_come_first_then_the_awaited_and_then_the_disqualified():
    readings = papers("a", ["50", "50"]) + papers("b", ["40", ""]) + papers("c", ["1", "1"])
    found = standings(check(readings, disqualified="a"))
    assert [(row.player, row.rank) for row in found.rows] == [("c", 1), ("b", None), ("a", None)]


def test_an_unknown_score_is_not_zero():
    found = standings(check(papers("a", ["90", ""]) + papers("b", ["0", "0"])))
    assert [(r.player, r.rank, r.total, r.percent_of_winner) for r in found.rows] == [
        ("b", 1, 0, None),
        ("a", None, None, None),
    ]
    assert found.provisional


def test_latecomers_and_leavers_are_ranked_without_papers_for_what_they_missed():
    participations = [Participation("a", first_turn=4), Participation("b", last_turn=3)]
    found = standings(check(papers("a", ["", "20"]) + papers("b", ["30", ""]), participations))
    assert [(r.blocks, r.left_after) for r in found.rows] == [((30, 0), 3), ((0, 20), None)]
    assert not found.provisional


@pytest.mark.parametrize(("last_turn", "marks"), [(2, [2, 2]), (3, [None, 3]), (5, [None, 5])])
def test_a_list_says_that_a_player_left_only_once_she_has_missed_a_turn(last_turn, marks):
    found = check(papers("a", ["30", "20"]), [Participation("a", last_turn=last_turn)])
    assert [standings(found, block).rows[0].left_after for block in (1, 2)] == marks


def test_percent_uses_the_leaders_tops_then_the_halls_best_and_else_stays_empty():
    a, b = papers("a", ["10 5 5="]), papers("b", ["5 10 5="])
    assert standings(check(a + b, tops=[20, 10, 10]), 1).rows[0].percent == 50
    assert standings(check(a + b), 1).rows[0].percent == 80
    assert standings(check(a + papers("b", ["20"])), 1).rows[0].percent is None


def test_a_paper_that_was_overruled_sets_no_top():
    readings = papers("a", ["10 5 5="]) + papers("b", ["5 40 5="])
    found = check(readings, rulings=[Ruling("b", 1, 10, "not a word", 2, STAMP)])
    assert found.tops == {1: 10, 3: 5}


def test_a_top_that_someone_else_reached_stands_whatever_the_ruling_struck():
    readings = papers("a", ["10 5 5="]) + papers("b", ["10 4 6="])
    found = check(readings, rulings=[Ruling("b", 1, 10, "not a word", 2, STAMP)])
    assert found.tops == {1: 10, 2: 5}
