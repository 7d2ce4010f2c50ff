"""A test for each rule of Rondo that software can check."""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from tests.support import EXAMPLES
from tourney.domain.record.table_rules import LETTER_VALUES
from tourney.games.rondo import holder as rules
from tourney.games.rondo.plays import RondoTerms
from tourney.refusal import Refusal


def test_the_worked_game(tourney):
    played = tourney.json(f"rondo replay {(EXAMPLES / 'rondo_game.csv').as_posix()}")
    assert [move["score"] for move in played["moves"]] == [7, 10, 9, -4, 8, 9]
    assert played["totals"] == {"An": 24, "Jan": 15}


@pytest.mark.parametrize(
    ("holder", "reason"),
    [
        ("KASTEN", "more than one letter longer"),
        ("ROOM", "leaves no letter"),
        ("K-ST", "only at the start or the end"),
        ("KA--", "at least three letters"),
        ("KAST", "not a new word"),
        ("KASQ", "not an allowed word"),
        ("KA5T", "not a holder"),
    ],
)
def test_the_worked_refusals(tourney, holder, reason):
    file = tourney.file(f"player,holder,swaps\nAn,KAT,0\nJan,KAST,0\nAn,{holder},0\n")
    told = tourney("rondo replay", file, status=1).err
    assert "Turn 3" in told
    assert reason in told


def test_a_record_from_a_spreadsheet(tourney):
    file = tourney.file("speler;houder;geruild\nAn;kat;0,00\nJan;kast;\nAn;'-AST;1.0\n")
    assert [move["score"] for move in tourney.json(f"rondo replay {file.as_posix()}")["moves"]] == [
        7,
        10,
        2,
    ]


def test_play_goes_round_the_table(tourney):
    file = tourney.file("speler;houder\nAn;KAT\nJan;LAT\nEls;MAT\nJan;NAT\n")
    assert "not the turn of Jan" in tourney("rondo replay", file, status=1).err


@pytest.mark.parametrize(
    ("before", "holder", "reason"),
    [
        ("", "KAT", None),
        ("", "KAST", "first word has three"),
        ("", "KAT-", "first word has three"),
        ("LAT", "PLAT", None),
        ("LAT", "PLOT", None),
        ("LAT", "PLATS", "one slot at most"),
        ("KAST", "KAS", "has 4 slots"),
        ("KAST", "KAS(T)", "not a new word"),
        ("KASTEN", "-AST--", None),
        ("-AST--", "KAST--", None),
        ("-AST--", "KASTE-", "more than one letter longer"),
        ("LAST-", "LAST(E)", None),
        ("LAST-", "LAST-E", "only at the start"),
        ("KAT", "LAT-", "new slot takes a letter"),
        ("KA(T)", "BO(T)", None),
        ("KA(T)", "BO(S)", "leaves no letter"),
        ("KAT-", "BOS-", "leaves no letter"),
        ("AAAAAAAA", "AAAAAAAAB", None),
        ("AAAAAAAAA", "AAAAAAAAAB", "nine slots"),
        ("AAAAAAAAA", "AABBBBBBB", None),
        ("AAAAAAAAA", "ABBBBBBBB", "seven in a hand"),
        ("KAST", "KAS_", "Only beginners"),
    ],
)
def test_what_may_follow(before, holder, reason):
    faults = rules.faults_in(before, holder, None)
    assert reason in " ".join(faults) if reason else faults == []


@pytest.mark.parametrize(
    ("turns", "is_legal"),
    [
        (["", "AAAAAAAAC"], True),
        (["AAAAAAAAC", ""], False),  # It is the opponent who took a card.
        (["", "", "AAAAAAAAC", ""], False),  # The extra card has been laid.
        (["", "", "", "", "AAAAAAAAC", ""], True),
    ],
)
def test_a_turn_without_a_word_gives_an_eighth_card(turns, is_legal):
    position = rules.Position(2, RondoTerms(), "AAAAAAAAA")
    for holder in turns:
        position = position.after(holder)
    assert (position.faults_in("ABBBBBBBB", None) == []) == is_legal


def test_a_beginner_lays_one_card_a_turn_face_down_at_the_same_cost():
    assert rules.faults_in("KASTEN", "KAST_-", None, beginners=True) == []
    assert rules.faults_in("KAST_-", "KAS__-", None, beginners=True) == []
    assert "Only one card" in rules.faults_in("KASTEN", "KAST__", None, beginners=True)[0]
    assert rules.score_of("KAS_", 0, LETTER_VALUES) == rules.score_of("KAS-", 0, LETTER_VALUES) == 6


def test_a_card_that_lies_face_down_may_be_written_as_a_dash_and_is_not_laid_again():
    assert rules.faults_in("AAAAAAAA_", "ABBBBBBB-", None, beginners=True) == []


@pytest.mark.parametrize(("before", "holder"), [("", "KQT"), ("KAST", "KQS-"), ("KAT", "KQST")])
def test_every_word_is_looked_up_from_the_shortest_on(before, holder):
    word = holder.strip("-")
    assert rules.faults_in(before, holder, {word}) == []
    assert rules.faults_in(before, holder, {"KAT"}) == [f"{word} is not an allowed word."]


def test_the_highest_word_starts_and_no_word_comes_last():
    assert rules.highest(["EEN", "VOS", "", "KAT"], LETTER_VALUES) == [1]
    assert rules.highest(["TAK", "EEN", "KAT"], LETTER_VALUES) == [0, 2]
    assert rules.highest(["", "EEN"], [0] * 26) == [1]


def test_the_values_can_be_the_real_ones(tourney):
    values = " ".join(f"{letter}1" for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ")
    told = tourney("rondo replay", EXAMPLES / "rondo_game.csv", "--values", values).out
    assert "stand-ins" not in told
    assert "An 8" in " ".join(told.split())


holders = st.text("KAé-_() 1", max_size=12)


def test_any_typing_is_read_or_refused_and_a_legal_turn_keeps_to_the_rules():
    outcomes = set()

    @given(holders, holders)
    @example("KAT", "KANT")
    def attempt(first, second):
        try:
            before, holder = rules.parse_holder(first), rules.parse_holder(second)
        except Refusal:
            outcomes.add("refused")
            return
        outcomes.add("read")
        assert "".join(rules.cards_in(holder)) == holder == rules.parse_holder(holder)
        if before and not rules.faults_in(before, holder, None, beginners=True):
            outcomes.add("legal")
            assert len(rules.cards_in(holder)) - len(rules.cards_in(before)) in (0, 1)
            assert set(rules.word_in(before)) & set(rules.word_in(holder))

    attempt()
    assert outcomes == {"refused", "read", "legal"}
