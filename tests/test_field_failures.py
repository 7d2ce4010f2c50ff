"""Failures that organisers reported in other scoring software.

Those that take a browser are in tests/browser/test_entry.py and test_desk.py.
"""

import shutil

import pytest

from tests.support import EXAMPLES, pdf_text, table_in
from tourney.desk.lineup import attendance

MEMBERS = "number,name\n1,Daniël Claes\n2,Françoise Aerts\n"


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8-sig"])
@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_a_list_saved_by_excel_gives_the_same_players(tourney, encoding, separator):
    tourney("players import", tourney.file(MEMBERS.replace(",", separator).encode(encoding)))
    assert [p["name"] for p in tourney.players().values()] == ["Françoise Aerts", "Daniël Claes"]


def test_a_list_without_numbers_that_grew_adds_one_player_and_keeps_the_scores(tourney):
    members = "name,club\nJan Maes,Lier\nAn Peeters,Gent\nJan Maes,Lier\n"
    tourney("players import", tourney.file(members))
    tourney("match new m --date 2027-01-16")
    tourney("match checkin m --all")
    tourney.scores("number,block 1\nT1,10\nT2,20\nT3,30")
    before = tourney.rows("--after 7")
    tourney("players import", tourney.file(members.replace("\nJan", "\nBo Claes,Gent\nJan", 1)))
    assert len(tourney.players()) == 4
    assert tourney.rows("--after 7") == before


def test_namesakes_of_one_club_keep_their_own_scores_and_are_told_apart(settled):
    assert [settled.rows()[number]["total"] for number in ("0111", "0112")] == [342, 300]
    for command in ("print m sheets", "standings m --back-to-front"):
        text = pdf_text(settled.output(command, "paper.pdf"))
        assert "Jan Maes (0111)" in text
        assert "Jan Maes (0112)" in text
    assert [settled.open(cell).asked[1].label for cell in (1, 2)] == [
        "Jan Maes (0111)",
        "Jan Maes (0112)",
    ]


@pytest.mark.parametrize("direction", ["", "--back-to-front"])
def test_three_who_tie_are_listed_once_and_in_the_same_order_everywhere(settled, laptop, direction):
    settled.scores("number,block 3\n0042,119")
    tied = ["Françoise D'Hondt", "An Peeters", "Daniël Van den Broeck"]
    command, federation = f"standings m {direction}", laptop()
    federation("import", settled.output("export m", "m.json"))
    lists = [
        settled(command).out.split("First in each")[0],
        pdf_text(settled.output(command, "list.pdf")).split("First in each")[0],
        str([row[2] for row in table_in(settled.output(command, "list.xlsx"))]),
        str([row["name"] for row in federation.json(command)["rows"] if row["rank"] == 1]),
    ]
    for text in lists:
        assert [text.count(name) for name in tied] == [1, 1, 1]
        assert sorted(tied, key=text.index) == tied


def test_a_latecomer_and_a_leaver_do_not_disturb_entry_or_printed_sheets(drawn):
    printed = drawn.cells()
    drawn("players import", drawn.file("number,name\n9,Bo Claes"))
    drawn("match checkin m 9 --from 4")
    drawn("match leave m 0230 --after 14")

    assert drawn.cells() == printed | {1: [*printed[1], "9"]}
    assert "Bo Claes" in pdf_text(drawn.output("print m sheets --cell 1", "again.pdf"))
    for cell in printed:
        for block in (1, 2, 3):
            for source in ("sheet", "strip"):
                stub = drawn.open(cell, block, source)
                drawn.save(stub, *["50"] * len(stub.asked))
    drawn("match close m")
    assert (drawn.rows()["0230"]["total"], drawn.rows()["0230"]["left_after"]) == (100, 14)


def test_withdrawing_everyone_by_mistake_is_undone_with_cells_and_scores(worked):
    before = worked.cells(), worked.rows()
    attendance.withdraw(worked.desk, "m", None)
    assert worked.rows() == {}
    worked("match undo m")
    assert (worked.cells(), worked.rows()) == before


def test_a_replacement_in_a_half_entered_block_names_exactly_what_blocks_closing(drawn):
    drawn.scores((EXAMPLES / "sheets.csv").read_text().replace("0305,0,88,100", "0305,0,,"))
    drawn.scores("number,block 2\n0305,40", "sheet")
    drawn("players import", drawn.file("number,name\n9,Bo Claes"))
    attendance.substitute(drawn.desk, "m", drawn.id_of("0305"), drawn.id_of("9"), first_turn=11)
    assert [line.strip() for line in drawn.refuses("match close m").splitlines()[1:]] == [
        "Bo Claes (9), block 2, cell 3: There is no score yet.",
        "Wies van 't Hof (0305), block 2, cell 3: The strip is awaited.",
        "Bo Claes (9), block 3, cell 3: There is no score yet.",
    ]


@pytest.mark.parametrize("backup", ["match file", "copy of the database"])
def test_when_the_laptop_dies_after_turn_14_another_carries_on(drawn, laptop, backup):
    sheets = (EXAMPLES / "sheets.csv").read_text()
    drawn.scores("\n".join(line.rpartition(",")[0] for line in sheets.splitlines()))
    spare = laptop()
    if backup == "match file":
        spare("import", drawn.output("export m", "m.json"))
    else:
        shutil.copy(drawn.db, spare.db)
    assert spare.cells() == drawn.cells()
    spare.scores(sheets)
    spare("match close m")
    assert [row["total"] for row in spare.rows().values()] == [391, 370, 370, 342, 300, 281, 188]
