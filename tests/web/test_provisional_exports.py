"""Every form of a list says that it is provisional."""

import csv
import io

import openpyxl

from tests.support import pdf_text


def csv_of(tourney, command):
    text = tourney(command, "--format", "csv").out.removeprefix("\ufeff")
    return list(csv.reader(io.StringIO(text), delimiter=";"))


def test_every_export_of_a_provisional_list_says_so(worked):
    worked("match next m n")
    views = [f"standings m --by {view}" for view in ("players", "categories", "clubs", "teams")]
    for command in (*views, "standings n --together"):
        titles, *rows = csv_of(worked, command)
        assert (titles[-1], {row[-1] for row in rows}) == ("Status", {"PROVISIONAL"}), command
        assert "PROVISIONAL" in worked(command).out.splitlines()[0]
        book = openpyxl.load_workbook(worked.output(command, "list.xlsx"))
        assert all("PROVISIONAL" in sheet["A1"].value for sheet in book)
    assert "PROVISIONAL" in pdf_text(worked.output("print m evening", "evening.pdf"))


def test_the_status_moves_no_column_and_a_final_list_has_none(settled):
    final = csv_of(settled, "standings m")[0]
    settled.scores("number,block 1\n0042,113", "strip")
    assert "Status" not in final
    assert csv_of(settled, "standings m")[0] == [*final, "Remark", "Status"]
    again = settled("rank", settled.output("standings m", "list.csv"), "--format", "json")
    assert "An Peeters" in again.out
