"""A test for each rule of Woordspel that software can check, through `woordspel replay`."""

import json
from collections import Counter

import pytest

from tests.support import EXAMPLES
from tools.made_up import a_move
from tourney.desk.referee import words
from tourney.domain.record.table_rules import OUR_LAYOUT
from tourney.games.woordspel.position import Position
from tourney.games.woordspel.scoring import TILES, value_of

LEES = "LEES,h8,H"
PASS = "-,,"


@pytest.fixture
def replay(tourney):
    """An and Jan take turns. A layout is given as the signs on some squares."""

    def run(*moves, words=None, layout=None, status=0):
        rows = (f"{('An', 'Jan')[at % 2]},{move}\n" for at, move in enumerate(moves))
        options = [tourney.file("player,word,square,direction,rack\n" + "".join(rows))]
        if words:
            options += ["--words", tourney.file("\n".join(words.split()), "words.txt")]
        if layout is not None:
            lines = (
                "".join(layout.get(f"{column}{row}", ".") for column in "abcdefghijklmno")
                for row in range(15, 0, -1)
            )
            options += ["--layout", tourney.file("\n".join(lines), "layout.txt")]
        outcome = tourney("woordspel replay --format json", *options, status=status)
        return outcome.err if status else json.loads(outcome.out)

    return run


def scores(played):
    return [move["score"] for move in played["moves"]]


def test_the_published_example(tourney):
    played = tourney.json(f"woordspel replay {(EXAMPLES / 'woordspel_game.csv').as_posix()}")
    assert [(move["turn"], move["word"], move["score"]) for move in played["moves"]] == [
        (1, "LEES", 18)
    ]


def test_there_are_102_letters_and_2_blanks_with_their_values():
    assert (TILES.total(), TILES["?"], TILES["E"]) == (104, 2, 16)
    assert [*map(value_of, "ACJQY?")] == [1, 5, 6, 7, 5, 0]


def test_our_layout_is_symmetrical():
    turned = tuple(map("".join, zip(*OUR_LAYOUT, strict=True)))
    assert OUR_LAYOUT == OUR_LAYOUT[::-1] == turned


def test_rows_count_from_the_bottom_and_words_run_down(replay):
    assert scores(replay("LEES,h11,V", layout={"h11": "t"})) == [3 * 4 + 1 + 1 + 3]
    assert "covers H8" in replay("LEES,h5,V", status=1)


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        (["LES,h8,H"], "at least four letters"),
        (["LEES,a1,H"], "covers H8"),
        ([LEES, "KAT,a1,H"], "joins nothing"),
        ([LEES, "KAT,h8,V"], "H8 holds L"),
        ([LEES, "KAT,h7,H"], "LK is not an allowed word|LK has no vowel"),
        ([LEES, "LEES,h8,H"], "lays no letter"),
        ([LEES, "TE,l8,H"], "the word is LEESTE"),
        ([LEES, "SCHRIJVEN,k8,V"], "runs off the board"),
        ([LEES, "E,i8,V"], "two letters or more"),
        (["SCHRIJVEN,h8,V"], "should be 8"),
        (["LEES,h8,H,BEIKLNST"], "Not on the rack: E"),
        (["LEES,h8,H,BEEIKLNST"], "should be 8"),
        (["LE(E)S,h8,H,BEEIKLNS"], "Not on the rack: blank"),
        (["JAZZ,h8,H"], "so many of: Z"),
        (["(L)(E)(E)S,h8,H"], "so many of: blank"),
        ([LEES, ",h8,H"], "dash for a pass"),
    ],
)
def test_an_illegal_move_stops_the_replay_with_its_turn_and_reason(replay, moves, reason):
    told = replay(*moves, status=1)
    assert f"Turn {len(moves)}" in told
    assert any(part in told for part in reason.split("|")), told


def test_players_take_turns(tourney):
    file = tourney.file(f"player,word,square,direction\nAn,{LEES}\nAn,{PASS}\n")
    assert "not the turn of An" in tourney("woordspel replay", file, status=1).err


def test_cross_words_score_too_and_a_word_may_lie_alongside(replay):
    played = replay(LEES, "NA,j7,H", words="lees na en sa", layout={"j7": "t", "k7": "D"})
    assert scores(played) == [9, (3 + 1) * 2 + (1 + 3) + (3 + 1) * 2]


def test_a_premium_counts_only_for_the_move_that_covers_it(replay):
    assert scores(replay(LEES, "LEEST,h8,H", layout={"h8": "D", "k8": "d"})) == [24, 11]


