"""Running totals. Figures are sheet/strip, as written after turns 7, 14 and 21."""

import pytest

from tests.support import EXAMPLES, pdf_text
from tourney.desk.lineup import attendance


@pytest.fixture
def written(tourney):
    """Makes match m for An alone, with these figures and a ruling on block 1."""

    def write(figures, ruled=None, options=""):
        tourney("players import", EXAMPLES / "players.csv")
        tourney(f"match new m --date 2027-01-16 --running-totals {options}")
        tourney("match checkin m 0042")
        blocks = [both.split("/") for both in figures.split()]
        for source, paper in zip(("sheet", "strip"), zip(*blocks, strict=True), strict=False):
            tourney.scores(f"number,block 1,block 2,block 3\n0042,{','.join(paper)}", source)
        if ruled:
            rule(tourney, 1, ruled)
        return tourney

    return write


def rule(tourney, block, score):
    return tourney(f"scores rule m 0042 --block {block} --score {score} --reason recounted")


def questions(tourney, options=""):
    found = tourney.json(f"check m {options}")["open_totals"]
    return [(question["block"], question["score"], question["others"]) for question in found]


def test_papers_that_agree_again_close_on_their_total_without_a_question(written):
    tourney = written("160/170 300/310 480/480", ruled=170)
    assert questions(tourney, "--after 14") == [(2, 140, [130])]
    assert tourney("match close m").err == ""
    assert (tourney.rows()["0042"]["blocks"], tourney.rows()["0042"]["total"]) == (
        [170, 140, 170],
        480,
    )


def test_a_total_on_neither_paper_is_asked_about_and_one_answer_settles_it(written):
    tourney = written("141/141 262/262 393/393", ruled=131)
    assert questions(tourney) == [(2, 121, [131])]
    assert (
        "An Peeters (0042), block 2. After turn 14: sheet 262, strip 262" in tourney("check m").out
    )
    rule(tourney, 2, 131)
    assert questions(tourney) == []
    assert tourney("match close m").err == ""
    assert tourney.rows()["0042"]["total"] == 393


def test_a_table_that_carries_on_is_asked_about_in_each_break(written):
    tourney = written("141/141 262/262 393/393", ruled=131)
    rule(tourney, 2, 121)
    assert questions(tourney) == [(3, 131, [141])]


def test_what_cannot_be_known_is_named_with_the_figure_that_counts_and_scripts_go_on(written):
    tourney = written("121/131 262/272 393/403", ruled=131)
    for command in ("check m --format json", "match close m"):
        told = tourney(command).err
        assert "An Peeters (0042)" in told
        assert "403 in all" in told
    assert tourney.rows()["0042"]["unconfirmed"]
    notice = "open question about the total of An Peeters. It counts as 403."
    assert notice in pdf_text(tourney.output("standings m", "result.pdf"))
    tourney("verify")


def test_with_one_entry_a_ruling_raises_the_same_question(written):
    assert questions(written("141 262 393", 131, "--single-entry")) == [(2, 121, [131])]


def test_the_turns_of_a_block_settle_whether_the_papers_were_mended(written):
    tourney = written("141/141 262/262 393/393", ruled=131)
    titles = ",".join(f"turn {turn}" for turn in range(8, 15))
    tourney.scores(f"number,{titles}\n0042,20,20,20,20,20,20,11", "sheet")
    assert (questions(tourney), tourney.rows()["0042"]["total"]) == ([], 393)


def test_the_queue_quotes_the_figures_as_written_and_sees_the_transposition(written):
    tourney = written("131/131 251/215 380/380")
    assert "Sheet 251, strip 215." in tourney("check m", status=1).out
    (problem,) = tourney.json("check m", status=1)["problems"]
    keys = ("sheet_written", "strip_written", "hint", "sheet", "strip")
    assert [problem[key] for key in keys] == [251, 215, "transposed", 120, 84]


def test_a_ruling_that_leads_to_a_total_on_neither_paper_is_doubted(written):
    tourney = written("131/131 251/215 380/380")
    assert "total of 233, which is on neither paper" in rule(tourney, 2, 102).err
    assert rule(tourney, 2, 120).err == ""


def test_a_newcomer_who_seems_to_go_on_from_her_predecessor_is_asked_about(written):
    tourney = written("130/130 / /")
    tourney("match checkin m 0017")
    tourney("draw m")
    attendance.substitute(tourney.desk, "m", tourney.id_of("0042"), tourney.id_of("0108"), 8)
    tourney.scores("number,block 1,block 2,block 3\n0017,140,290,420\n0108,,250,390")
    assert questions(tourney) == [(2, 250, [120])]
    assert "include the points of An Peeters" in tourney("check m --format json").err


def test_a_stub_says_that_it_counts_the_fallbacks_of_its_own_block(tourney):
    tourney("match new m --date 2027-01-16 --running-totals")
    assert "in this block" in pdf_text(tourney.output("print m sheets --blank 1", "sheets.pdf"))
