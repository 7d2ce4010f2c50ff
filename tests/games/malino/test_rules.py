import random
from collections import Counter
from itertools import combinations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.sizes import sized
from tourney.domain.record.board import BoardGame, BoardRules, Move, Turn
from tourney.exchange.lists.word_lists import built_in
from tourney.games.common.moves import written
from tourney.games.common.word_index import WordIndex
from tourney.games.malino import letters, opening
from tourney.games.malino.scoring import GEOMETRY, board_of, judge
from tourney.games.malino.search import best_moves

WORKED = (
    "NA M14 H,PA N13 V,NADER M14 H,KRANT Q13 V,PAREL N13 V,LASTEN N17 H,KOPEN S13 V,DROOM S18 H"
)
MOVES = [Move(*text.split()) for text in WORKED.split(",")]
USUAL = BoardRules()


def judged(text, called="AEIKNX?", after=8, rules=USUAL):
    return judge(board_of(MOVES[:after]), called, Move(*text.split()), built_in(), rules)


@pytest.mark.parametrize(
    ("move", "reasons"),
    [
        ("MA(T) W18 V", ["A blank counts only if its C, Q, X or Y is laid too."]),
        ("MOK W18 V", ["Not called: O."]),
        ("KAN A1 H", ["It joins nothing on the board."]),
        ("MIX W17 V", ["W18 holds M.", "Not called: M."]),
        ("MAKEN W18 V", []),
        ("MANEN W18 V", ["Laid more often than called: N."]),
        ("MIX(E)(N) W18 V", ["It has more blanks than were called."]),
        ("DROOM S18 H", ["It lays no letter."]),
        ("EX X18 H", ["With the letters next to it, the word is DROOMEX."]),
        ("AK T19 H", ["OK is not an allowed word.", "AK is not an allowed word."]),
        ("DROOMAKEN S18 H", ["The word runs off the board.", "DROOMAKEN is not an allowed word."]),
    ],
)
def test_a_slip_that_scores_zero_gets_every_reason(move, reasons):
    found = judged(move)
    assert (sorted(found.faults), found.score == 0) == (sorted(reasons), bool(reasons))


@pytest.mark.parametrize(("move", "is_allowed"), [("MIX(E)(N)", False), ("MYX(E)(N)", True)])
def test_each_blank_needs_a_difficult_letter_of_its_own(move, is_allowed):
    board, words = board_of(MOVES), {"MIXEN", "MYXEN"}
    found = judge(board, "AEIXY??", Move(move, "W18", "V"), words, USUAL)
    assert (found.faults == []) == is_allowed


@pytest.mark.parametrize(("called", "score"), [("AEINS", 4 * 4 + 2), ("AEINR", 0)])
def test_a_typed_courtyard_bonus_counts_only_for_a_move_without_faults(called, score):
    by_hand = BoardRules(courtyards_by_hand=True)
    found = judge(board_of(MOVES[:5]), called, MOVES[5], built_in(), by_hand, typed_bonus=2)
    assert found.score == score


def test_the_readings_that_are_settings():
    assert judged("NADER M14 H", "DEGRT", 2, BoardRules(whole_word_counts=True)).score == 12
    by_hand = BoardRules(courtyards_by_hand=True)
    assert judged("LASTEN N17 H", "AEINS", 5, by_hand).score == 16
    assert judged("MIX W18 V", "IX?").factor == 2
    assert judged("MIX W18 V", "IX?", rules=BoardRules(all_without_blank=True)).factor == 4


def test_the_draw_grows_once_a_word_has_used_every_letter():
    turns = [
        Turn(n, letters, 0, move, 1)
        for n, (letters, move) in enumerate(
            zip(["DEGRT", "AEKNT", "AEELR", "AEINS", "EEKOP", "DMOOR"], MOVES[2:], strict=True), 1
        )
    ]
    games = [BoardGame(tuple(MOVES[:2]), tuple(turns[:n])) for n in (5, 6)]
    assert [letters.due(game, USUAL).count for game in games] == [5, 6]
    assert letters.due(games[0], BoardRules(leftovers_stay=True)).staying == "E"


@pytest.mark.parametrize(
    ("called", "staying"), [("AEKNR", "AEKN"), ("AEIKR", "AEIK"), ("AEIOR", "")]
)
def test_leftovers_stay_while_there_is_room_for_two_vowels_and_two_consonants(called, staying):
    lays_the_r = Turn(1, called, 0, Move("NAR", "M14", "H"), 2)
    game = BoardGame(tuple(MOVES[:2]), (lays_the_r,))
    assert letters.due(game, BoardRules(leftovers_stay=True)).staying == staying