def test_a_word_gets_only_its_highest_word_premium(replay):
    assert scores(replay(LEES, layout={"h8": "D", "i8": "T", "k8": "D"})) == [27]


def test_all_eight_letters_double_the_main_word_after_its_premium(replay):
    played = replay(LEES, "TAFELTJE,l8,V", words="lees leest tafeltje", layout={"l1": "T"})
    assert scores(played)[1] == 22 * 3 * 2 + 11


def test_a_word_of_eight_letters_that_uses_the_boards_is_not_doubled(replay):
    played = replay(LEES, "LEESBOEK,h8,H", words="lees leesboek", layout={})
    assert scores(played) == [9, 9 + 3 + 2 + 1 + 4]


def test_a_y_may_stand_for_ij_but_not_the_other_way(replay):
    assert scores(replay("WYZE,h8,H", layout={})) == [5 + 5 + 5 + 1]
    assert scores(replay("BABY,h8,H", layout={})) == [12]
    assert "BABIJ is not an allowed" in replay("BABIJ,h8,H", status=1)


def test_a_blank_may_be_another_letter_in_each_word(replay):
    assert scores(replay("LE(E)S,h8,H", "KAT,j9,V", layout={})) == [8, 6]
    assert scores(replay(LEES, "(K)AT,l8,V", words="lees leest kat", layout={})) == [9, 3 + 9]
    assert "LEES? is not" in replay(LEES, "(K)AT,l8,V", words="lees kat", status=1)


def test_accents_hyphens_and_apostrophes_are_dropped(replay):
    for word in ("café", "mee-eten", "auto's"):
        assert scores(replay(f"{word},h8,H"))[0] > 0


@pytest.mark.parametrize("word", ["DenHaag", "Arnhem", "Texels", "Zeeuwse"])
def test_places_in_the_netherlands_and_words_from_them_are_allowed(replay, word):
    assert scores(replay(f"{word},h8,H"))[0] > 0


@pytest.mark.parametrize("word", ["T-shirt", "verdomme", "Brugge", "Willem", "havo", "cd-rom"])
def test_lone_letters_curses_names_and_abbreviations_are_not(replay, word):
    assert "Turn 1" in replay(f"{word},h8,H", status=1)


def test_the_rules_on_words_hold_for_a_given_list_too(replay):
    listed = "lees t-shirt verdomme sms rrrt"
    assert scores(replay("RRRT,h8,H", words=listed)) == [16]
    assert "is a curse" in replay("VERDOMME,h8,H", words=listed, status=1)
    assert "not an allowed" in replay("TSHIRT,h8,H", words=listed, status=1)
    assert "no vowel" in replay(LEES, "SMS,k8,V", words=listed, status=1)


def test_three_passes_end_the_game_but_not_those_of_the_first_two_turns(replay):
    assert not replay(LEES, PASS, PASS, PASS)["over"]
    assert replay(LEES, PASS, PASS, PASS, PASS)["over"]
    assert not replay(*[PASS] * 4)["over"]
    assert not replay(LEES, PASS, PASS, PASS, "LEEST,h8,H", PASS, PASS)["over"]
    assert "game is over" in replay(*[PASS] * 5, LEES, status=1)


def test_each_loses_what_is_left_and_unknown_is_not_zero(replay):
    played = replay(LEES, PASS, PASS, PASS, f"{PASS},AAEEQXZ?")
    assert played["deductions"] == {"An": -23, "Jan": None}
    assert played["totals"] == {"An": -5, "Jan": None}


def test_both_get_new_racks_once_if_both_pass_their_first_turn():
    positions = [Position.opening(seed=1)]
    for _turn in range(4):
        positions.append(positions[-1].after(None))
    first, second, redealt, *later = (position.held for position in positions)
    assert first == second
    assert redealt[0] != first[0]
    assert redealt[1] != first[1]
    assert later == [redealt, redealt]


@pytest.mark.parametrize("seed", [1, 4])
def test_a_dealt_game_keeps_its_tiles_and_replays_without_its_racks(replay, seed):
    position, rows, dictionary = Position.opening(seed), [], words.standard()
    while not position.is_over:
        assert Counter([*position.board.values(), *"".join(position.held), *position.pile]) == TILES
        assert not position.bag or [*map(len, position.held)] == [8, 8]
        move = a_move(position, dictionary)
        rows.append(str(move).replace(" ", ",") if move else PASS)
        position = position.after(move)
    played = replay(*rows)
    assert played["over"]
    went_out = "" in position.held
    assert went_out or seed != 4
    known = [-value_of(rack) if went_out else None for rack in position.held]
    assert list(played["deductions"].values()) == known