@pytest.mark.parametrize(
    ("called", "fault"),
    [
        ("AEKN", "5 letters"),
        ("AYKNT?", "two vowels"),
        ("AEIOT", "two consonants"),
        ("AEKNX", "one blank"),
    ],
)
def test_a_draw_is_checked(called, fault):
    (found,) = letters.faults_in(called, letters.due(BoardGame(), USUAL))
    assert fault in found


@given(st.integers(0, 10**6), st.booleans())
def test_a_draw_on_screen_follows_the_rules_and_its_seed(seed, stay):
    rules = BoardRules(leftovers_stay=stay)
    game = BoardGame(tuple(MOVES[:2]), (Turn(1, "DEGRTX?", 0, MOVES[2], 6),))
    drawn = letters.draw(game, rules, seed)
    assert drawn == letters.draw(game, rules, seed)
    assert 2 <= sum(map(drawn.count, "AEIOU")) <= 4
    assert len(drawn) - 6 == drawn.count("?") == sum(map(drawn.count, "CQXY"))
    assert not stay or Counter("GTX") <= Counter(drawn)
    assert sum(rules.bag) == 300


@pytest.fixture(scope="module")
def index():
    return WordIndex(built_in())


@pytest.mark.parametrize(("drawn", "used"), [("NPAXX", "NPA"), ("QXTAEX", "QXTAE"), ("QXZ", "")])
def test_an_opening_takes_as_few_letters_as_it_can(index, drawn, used):
    taken, proposals = opening.proposals(drawn, index)
    assert (taken if proposals else "") == used
    for moves in proposals:
        assert opening.faults_in(moves, built_in()) == []
        assert Counter(board_of(moves).values()) <= Counter(used)


@pytest.mark.parametrize(
    ("down", "fault"),
    [
        ("NA N13 V", "differ"),
        ("PA M13 V", "cross"),
        ("AF N14 V", "three of"),
        ("QA N13 V", "QA is not"),
    ],
)
def test_an_opening_is_checked(down, fault):
    assert fault in " ".join(opening.faults_in([MOVES[0], Move(*down.split())], built_in()))


def every_move(board, called, words, rules):
    """Each word on each square in each direction, with the blanks in every place."""
    for word, direction, start in product(words, "HV", product(range(26), repeat=2)):
        move = Move(word, GEOMETRY.name(start), direction)
        line = GEOMETRY.squares_of(move)
        if not any(
            (x + dx, y + dy) in board
            for x, y in line
            for dx, dy in ((0, 1), (1, 0), (0, -1), (-1, 0))
        ):
            continue
        if any(
            board.get(square, letter) != letter for square, letter in zip(line, word, strict=True)
        ):
            continue
        choices = (
            set(chosen)
            for n in range(called.count("?") + 1)
            for chosen in combinations(range(len(word)), n)
        )
        moves = (Move(written(word, blanks), move.square, direction) for blanks in choices)
        if best := max(judge(board, called, move, words, rules).score for move in moves):
            yield best


@pytest.mark.parametrize("seed", sized([1, 3], range(6)))
def test_the_search_finds_the_same_best_scores_as_trying_everything(seed):
    """A small alphabet makes crowded boards, with many courtyards."""
    rng = random.Random(seed)
    words = {
        "".join(rng.choices("AENTX", [3, 3, 2, 2, 1], k=rng.choice([2, 2, 3, 3, 4, 5])))
        for _ in range(45)
    }
    rules = BoardRules(*(seed == n for n in (1, 2, 3)))
    index, corner = WordIndex(sorted(words)), "A1" if seed % 2 else "M13"
    board = board_of([Move(min(words), corner, "H")])
    for _turn in range(7):
        called = letters.with_blanks(
            "".join(rng.choices("AENTX", [3, 3, 2, 2, 1], k=rng.randint(3, 5)))
        )
        found = best_moves(board, called, index, rules, count=5)
        plain = sorted(every_move(board, called, words, rules), reverse=True)[:5]
        assert [hit.score for hit in found] == plain
        assert [judge(board, called, hit.move, words, rules).score for hit in found] == plain
        board |= board_of(hit.move for hit in found[:1])
